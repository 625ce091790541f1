"""The view for a TV at a real table. It is the table's own address, looked at `?as=tv`."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns import drawing
from campaigns.models import Campaign
from campaigns.views import history
from rules.panels import Look


def page(request: HttpRequest, campaign: Campaign, look: Look) -> HttpResponse:
    game = look.table.game
    lines = history.log_context(campaign, look.viewer, {})["lines"]
    context = {"campaign": campaign, "game": game, "slots": drawing.draw_slots(look), "lines": lines}
    return render(request, "campaigns/tv.html", context)
