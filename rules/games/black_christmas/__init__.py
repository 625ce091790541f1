"""Black Christmas: elves and their friends against the Grinches, with pools of d6."""

from pathlib import Path
from typing import Any

from rules.figures import Figure
from rules.game import Game, ShippedAdventure
from rules.games.black_christmas import game_over, panels, routes, switches, workbench
from rules.games.black_christmas.demo import DEMO
from rules.games.black_christmas.experience import TimeForExperience
from rules.games.black_christmas.pasting import VOCABULARY
from rules.games.black_christmas.ready_made import PORTRAITS
from rules.games.black_christmas.scene_setup import Difficulty
from rules.games.black_christmas.sheets import Being, Character, Grinch
from rules.games.black_christmas.table import Table
from rules.sheet import Counter


class BlackChristmas(Game):
    slug = "black-christmas"
    name = "Black Christmas"
    blurb = "Monsters have come for Christmas Eve, and the elves have brought the bad toys. Stunts earn dice."
    night_title = "Game"

    sheets = (Character, Grinch)
    Switches = switches.Switches
    tracks = (Counter("difficulty", "difficulty dice", one="difficulty die", icon="die"),)
    marks = {"fun": "Fun die"}
    panels = (*panels.PANELS, game_over.PANEL)
    Setup = Difficulty
    adventures = (
        ShippedAdventure(
            "Return to Sender",
            "A child's letter has reached the wrong Santa, and at midnight he grants it.",
            Path(__file__).with_name("adventure.zip"),
        ),
    )
    portraits = PORTRAITS
    demo = DEMO
    routes = routes.ROUTES
    vocabulary = VOCABULARY
    never_rolled = Game.never_rolled | {"concept", "notes", "description"}
    counted = Game.counted | {"luck_used"}

    def check_edit(self, table: Table, figure: Figure[Any], edited: Any) -> None:
        workbench.check_edit(figure.sheet, edited)

    def turn_started(self, table: Table, figure: Figure[Any]) -> None:
        if figure.sheet.play.made:
            figure.sheet.play.made = {}
            table.log(f"What {figure.name} made is gone.", figure.sheet_audience)

    def scene_ended(self, table: Table) -> None:
        for figure in table.figures(Being, place=None):
            figure.sheet.play.luck_used, figure.sheet.play.made = 0, {}

    def scene_started(self, table: Table) -> None:
        self.scene_ended(table)  # what was used up or made in downtime stays there

    def night_started(self, table: Table) -> None:
        for figure in table.figures(Being, place=None):
            figure.sheet.play.ticks = []

    def night_ended(self, table: Table) -> None:
        for figure in table.figures(Being, place=None):
            figure.sheet.play.in_the_field = False
        if table.figures(Character):
            table.log(TimeForExperience(line="It is time for experience."))


GAME = BlackChristmas()
