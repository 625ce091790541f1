"""Turning panels and cards into HTML."""

from typing import Any
from urllib.parse import urlencode

from django.template.loader import render_to_string

from campaigns.panels import SHARED, figures
from campaigns.remembered import drawings
from rules.figures import Figure
from rules.game import Game
from rules.model import Json
from rules.panels import Look, Panel
from rules.seats import Viewer

PANEL = "campaigns/panel.html"


def panels_of(game: Game) -> list[Panel]:
    """The shared ones and the game's own, which replace shared ones of the same name."""
    named = {
        panel.name: panel for panel in (*SHARED, *game.panels) if game.has_scenes or not panel.needs_scenes
    }
    return sorted(named.values(), key=lambda panel: panel.order)


def panels_for(look: Look) -> list[Panel]:
    return [panel for panel in panels_of(look.table.game) if look.viewer.role in panel.who]


def draw(panel: Panel, look: Look) -> str:
    context = {
        "watch": " ".join(panel.watches),
        **panel.context(look),
        "url": f"panel/{panel.name}/?{urlencode(look.params)}",
        "viewer": look.viewer,
    }
    if panel.pushed:
        return drawings.draw(PANEL, context, panel=panel, game=look.table.game)
    return render_to_string(PANEL, context | {"panel": panel, "game": look.table.game})


def draw_card(card: Json, viewer: Viewer, game: Game) -> str:
    return drawings.draw("campaigns/parts/figure.html", {"card": card, "viewer": viewer}, game=game)


def card_of(figure: Figure[Any], look: Look) -> str:
    return draw_card(figures.card(look, figure), look.viewer, look.table.game)
