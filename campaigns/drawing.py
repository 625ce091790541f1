"""Turning panels and cards into HTML."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from django.template.loader import render_to_string

from campaigns.render_cache import drawings
from rules.engine import watching
from rules.engine.registry import panels_of
from rules.features.sheets.cards import Card, card
from rules.figures import Figure
from rules.game import Game
from rules.panels import Look, Panel
from rules.seats import Viewer

PANEL = "campaigns/panel.html"


def panels_for(look: Look) -> list[Panel]:
    return [panel for panel in panels_of(look.table.game) if look.viewer.role in panel.who]


def draw_slots(look: Look) -> dict[str, list[str]]:
    """All that a page shows as it loads, by slot."""
    slots: dict[str, list[str]] = {}
    for panel in panels_for(look):
        if panel.pushed or panel.slot == "dock":
            slots.setdefault(panel.slot, []).append(draw(panel, look))
    return slots


def draw(panel: Panel, look: Look) -> str:
    with watching.reads_of(panel, look.table) as watched:
        context = panel.context(look)
    if not panel.pushed:
        context = {"watch": " ".join(watching.told_to(look, watched)), **context}
    return render(panel, look, context)


def render(panel: Panel, look: Look, picked: Mapping[str, Any]) -> str:
    """Draw a panel from the context that it has picked."""
    context = {**picked, "url": f"panel/{panel.name}/?{urlencode(look.params)}", "viewer": look.viewer}
    if panel.pushed or panel.slot == "dock":
        return drawings.draw(PANEL, context, panel=panel, game=look.table.game)
    return render_to_string(PANEL, context | {"panel": panel, "game": look.table.game})


def draw_card(shown: Card, viewer: Viewer, game: Game) -> str:
    return drawings.draw("campaigns/parts/figure.html", {"card": shown, "viewer": viewer}, game=game)


def card_of(figure: Figure[Any], look: Look) -> str:
    return draw_card(card(look, figure), look.viewer, look.table.game)
