"""Sheets on their way to and from a table: pasted, brought from a library, printed or taken home."""

import uuid
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns import play
from campaigns.models import Seat
from campaigns.pictures import portraits
from campaigns.views.looking import look_at
from rules.errors import Forbidden, Unknown
from rules.features.sheets.commands import earnings
from rules.panels import Look
from rules.records import Clock
from sheets import copies, library, pasting
from sheets.views import tile, tiles


def _adding(request: HttpRequest, id: UUID) -> tuple[Look, pasting.Kinds]:
    _, look = look_at(request, id)
    game = look.table.game
    if kinds := game.sheets_for(look.viewer):
        return look, [(game, kind) for kind in kinds]
    raise Forbidden("A spectator cannot add a sheet.")


@require_http_methods(["GET", "POST"])
def paste(request: HttpRequest, id: UUID) -> HttpResponse:
    look, kinds = _adding(request, id)
    if request.method == "GET":
        return render(request, "campaigns/paste.html", {"options": pasting.readable(kinds)})
    context = pasting.preview(request, kinds, look.table.switches)
    return render(request, "campaigns/paste_preview.html", context | {"viewer": look.viewer})


@require_safe
def from_library(request: HttpRequest, id: UUID, sheet: UUID | None = None) -> HttpResponse:
    """The viewer's own sheets that could come to this table, or one of them."""
    look, kinds = _adding(request, id)
    game = look.table.game
    rows = library.owned(request.user).filter(game=game.slug, kind__in=[kind.kind for _, kind in kinds])
    context = {"game": game, "viewer": look.viewer, "tiles": [] if sheet else tiles(rows)}
    if sheet and (row := rows.filter(pk=sheet).first()):
        context |= pasting.shown(game, row.content, look.table.switches, library.portrait_of(row))
    elif sheet:
        raise Unknown("That sheet is not in your library, or cannot come to this table.")
    return render(request, "campaigns/from_library.html", context)


def _opened(request: HttpRequest, id: UUID, figure: str) -> tuple[Seat, Look]:
    seat, look = look_at(request, id)
    return seat, Look(look.table, look.viewer, {"figure": figure})


@require_safe
def copy(request: HttpRequest, id: UUID, figure: str, form: str) -> HttpResponse:
    seat, look = _opened(request, id, figure)
    opened = look.opened()
    portrait = portraits.taken_from(seat.campaign, opened)
    return copies.copy(request, form, look.table.game, opened.sheet, look.table.switches, portrait)


@require_POST
def take_home(request: HttpRequest, id: UUID, figure: str) -> HttpResponse:
    seat, look = _opened(request, id, figure)
    assert seat.user
    opened = look.opened()
    sheet, night = opened.sheet.fresh(), look.table.one(Clock).night
    sheet.counters |= earnings(opened.sheet)
    game, campaign = look.table.game, seat.campaign.name
    origin = f"{campaign}, {game.night_title} {night}" if night else campaign
    library.add(seat.user, game, sheet, origin, portraits.taken_from(seat.campaign, opened))
    return JsonResponse({"line": f"A copy of {opened.name} is in your library."})


@require_http_methods(["GET", "POST"])
def bring(request: HttpRequest, id: UUID) -> HttpResponse:
    """From the library's side: pick one of the owner's tables, and go there with a copy."""
    row = library.find(request.user, id)
    game, sheet = row.ruleset, row.content
    held = Seat.objects.held_by(request.user).filter(campaign__ruleset=row.game).select_related("campaign")
    seats = [seat for seat in held.order_by("-pk") if type(sheet) in game.sheets_for(seat.viewer)]
    if request.method == "GET":
        return render(request, "campaigns/bring.html", tile(row) | {"seats": seats, "once": uuid.uuid4()})
    for seat in seats:
        if str(seat.campaign_id) == request.POST.get("table") and seat.user_id:
            place = "shelf" if sheet.keeper == "gm" else "table"
            command = {"type": "sheet.create", "kind": row.kind, "sheet": row.data, "place": place}
            command |= portraits.brought_to(seat, library.portrait_of(row))
            play.send(seat.campaign_id, seat.user_id, {"id": request.POST.get("once"), **command})
            return redirect("table", seat.campaign_id)
    raise Unknown("You have no seat at that table that could hold this sheet.")


urlpatterns = [
    path("library/<uuid:id>/bring/", bring, name="library-bring"),
    path("table/<uuid:id>/paste/", paste),
    path("table/<uuid:id>/library/", from_library),
    path("table/<uuid:id>/library/<uuid:sheet>/", from_library),
    path("table/<uuid:id>/sheets/<slug:figure>/home/", take_home),
    path("table/<uuid:id>/sheets/<slug:figure>/as/<slug:form>/", copy),
]
