"""The sheets at a table. Each change is one of the `sheet.…` commands."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api import asking
from rules import counters
from rules.errors import Unknown
from rules.features.sheets.commands import CreateSheet, Placed, RemoveSheet, flags
from rules.features.sheets.editing import SetField
from rules.figures import AnyPlace, Figure
from rules.model import Json, Line, Model, parse
from rules.panels import Look


class TableSheet(Model):
    id: str = Field(description="Commands call it the `figure`.")
    kind: str
    name: str
    seat: str | None = Field(description="Whose it is. With null, the GM's or the whole party's.")
    place: AnyPlace
    editable: bool
    counters: dict[str, int] = Field(description="Of a hidden sheet, only the public ones.")
    problems: list[str] = Field(description="Creation rules that it breaks without the GM's approval.")
    sheet: Json | None = Field(description="Null while it is hidden from you.")

    @classmethod
    def of(cls, look: Look, figure: Figure[Any]) -> "TableSheet":
        is_open = figure.open_to(look.viewer)
        shown = [counter.key for counter in figure.sheet.tracks if is_open or not counter.secret]
        return cls(
            id=figure.id,
            kind=figure.sheet_kind,
            name=figure.name,
            seat=figure.seat,
            place=figure.place,
            editable=figure.run_by(look.viewer),
            counters={key: counters.value(look.table, figure, key) for key in shown},
            problems=flags(look.table, figure) if is_open else [],
            sheet=figure.sheet.dump() if is_open else None,
        )


class TableSheets(Model):
    sheets: list[TableSheet]


class FieldChange(Model):
    path: Line = Field(description="Dotted: keys of objects, and ids of list items.")
    value: Any
    expected: Any = Field(description="The value that you read, so that nobody's edit is lost.")


def _known(request: Request, id: UUID, only: list[str] | None = None) -> list[TableSheet]:
    look = asking.look(request, id)
    figures = [figure for figure in look.table.all(Figure) if only is None or figure.id in only]
    return [TableSheet.of(look, figure) for figure in figures if figure.known_to(look.viewer)]


class Sheets(APIView):
    @extend_schema(operation_id="campaigns_sheets_list", responses=TableSheets)
    def get(self, request: Request, id: UUID) -> Response:
        """The sheets that you know of: at the table, offstage and on the shelf."""
        return Response(TableSheets(sheets=_known(request, id)).dump())

    @extend_schema(request=CreateSheet, responses={201: TableSheets})
    def post(self, request: Request, id: UUID) -> Response:
        """Add sheets, as the command `sheet.create` does."""
        events = asking.send(request, id, CreateSheet.type, parse(CreateSheet, request.data).dump())
        made = [figure for event in events if event["type"] == Placed.type for figure in event["figures"]]
        return Response(TableSheets(sheets=_known(request, id, made)).dump(), 201)


class Sheet(APIView):
    @extend_schema(responses=TableSheet)
    def get(self, request: Request, id: UUID, figure: str) -> Response:
        """One sheet."""
        for found in _known(request, id, [figure]):
            return Response(found.dump())
        raise Unknown("That sheet is not at this table.")

    @extend_schema(request=FieldChange, responses=TableSheet)
    def patch(self, request: Request, id: UUID, figure: str) -> Response:
        """Set one field, as `sheet.edit` does. If it has changed, the refusal `stale` has `current`."""
        asking.send(request, id, SetField.type, {**parse(FieldChange, request.data).dump(), "figure": figure})
        return self.get(request, id, figure)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID, figure: str) -> Response:
        """Remove it, as `sheet.remove` does. The command `sheet.restore` brings it back for 30 days."""
        asking.send(request, id, RemoveSheet.type, {"figure": figure})
        return Response(status=204)
