"""Firefly: a crew, a ship and a job, on Cortex Plus dice pools and Plot Points."""

from pathlib import Path
from typing import Any

from rules.figures import Figure
from rules.game import Game, ShippedAdventure
from rules.games.firefly import cards, episodes, panels, points, routes, scene_setup, switches
from rules.games.firefly.demo import DEMO
from rules.games.firefly.pasting import VOCABULARY
from rules.games.firefly.ready_made import PORTRAITS
from rules.games.firefly.sheets import Crew, Extra, Major, Minor, SharedDistinction, Ship
from rules.games.firefly.table import Table
from rules.model import Json
from rules.sheet import Badge


class Firefly(Game):
    slug = "firefly"
    name = "Firefly"
    blurb = "A small crew, an old ship and a job that will not go smoothly. Trouble pays in Plot Points."

    party_title = "Crew"

    sheets = (Crew, Ship, Major, Minor, Extra, SharedDistinction)
    Switches = switches.Switches
    tracks = (points.BANK,)
    marks = {"kept": "kept", "hero": "Hero die", "jinx": "jinx", "opportunity": "opportunity"}
    Setup = scene_setup.SceneTraits
    panels = panels.PANELS
    routes = routes.ROUTES
    vocabulary = VOCABULARY
    adventures = (
        ShippedAdventure(
            "Nothing to Declare",
            "One crate of tinned peaches, for far too much money. It has started to hum.",
            Path(__file__).with_name("adventure.zip"),
        ),
    )
    portraits = PORTRAITS
    demo = DEMO
    never_rolled = Game.never_rolled | {"concept", "notes", "description", "called_back"}
    badge_records = (cards.Card.kind,)

    def token_badges(self, table: Table, figure: Figure[Any]) -> list[Badge]:
        ailments = [c for c in table.all(cards.Card) if c.sort == "complication" and c.owner == figure.id]
        return [Badge(f"d{card.die} {card.name}", "bad") for card in ailments]

    def figure_placed(self, table: Table, figure: Figure[Any]) -> None:
        episodes.welcome(table, figure)

    def interval(self, table: Table) -> str:
        return "Episode" if episodes.between_episodes(table) else ""

    def link_command(self, text: str) -> Json | None:
        return scene_setup.deal_command(text)

    def tidy(self, table: Table) -> None:
        for card in table.all(cards.Card):
            if card.owner and not table.find(Figure, card.owner):
                table.remove(card)

    def night_started(self, table: Table) -> None:
        episodes.ensure_episode(table)

    def scene_started(self, table: Table) -> None:
        episodes.scene_started(table)

    def scene_ended(self, table: Table) -> None:
        episodes.scene_ended(table)


GAME = Firefly()
