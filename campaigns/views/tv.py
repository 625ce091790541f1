"""The view for a TV at a real table. It is the table's own address, looked at `?as=tv`."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns import drawing
from campaigns.models import Campaign
from campaigns.views import history
from rules.errors import Unknown
from rules.panels import Look


def page(request: HttpRequest, campaign: Campaign, look: Look) -> HttpResponse:
    game = look.table.game
    if not game.has_scenes:
        raise Unknown(f"{game.name} has no view for a TV. Take a spectator's seat instead.")
    panels = [p for p in drawing.panels_for(look) if p.slot in ("top", "stage") or p.name == "party"]
    drawn = {panel.name: drawing.draw(panel, look) for panel in panels}
    apart = {name: drawn.pop(name) for name in ("map", "party")}
    slots = {
        slot: [drawn[p.name] for p in panels if p.slot == slot and p.name in drawn]
        for slot in ("top", "stage")
    }
    lines = history.log_context(campaign, look.viewer, {})["lines"]
    context = {"campaign": campaign, "game": game, "slots": slots, "lines": lines, **apart}
    return render(request, "campaigns/tv.html", context)
