"""The table's page, and the parts of it that a browser fetches."""

from uuid import UUID

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from campaigns import drawing, previews
from campaigns.views import history, menu, recap, tv
from campaigns.views.looking import TV, look_at, seat_at
from rules.errors import Refusal, Unknown
from rules.features.chat import speakers
from rules.model import read_json

HTMX_CONFIG = {
    # The Content-Security-Policy allows none of these.
    "allowEval": False,
    "allowScriptTags": False,
    "includeIndicatorStyles": False,
    "attributesToSettle": [],
    "historyEnabled": False,
    # A refusal says why, and is shown in its page's place.
    "responseHandling": [{"code": "[24]..", "swap": True}, {"code": "...", "swap": False, "error": True}],
}


@require_safe
@never_cache
def page(request: HttpRequest, id: UUID) -> HttpResponse:
    seat, look = look_at(request, id)
    if seat.user and seat.user.is_guest:
        request.session.modified = True  # each visit renews the cookie that holds the seat
    if look.viewer is TV:
        return tv.page(request, seat.campaign, look)
    context = {
        **history.log_context(seat.campaign, look.viewer, {}),
        **history.unread(seat, look.viewer),
        "speakers": drawing.draw(speakers.PICKER, look),
        "greets": recap.greeting_due(seat, look),
        "campaign": seat.campaign,
        "game": look.table.game,
        "viewer": look.viewer,
        "seat_name": look.table.seat_name(look.viewer.seat),
        "slots": drawing.draw_slots(look),
        "menu": menu.groups(look, drawing.panels_for(look)),
        "htmx_config": HTMX_CONFIG,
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
    try:
        shown = previews.work_out(seat, read_json(request.body))
    except Refusal as refusal:
        return HttpResponse(previews.draw(refusal))
    if not connection.in_atomic_block:
        connection.close()  # the odds may take a moment, and need no database
    return HttpResponse(previews.draw(shown))
