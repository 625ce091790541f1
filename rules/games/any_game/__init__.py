"""A table for any game: the GM designs the sheet, and its buttons roll."""

from typing import Any

from rules.errors import Forbidden
from rules.figures import Figure
from rules.game import Game, View
from rules.games.any_game import in_use, panels, switches
from rules.games.any_game.demo import DEMO
from rules.games.any_game.designs import SheetDesign
from rules.games.any_game.pool import SharedPool
from rules.games.any_game.ready_made import PORTRAITS
from rules.games.any_game.sheets import CustomCharacter, CustomFoe
from rules.games.any_game.switches import Table


class AnyGame(Game):
    slug = "any-game"
    name = "Custom game"
    blurb = "A table for any game. Design its sheet in a form, with tracks and roll buttons of your own."

    sheets = (CustomCharacter, CustomFoe, SheetDesign)
    Switches = switches.Switches
    never_rolled = Game.never_rolled | {"text", "note"}
    panels = panels.PANELS
    portraits = PORTRAITS
    demo = DEMO
    views = {"pool": View(SharedPool, SharedPool.of)}

    def check_edit(self, table: Table, figure: Figure[Any], edited: Any) -> None:
        if isinstance(edited, SheetDesign):
            raise Forbidden(in_use.GMS_ALONE)

    def tidy(self, table: Table) -> None:
        in_use.tidy(table)


GAME = AnyGame()
