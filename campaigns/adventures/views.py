"""Adventure files at a table, for browsers and the API alike; and the library's page of them."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.bearer import user_of
from accounts.once import once
from campaigns.adventures import files, library, tables
from campaigns.archive.downloads import EXPORTS, download
from campaigns.models import Seat
from campaigns.pictures.views import let_the_database_go
from campaigns.views.forms import form_page, page_and_form
from campaigns.views.looking import look_at, number, seat_at
from rules.engine.registry import games
from rules.errors import Malformed, Refusal, Unknown
from rules.model import check_storable
from sheets.models import KEPT_AFTER_DELETING


def _file_name(title: str) -> str:
    return f"{slugify(title, allow_unicode=True)[:50] or 'scenes'}.adventure.zip"


def _chosen(request: HttpRequest) -> list[str]:
    check_storable(chosen := request.GET.getlist("scene"))
    return chosen


@contextmanager
def _body(request: HttpRequest) -> Iterator[IO[bytes]]:
    files.check_size(number(request.headers, "Content-Length"))
    with tempfile.TemporaryFile() as file:
        while chunk := request.read(2**20):
            file.write(chunk)
            files.check_size(file.tell())
        yield file


def _added(seat: Seat, contents: files.Contents) -> HttpResponse:
    return JsonResponse({"adventures": tables.add(seat, contents)}, status=201)


def _gm_seat(request: HttpRequest, id: UUID) -> Seat:
    seat = seat_at(request, id)
    tables.check_gm(seat)
    tables.IMPORTS.spend(seat.user_id)
    return seat


@require_http_methods(["GET", "HEAD", "POST"])
def adventure(request: HttpRequest, id: UUID) -> HttpResponseBase:
    """The prepared scenes as a file, or just each `?scene=`. Posting such a file adds it."""
    if request.method == "POST":
        seat = _gm_seat(request, id)
        let_the_database_go()
        with _body(request) as file:
            return _added(seat, files.read(file, seat.campaign.game))
    seat = seat_at(request, id)
    EXPORTS.spend(seat.user_id)
    contents = tables.take(seat, _chosen(request))
    return download(lambda file: files.write(contents, file), _file_name(contents.title), "application/zip")


@require_POST
def add_shipped(request: HttpRequest, id: UUID, index: int) -> HttpResponse:
    seat = _gm_seat(request, id)
    for shipped in seat.campaign.game.adventures[index : index + 1]:
        return _added(seat, files.read_shipped(shipped.file))
    raise Unknown("This game comes with no such adventure.")


@require_http_methods(["GET", "HEAD", "POST"])
def at_table(request: HttpRequest, id: UUID) -> HttpResponse:
    """The GM's library, as far as it fits this table. Posting keeps the chosen scenes in it."""
    seat, look = look_at(request, id)
    tables.check_gm(seat)
    if request.method == "POST":
        tables.IMPORTS.spend(seat.user_id)
        kept = library.keep(user_of(request), tables.take(seat, _chosen(request)))
        return JsonResponse({"line": f"“{kept.title}” is in your library."}, status=201)
    rows = library.owned(request.user).filter(ruleset=look.table.game.slug)
    return render(request, "campaigns/preparing/from_library.html", {"kept": rows})


@require_POST
def add_kept(request: HttpRequest, id: UUID, adventure: UUID) -> HttpResponse:
    seat = _gm_seat(request, id)
    return _added(seat, library.contents(library.find(request.user, adventure)))


# The library


@page_and_form
@login_required
@once
def shelf(request: HttpRequest) -> HttpResponse:
    user, refusal = user_of(request), None
    if request.method == "POST":
        try:
            upload = request.FILES.get("adventure")
            if upload is None or upload.file is None:
                raise Malformed("Choose the adventure's file first.", "adventure")
            tables.IMPORTS.spend(user.pk)
            library.keep(user, files.read(upload.file))
            return redirect("library-adventures")
        except Refusal as error:
            refusal = error
    seats = list(Seat.objects.held_by(user).filter(role="gm").select_related("campaign").order_by("-pk"))
    kept = [
        {
            "row": row,
            "game": games()[row.ruleset].name if row.ruleset in games() else row.ruleset,
            "tables": [seat.campaign for seat in seats if seat.campaign.ruleset == row.ruleset],
        }
        for row in library.owned(user)
    ]
    context = {"kept": kept, "deleted": library.owned(user, deleted=True), "days": KEPT_AFTER_DELETING.days}
    return form_page(request, "campaigns/preparing/library.html", context, refusal)


@require_safe
def kept_file(request: HttpRequest, id: UUID) -> HttpResponseBase:
    row = library.find(request.user, id)
    EXPORTS.spend(row.owner_id)
    if not row.path.exists():
        raise Unknown(f"The file of “{row.title}” is missing from this server.")
    with row.path.open("rb") as kept:
        return download(lambda file: shutil.copyfileobj(kept, file), _file_name(row.title), "application/zip")


@require_POST
@once
def bring(request: HttpRequest, id: UUID) -> HttpResponse:
    row, wanted = library.find(request.user, id), request.POST.get("table")
    for seat in Seat.objects.held_by(request.user).filter(role="gm").select_related("campaign"):
        if str(seat.campaign_id) == wanted:
            tables.add(_gm_seat(request, seat.campaign_id), library.contents(row))
            return redirect(reverse("table", args=[seat.campaign_id]) + "#scenes")
    raise Unknown("You run no such table.")


@require_POST
def set_deleted(request: HttpRequest, id: UUID, deleted: bool) -> HttpResponse:
    library.set_deleted(request.user, id, deleted)
    return redirect("library-adventures")


urlpatterns = [
    path("table/<uuid:id>/adventure/", adventure),
    path("table/<uuid:id>/adventure/shipped/<int:index>/", add_shipped),
    path("table/<uuid:id>/adventure/library/", at_table),
    path("table/<uuid:id>/adventure/library/<uuid:adventure>/", add_kept),
    path("library/adventures/", shelf, name="library-adventures"),
    path("library/adventures/<uuid:id>/", kept_file, name="kept-adventure"),
    path("library/adventures/<uuid:id>/bring/", bring, name="bring-adventure"),
    path("library/adventures/<uuid:id>/delete/", set_deleted, {"deleted": True}, name="delete-adventure"),
    path("library/adventures/<uuid:id>/restore/", set_deleted, {"deleted": False}, name="restore-adventure"),
]
