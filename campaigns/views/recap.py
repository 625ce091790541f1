"""A night's recap, and the greeting with the last one's "Previously on…"."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns import play
from campaigns.models import Seat
from campaigns.recap import Recap
from campaigns.views.looking import look_at
from rules.features.scenes.previously import check_played, told_of
from rules.panels import Look
from rules.records import Clock


@require_safe
def page(request: HttpRequest, id: UUID, night: int) -> HttpResponse:
    seat, look = look_at(request, id)
    check_played(look.table, night)
    context = {"campaign": seat.campaign, "game": look.table.game, "viewer": look.viewer, "night": night}
    return render(request, "campaigns/recap.html", context | {"recap": Recap(seat.campaign, look, night)})


def greeting_due(seat: Seat, look: Look) -> bool:
    clock = look.table.one(Clock)
    if seat.viewer.is_gm or not clock.night_open or clock.night <= max(1, seat.greeted):
        return False
    return bool(told_of(look.table, clock.night - 1).text)


@require_POST
def greeting(request: HttpRequest, id: UUID) -> HttpResponse:
    """Names the page to open, to the first of a seat's browsers that asks on a night."""
    seat, look = look_at(request, id)
    night = look.table.one(Clock).night
    if greeting_due(seat, look):
        with play.writing():
            if Seat.objects.filter(pk=seat.pk, greeted__lt=night).update(greeted=night):
                return JsonResponse({"opens": f"panel/previously/?night={night - 1}"})
    return JsonResponse({"opens": None})
