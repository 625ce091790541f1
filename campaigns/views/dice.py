"""The chat box's preview of a roll, and all the dice of a roll that the log has folded."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from campaigns import log
from campaigns.views.looking import look_at, seat_at
from rules.errors import Unknown
from rules.features.roll_preview import preview_of
from rules.model import Model, parse, read_json


class Typed(Model):
    text: str


@require_POST
def reading(request: HttpRequest, id: UUID) -> HttpResponse:
    """Nothing is rolled or saved."""
    seat = seat_at(request, id)
    limits.RULES.spend(seat.pk)
    typed = parse(Typed, read_json(request.body))
    return render(request, "campaigns/dice/reading.html", {"preview": preview_of(typed.text)})


@require_safe
def unfolded(request: HttpRequest, id: UUID, seq: int) -> HttpResponse:
    seat, look = look_at(request, id)
    limits.RULES.spend(seat.pk)
    rows = log.visible(seat.campaign, look.viewer)
    row = rows.filter(seq=seq).first() if seq <= seat.campaign.last_seq else None
    if row is None or not {"terms", "formula", "total"} <= row.data.keys():
        raise Unknown("There is no such roll in the log.")
    return render(request, "campaigns/dice/terms.html", dict(log.Line.of(row).event) | {"unfolded": True})
