"""Plot Points (V20)."""

from typing import Annotated, Any

from pydantic import StringConstraints

from rules import counters
from rules.commands import GM, PLAYERS, Command
from rules.errors import Illegal
from rules.events import Event
from rules.features import scenes
from rules.figures import Figure
from rules.games.valiant import deeds
from rules.games.valiant.sheets import PLOT_POINTS, Character, Dossier
from rules.games.valiant.table import Table
from rules.model import Id, Line


class Twisted(Event, name="valiant.twist"):
    """A Plot Point bought a twist."""

    template = "games/valiant/twist.html"

    name: str
    text: str


def spend(table: Table, figure: Figure[Any] | None, cause: str) -> None:
    """What a hero spends goes to the Lead Narrator, who pays for villains."""
    hero = figure if figure and isinstance(figure.sheet, Dossier) else None
    if hero is None:
        table.act_for(None, "Only the Lead Narrator may spend the Lead Narrator's Plot Points.")
    counters.move(table, hero, "pp", -1, cause)
    if hero:
        counters.move(table, None, "pp", 1, f"spent by {hero.name}")


def deal_out(table: Table) -> None:
    switches, cause = table.switches, "a new Event"
    for hero in table.figures(Dossier) + table.figures(Dossier, place="offstage"):
        counters.set_to(table, hero, "pp", switches.plot_points_start, cause)
    counters.set_to(table, None, "pp", switches.narrator_plot_points, cause)


def welcome(table: Table, hero: Figure[Dossier]) -> None:
    """A fresh dossier starts with this table's number."""
    if hero.sheet.counters["pp"] == PLOT_POINTS.start:
        counters.set_to(table, hero, "pp", table.switches.plot_points_start, "house rule")


class Award(Command, name="valiant.award", who=GM):
    """Award a hero a Plot Point."""

    figure: Id
    cause: Line = ""

    def run(self, table: Table) -> None:
        hero, most = table.figure(self.figure, Dossier), table.switches.plot_points_most
        scenes.ensure_night(table)
        if hero.sheet.counters["pp"] >= most:
            raise Illegal(f"A hero holds at most {PLOT_POINTS.amount(most)}, and {hero.name} has no room.")
        counters.move(table, hero, "pp", 1, self.cause.strip() or "awarded")


class Twist(Command, name="valiant.twist", who=PLAYERS):
    """Spend a Plot Point on a twist: a hero's, or with no `figure` the Lead Narrator's."""

    figure: Id | None = None
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]

    def run(self, table: Table) -> None:
        figure = deeds.in_play(table.mine(self.figure, Character)) if self.figure else None
        scenes.ensure_night(table)
        name = figure.name if figure and figure.in_party else "The Lead Narrator"
        table.log(Twisted(line=f"{name} twists the plot: {self.text}", big=True, name=name, text=self.text))
        spend(table, figure, "a twist")
