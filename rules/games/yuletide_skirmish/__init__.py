"""Yuletide Skirmish: a module for Wargame Chess, with Bonhommes in place of terrain."""

from rules.changes import Entry
from rules.game import Errand, Game
from rules.games.yuletide_skirmish import api_views, lobby, moves, panels
from rules.games.yuletide_skirmish.demo import DEMO
from rules.games.yuletide_skirmish.sheets import CustomPiece, Team
from rules.rolls import Wait
from rules.table import Table


class YuletideSkirmish(Game):
    slug = "yuletide-skirmish"
    name = "Yuletide Skirmish"
    blurb = "Chess pieces with dice, on a board full of snowmen. Knock one over and it flies at the enemy."
    party_title = "Teams"
    has_scenes = False

    sheets = (Team, CustomPiece)
    demo = DEMO
    panels = panels.PANELS
    views = api_views.VIEWS

    def waiting(self, table: Table) -> list[Wait]:
        return moves.waiting(table)

    def errands(self, table: Table) -> list[Errand]:
        return moves.errands(table)

    def takes_over_undo(self, table: Table, entry: Entry) -> bool:
        return moves.takes_over_undo(table, entry)

    def tidy(self, table: Table) -> None:
        lobby.tidy(table)

    def merge_seats(self, table: Table, gone: str, kept: str) -> None:
        lobby.merge_seats(table, gone, kept)


GAME = YuletideSkirmish()
