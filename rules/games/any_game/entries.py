"""What was filled in on a sheet."""

from typing import Annotated

from pydantic import Field

from rules.dice import StepDie
from rules.games.any_game.layouts import GAUGES, Kind, Notation, Number, SheetField
from rules.model import Item, Line, Prose, Short
from rules.sheet import MAX_COUNT

MAX_ENTRIES = 300
MAX_ITEMS = 100

# The part of an entry that each kind of field shows.
SLOTS: dict[Kind, str] = {
    "text": "text",
    "notes": "text",
    "number": "number",
    "die": "die",
    "tick": "tick",
    "track": "size",
    "list": "items",
}


class ListItem(Item):
    name: Short = ""
    note: Line = ""
    notation: Notation = ""

    def __str__(self) -> str:
        return ", ".join(filter(None, (self.name, self.note, self.notation)))


class Entry(Item):
    """Its id is its field's. Each kind of field has a slot of its own, so a change of kind loses nothing."""

    name: Short = ""
    text: Prose = ""
    number: Number | None = None
    die: StepDie | None = None
    tick: bool = False
    size: Annotated[int, Field(ge=1, le=MAX_COUNT)] | None = None
    items: Annotated[list[ListItem], Field(max_length=MAX_ITEMS)] = []
    count: Annotated[int, Field(ge=0, le=MAX_COUNT)] | None = None  # of a counter that the layout dropped

    def begin(self, field: SheetField) -> None:
        """Take the field's name, and its starting value if there is none yet."""
        self.name = field.name
        if field.kind == "number" and self.number is None:
            self.number = field.start
        elif field.kind == "die" and self.die is None:
            self.die = field.die
        elif field.kind == "track" and self.size is None:
            self.size = field.size

    def unshown(self, field: SheetField | None) -> list[str]:
        """In words, what it holds that its field (None: it has none any more) does not show."""
        held = {
            "text": self.text,
            "number": "" if self.number is None else str(self.number),
            "die": f"d{self.die}" if self.die else "",
            "tick": "ticked" if self.tick else "",
            "count": "" if self.count is None else f"count {self.count}",
            "size": f"size {self.size}" if self.size else "",
            "items": "; ".join(filter(None, map(str, self.items))),
        }
        shown = SLOTS.get(field.kind) if field else None
        return [words for slot, words in held.items() if words and slot != shown]

    def become(self, old: SheetField, new: SheetField) -> None:
        """Its field changes kind: where the new kind has no value yet, a number carries over."""
        if old.kind == "number" and new.kind in GAUGES and self.number is not None:
            if new.kind == "counter" and self.count is None and self.number >= 0:
                self.count, self.number = self.number, None
            elif new.kind == "track" and self.size is None and self.number > 0:
                self.size, self.number = self.number, None
        elif old.kind == "counter" and new.kind == "number" and self.number is None:
            self.number, self.count = self.count, None
