"""A sheet as a file of its own."""

from typing import Literal

from rules import edits
from rules.engine.registry import find_game
from rules.errors import Malformed, Refusal
from rules.game import Game
from rules.model import Json, Short, Stored, parse
from rules.sheet import Sheet


class SheetFile(Stored):
    """`version` is that of this envelope. The sheet inside has its own."""

    format: Literal["tabletop-sheet"] = "tabletop-sheet"
    ruleset: Short
    kind: Short
    sheet: Json = {}

    @classmethod
    def of(cls, game: Game, sheet: Sheet) -> "SheetFile":
        return cls(ruleset=game.slug, kind=sheet.kind, sheet=sheet.dump())

    def open(self) -> tuple[Game, Sheet]:
        game = find_game(self.ruleset, Malformed)
        return game, edits.checked(game.sheet_type(self.kind), self.sheet)


def load(data: Json) -> tuple[Game, Sheet]:
    try:
        return parse(SheetFile, data).open()
    except Refusal as refusal:
        raise type(refusal)(f"This sheet file cannot be opened: {refusal.message}", refusal.field) from None
