"""What a design says: the sections of a sheet, the fields in them, and how rolls are judged."""

from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.dice import StepDie
from rules.games.any_game import mentions
from rules.model import Item, Line, Model, Short
from rules.sheet import MAX_COUNT
from rules.words import folded

MAX_SECTIONS = 20
MAX_FIELDS = 100
MAX_OUTCOMES = 8
MAX_NOTATION = 200
LAST = 9999  # a position after every other

Kind = Literal["text", "notes", "number", "die", "tick", "counter", "track", "list", "roll"]
KINDS: dict[Kind, str] = {
    "text": "Text",
    "notes": "Long text",
    "number": "Number",
    "die": "Step die",
    "tick": "Tick",
    "counter": "Counter",
    "track": "Track",
    "list": "List",
    "roll": "Roll button",
}
GAUGES = ("counter", "track")  # play moves these, and the log accounts for them
ROLLABLE = ("roll", "number", "die")
Side = Literal["character", "foe"]
Tone = Literal["bad", "mixed", "good"]
Number = Annotated[int, Field(ge=-MAX_COUNT, le=MAX_COUNT)]
Notation = Annotated[str, Field(max_length=MAX_NOTATION, title="the dice")]


class Ordered(Item):
    """Positions are kept at 2, 4, 6 and so on, so one edit to an odd number moves it between two others."""

    name: Short = ""
    position: Number = LAST


class Section(Ordered):
    on: Literal["both", Side] = "both"


class SheetField(Ordered):
    kind: Kind = "text"
    section: Short = ""
    hint: Line = ""
    start: Number = 0  # of a number or a counter
    size: Annotated[int, Field(ge=1, le=MAX_COUNT)] = 6  # of a track, until a sheet has its own
    die: StepDie = 6
    shown: Literal["sheet", "token", "public"] = "sheet"  # public: on the token of a hidden sheet too
    empties: bool = False  # a track that starts full
    knocks_out: bool = False  # when this track runs out, or this tick is ticked
    notation: Notation = ""
    judged: bool = True  # its roll gets one of the design's outcomes
    known_as: Short = ""  # the name by which the design's rolls mention it

    @property
    def label(self) -> str:
        return self.name.strip() or f"Unnamed {KINDS[self.kind].lower()}"

    @property
    def rolls(self) -> bool:
        return self.kind in ROLLABLE and bool(self.notation.strip())


class Outcome(Item):
    name: Short = ""
    least: Number = 0
    tone: Tone = "good"


class Layout(Model):
    """A design apart from the shelf. Each sheet holds a copy, so that it opens anywhere."""

    name: Short = ""
    sections: Annotated[list[Section], Field(max_length=MAX_SECTIONS)] = []
    fields: Annotated[list[SheetField], Field(max_length=MAX_FIELDS)] = []
    outcomes: Annotated[list[Outcome], Field(max_length=MAX_OUTCOMES)] = []
    initiative: Notation = ""

    @model_validator(mode="after")
    def _put_in_order(self) -> Self:
        _renumber(self.sections)
        _renumber(self.fields)
        self._follow_renames()
        return self

    def _follow_renames(self) -> None:
        if all(field.name == field.known_as for field in self.fields):
            return
        settled = _with_settled_names(self.fields)
        names = {field.known_as: field.known_as for field in self.fields}
        names |= {field.known_as: field.name.strip() for field in settled}
        for field in self.fields:
            field.notation = follow(field.notation, names)
        self.initiative = follow(self.initiative, names)
        for field in settled:
            field.known_as = field.name

    def grouped(self, side: Side | None = None) -> list[tuple[Section | None, list[SheetField]]]:
        """The sections of that side's sheets, with their fields. Those that are in none come first."""
        groups: dict[str, list[SheetField]] = {section.id: [] for section in self.sections}
        loose: list[SheetField] = []
        for field in self.fields:
            groups.get(field.section, loose).append(field)
        sections = [s for s in self.sections if side is None or s.on in ("both", side)]
        return [*([(None, loose)] if loose else []), *((s, groups[s.id]) for s in sections)]

    def fields_of(self, side: Side) -> list[SheetField]:
        return [field for _, fields in self.grouped(side) for field in fields]

    def ladder(self) -> list[tuple[str, Outcome]]:
        """The outcomes from worst to best, each with the totals that give it. The worst has no floor."""
        steps = sorted(self.outcomes, key=lambda outcome: outcome.least)
        floors = [None, *(outcome.least for outcome in steps[1:])]
        ceilings = [*(outcome.least - 1 for outcome in steps[1:]), None]
        return [(_span(low, high), step) for low, high, step in zip(floors, ceilings, steps, strict=False)]

    def outcome_of(self, total: int) -> Outcome | None:
        steps = [outcome for _, outcome in self.ladder()]
        return next((step for step in reversed(steps) if total >= step.least), steps[0] if steps else None)


def follow(notation: str, names: dict[str, str]) -> str:
    """With its fields' new names, if there is room for them."""
    renamed = mentions.renamed(notation, names)
    return renamed if len(renamed) <= MAX_NOTATION else notation


def _with_settled_names(fields: list[SheetField]) -> list[SheetField]:
    """A name that is empty or taken may be only half typed. Meanwhile its field holds on to its old one."""
    uses = Counter(folded(field.name) for field in fields)
    settled = {folded(f.name): f for f in fields if folded(f.name) and uses[folded(f.name)] == 1}
    waiting = [field for field in fields if folded(field.name) not in settled]
    for field in waiting:
        if blocked := settled.pop(folded(field.known_as), None):
            waiting.append(blocked)
    return list(settled.values())


def _renumber(items: list[Section] | list[SheetField]) -> None:
    items.sort(key=lambda item: item.position)
    for index, item in enumerate(items, 1):
        item.position = 2 * index


def _span(low: int | None, high: int | None) -> str:
    if low is None:
        return "any total" if high is None else f"{high} or less"
    if high is None:
        return f"{low} or more"
    return f"{low} to {high}" if high > low else str(low)
