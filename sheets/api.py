"""The REST routes of a library."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from rules import edits
from rules.errors import Malformed
from rules.features.sheets.sheet_file import SheetFile
from rules.model import Json, Model, parse
from sheets import copies, library, models, portraits
from sheets.read_api import ReadPastedSheet


class LibraryEntry(Model):
    id: UUID
    ruleset: str
    kind: str
    name: str
    changed: datetime
    erased_at: datetime | None  # set once it is deleted: until then it can be restored


class LibrarySheet(LibraryEntry):
    sheet: Json
    traits: dict[str, int | str]
    problems: list[str]


class Library(Model):
    sheets: list[LibraryEntry]


class WholeSheet(Model):
    sheet: Json


def _entry(row: models.Sheet) -> Json:
    about = {"ruleset": row.game, "kind": row.kind, "name": row.data.get("name", "")}
    return {"id": row.pk, **about, "changed": row.changed, "erased_at": row.erased_at}


def _answer(row: models.Sheet, status: int = 200) -> Response:
    sheet = row.content
    problems = sheet.review(row.ruleset.Switches()).problems
    whole = LibrarySheet(**_entry(row), sheet=sheet.dump(), traits=sheet.traits(), problems=problems)
    return Response(whole.dump(), status)


class Sheets(APIView):
    @extend_schema(
        operation_id="library_list",
        parameters=[OpenApiParameter("deleted", bool, description="List those that can still be restored.")],
        responses={200: Library},
    )
    def get(self, request: Request) -> Response:
        """List the sheets in the caller's library, the last changed first."""
        deleted = request.query_params.get("deleted", "false")
        if deleted not in ("true", "false"):
            raise Malformed("deleted is true or false.", "deleted")
        rows = library.owned(request.user, deleted == "true")
        return Response(Library(sheets=[LibraryEntry(**_entry(row)) for row in rows]).dump())

    @extend_schema(operation_id="library_add", request=SheetFile, responses={201: LibrarySheet})
    def post(self, request: Request) -> Response:
        """Add a sheet: a blank one, one from `read-sheet`, or an exported file as it is."""
        user: Any = request.user
        file = parse(SheetFile, request.data)
        game, sheet = file.open()
        portrait = portraits.checked(request._request, game, file.portrait)
        return _answer(library.add(user, game, sheet, portrait=portrait), 201)


class OneSheet(APIView):
    @extend_schema(operation_id="library_read", responses={200: LibrarySheet})
    def get(self, request: Request, id: UUID) -> Response:
        """Read a library sheet."""
        return _answer(library.find(request.user, id))

    @extend_schema(operation_id="library_replace", request=WholeSheet, responses={200: LibrarySheet})
    def put(self, request: Request, id: UUID) -> Response:
        """Replace all that is on it."""
        given = parse(WholeSheet, request.data).sheet
        return _answer(library.change(request.user, id, lambda old: edits.checked(type(old), given)))

    @extend_schema(operation_id="library_delete", responses={200: LibrarySheet})
    def delete(self, request: Request, id: UUID) -> Response:
        """Delete it. It can be restored until `erased_at`."""
        return _answer(library.delete(request.user, id))


class Edits(APIView):
    @extend_schema(operation_id="library_edit", request=library.LibraryEdit, responses={200: LibrarySheet})
    def post(self, request: Request, id: UUID) -> Response:
        """Change one field, or add or remove a list's item. A field that is not as `expected` is a 409."""
        return _answer(library.change(request.user, id, parse(library.LibraryEdit, request.data).applied))


class Restore(APIView):
    @extend_schema(operation_id="library_restore", request=None, responses={200: LibrarySheet})
    def post(self, request: Request, id: UUID) -> Response:
        """Bring back a deleted sheet."""
        return _answer(library.restore(request.user, id))


class AsFile(APIView):
    @extend_schema(operation_id="library_export", responses={200: SheetFile})
    def get(self, request: Request, id: UUID) -> Response:
        """The sheet as versioned JSON, which any Tabletop can import."""
        row = library.find(request.user, id)
        return Response(SheetFile.of(row.ruleset, row.content, library.portrait_of(row)).dump())


class AsText(APIView):
    @extend_schema(operation_id="library_text", responses={(200, "text/plain"): str})
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """The sheet as plain text that `read-sheet` reads back. Other kinds are a 404."""
        row = library.find(request.user, id)
        return copies.copy(request, "text", row.ruleset, row.content, None)


urlpatterns = [
    path("rulesets/<slug:slug>/read-sheet/", ReadPastedSheet.as_view()),
    path("sheets/", Sheets.as_view()),
    path("sheets/<uuid:id>/", OneSheet.as_view()),
    path("sheets/<uuid:id>/edits/", Edits.as_view()),
    path("sheets/<uuid:id>/restore/", Restore.as_view()),
    path("sheets/<uuid:id>/json/", AsFile.as_view()),
    path("sheets/<uuid:id>/text/", AsText.as_view()),
]
