"""The note on the table that the game has ended, and experience is on offer."""

from typing import TypedDict

from rules.games.black_christmas.sheets import Character
from rules.games.black_christmas.table import Look
from rules.panels import Panel
from rules.records import Clock


class GameOverContext(TypedDict):
    ended: int  # the number of the game, or 0 if there is nothing to say


def game_over(look: Look) -> GameOverContext:
    clock = look.table.one(Clock)
    return {"ended": clock.night if not clock.night_open and look.roster(Character) else 0}


PANEL = Panel("game-over", "games/black-christmas/game_over.html", game_over, "stage", order=5)
