"""Valiant Universe, by the Miller's Crossing house rules: dossiers, powers and the 5-and-10 rule."""

from pathlib import Path
from typing import Any

from rules import counters
from rules.figures import Figure
from rules.game import Game, ShippedAdventure
from rules.games.valiant import combat, conditions, panels, pips, plot_points, routes, switches
from rules.games.valiant.demo import DEMO
from rules.games.valiant.pasting import VOCABULARY
from rules.games.valiant.ready_made import PORTRAITS
from rules.games.valiant.sheets import Character, Dossier, Play, Villain
from rules.games.valiant.table import Table
from rules.games.valiant.terms import TRACKS
from rules.sheet import Counter


class Valiant(Game):
    slug = "valiant"
    name = "Valiant Universe"
    blurb = "Superheroes, by the Miller's Crossing house rules. Luck rolls again; a win by 10 turns a fight."
    gm_title = "Lead Narrator"
    night_title = "Event"
    party_title = "Heroes"

    sheets = (Dossier, Villain)
    Switches = switches.Switches
    tracks = (Counter("pp", "Plot Points", one="Plot Point", start=1, icon="star", purse=True),)
    marks = {"lucky": "lucky"}
    never_rolled = Game.never_rolled | {
        "description",
        "title",
        "affiliation",
        "tags",
        "cues",
        "dispositions",
        "history",
        "personality",
    }
    panels = panels.PANELS
    adventures = (
        ShippedAdventure(
            "The Last Tram",
            "An old debt falls due at the end of the line, and the city pledged its daylight.",
            Path(__file__).with_name("adventure.zip"),
        ),
    )
    portraits = PORTRAITS
    demo = DEMO
    routes = routes.ROUTES
    vocabulary = VOCABULARY

    def figure_placed(self, table: Table, figure: Figure[Any]) -> None:
        if isinstance(figure.sheet, Dossier):
            plot_points.welcome(table, figure)

    def tidy(self, table: Table) -> None:
        # Voiding an old healing roll can bring back more damage than there are pips.
        for figure in table.figures(Character) if table.running.reversed else ():
            for track in TRACKS:
                counters.set_to(table, figure, f"{track}_damage", figure.sheet.lost(track), "no pips left")

    def night_started(self, table: Table) -> None:
        plot_points.deal_out(table)

    def scene_started(self, table: Table) -> None:
        for figure in table.figures(Character, place=None):
            figure.sheet.play.recuperated = False

    def scene_ended(self, table: Table) -> None:
        for figure in table.figures(Character, place=None):
            conditions.end(table, figure, lambda _: True, "the scene is over")
            figure.sheet.play = Play()

    def turn_started(self, table: Table, figure: Figure[Any]) -> None:
        play = figure.sheet.play
        play.attacked = play.reconstituted = play.revived = False
        conditions.turn_started(table, figure)
        combat.turn_started(table, figure)
        pips.regenerate(table, figure)

    def turn_ended(self, table: Table, figure: Figure[Any]) -> None:
        conditions.turn_ended(table, figure)
        combat.turn_ended(table, figure)


GAME = Valiant()
