"""A sheet as a file of its own."""

from typing import Literal

from pydantic import Field

from rules import edits
from rules.engine.registry import find_game
from rules.errors import Malformed, Refusal
from rules.game import Game
from rules.model import Id, Json, Model, Short, Stored, is_none, parse
from rules.sheet import Sheet


class SheetPortrait(Model):
    """A portrait that travels with its sheet. It has one of the two."""

    drawn: Id | None = Field(default=None, exclude_if=is_none, description="One of the game's own, by key.")
    picture: str | None = Field(
        default=None, exclude_if=is_none, description="A PNG, JPEG, WebP or GIF, as a `data:` URL in base64."
    )


class SheetFile(Stored):
    """`version` is that of this envelope. The sheet inside has its own."""

    format: Literal["tabletop-sheet"] = "tabletop-sheet"
    ruleset: Short
    kind: Short
    sheet: Json = {}
    portrait: SheetPortrait | None = Field(default=None, exclude_if=is_none)

    @classmethod
    def of(cls, game: Game, sheet: Sheet, portrait: SheetPortrait | None = None) -> "SheetFile":
        return cls(ruleset=game.slug, kind=sheet.kind, sheet=sheet.dump(), portrait=portrait)

    def open(self) -> tuple[Game, Sheet]:
        game = find_game(self.ruleset, Malformed)
        return game, edits.checked(game.sheet_type(self.kind), self.sheet)


def load(data: Json) -> tuple[Game, Sheet]:
    try:
        return parse(SheetFile, data).open()
    except Refusal as refusal:
        raise type(refusal)(f"This sheet file cannot be opened: {refusal.message}", refusal.field) from None
