"""Events: what the log is made of. An event holds all that its card shows."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from rules.declarations import Declared
from rules.model import Json, Model, Stored, is_empty
from rules.seats import Audience

EVENTS: Declared["Event"] = Declared("events")

# What the log can be filtered by. It shows field edits ("sheet"), work on a map and
# news of the chat box ("edit") only on request.
Topic = Literal["chat", "roll", "change", "sheet", "table", "map", "edit"]
QUIET_TOPICS = ("sheet", "map", "edit")


class Throws(Model):
    """One seat's dice of one size."""

    seat: str | None = Field(description="With null, the GM's side.")
    sides: int = Field(ge=1, le=10**9)
    faces: dict[int, Annotated[int, Field(ge=1, le=10**9)]] = Field(description="How often each came up.")


class Event(Stored):
    """Declare with `class Said(Event, name="chat")`; a game's names start with its slug and a dot."""

    type: ClassVar[str]
    topic: ClassVar[Topic] = "change"
    template: ClassVar[str] = ""  # the card, given `event`; without one the log shows `line`
    offers_undo: ClassVar[bool] = True  # False: the game has a control of its own for that
    in_story: ClassVar[bool] = (
        False  # the story view has it, as it has chat, rolls' cards and all that is big
    )

    line: str  # the event as one sentence, for screen readers, search and exports
    big: bool = False  # worth a place in the night's recap

    # Filled in when the event is logged.
    seat: str = ""
    by: str = ""
    roll: str | None = None
    by_hand: bool = False
    real_dice: bool = False
    undoable: bool = False
    throws: list[Throws] = Field([], exclude_if=is_empty)  # the dice that were rolled for it

    def __init_subclass__(cls, name: str = "", **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if name:
            cls.type = name
            EVENTS.declare(name, cls)


class Note(Event, name="note"):
    """Something changed, and a sentence says it all."""


class Notice(Event, name="notice"):
    """News of the table itself: seats, turns, house rules."""

    topic = "table"


class BehindTheScreen(Event, name="roll.pool"):
    """Where a hidden sheet's dice came from, for those who may read it."""

    topic = "roll"


class Counted(Event, name="counter"):
    """A counter moved. With no `figure` it is one of the table's."""

    figure: str | None
    holder: str
    counter: str
    label: str
    change: int
    value: int
    cause: str


@dataclass
class Logged:
    seq: int
    event: Event
    audience: Audience
    night: int = 0  # 0 between nights

    def as_json(self) -> Json:
        return {"seq": self.seq, "type": self.event.type, **self.event.dump()}
