"""The table's page, and the parts of it that a browser fetches."""

from uuid import UUID

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from campaigns import drawing, play
from campaigns.store import DatabaseStore
from campaigns.views import history, tv
from campaigns.views.looking import TV, look_at, seat_at
from rules import engine
from rules.errors import Refusal, Unknown
from rules.model import read_json
from rules.table import Table
from rules.words import percent


@require_safe
@never_cache
def page(request: HttpRequest, id: UUID) -> HttpResponse:
    seat, look = look_at(request, id)
    if seat.user and seat.user.is_guest:
        request.session.modified = True  # each visit renews the cookie that holds the seat
    if look.viewer is TV:
        return tv.page(request, seat.campaign, look)
    panels = drawing.panels_for(look)
    slots: dict[str, list[str]] = {}
    for shown in panels:
        if shown.pushed or shown.slot == "dock":
            slots.setdefault(shown.slot, []).append(drawing.draw(shown, look))
    context = {
        **history.log_context(seat.campaign, look.viewer, {}),
        "campaign": seat.campaign,
        "game": look.table.game,
        "viewer": look.viewer,
        "seat_name": look.table.seat_name(look.viewer.seat),
        "slots": slots,
        "menu": [shown for shown in panels if shown.slot == "menu"],
        "tray": (4, 6, 8, 10, 12, 20),
    }
    return render(request, "campaigns/table.html", context)


@require_safe
def panel(request: HttpRequest, id: UUID, name: str) -> HttpResponse:
    _, look = look_at(request, id)
    for found in drawing.panels_for(look):
        if found.name == name:
            return HttpResponse(drawing.draw(found, look))
    raise Unknown("This table has no such page, or it is not for your seat.")


@require_POST
def preview(request: HttpRequest, id: UUID) -> HttpResponse:
    """What a command would roll, and its chance. Nothing is saved."""
    seat = seat_at(request, id)
    limits.RULES.spend(seat.pk)
    store = DatabaseStore(seat.campaign)
    table = Table(seat.campaign.game, store)
    sender = play.seat_of(store, seat.user_id)
    try:
        shown = engine.preview(
            table, sender, engine.read(table.game, sender, read_json(request.body)).command
        )
    except Refusal as refusal:
        return render(request, "campaigns/preview.html", {"refusal": refusal})
    if not connection.in_atomic_block:
        connection.close()  # the odds may take a moment, and need no database
    chance = percent(shown.odds()) if shown.odds else ""
    return render(request, "campaigns/preview.html", {"lines": shown.lines, "chance": chance})
