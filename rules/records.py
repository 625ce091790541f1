"""A record is one stored row of a table's state: a seat, a figure, an open roll, a match."""

from typing import Any, ClassVar

from rules.audiences import EVERYONE, Audience
from rules.declarations import Declared
from rules.model import Id, Json, Stored

KINDS: Declared["Record"] = Declared("records")
ONLY = "only"  # the id of a record that a table has just one of


class Record(Stored):
    """Declare with `class Turns(Record, kind="turns")`; a game's kinds start with its slug and a dot."""

    kind: ClassVar[str]
    id: Id = ONLY

    def __init_subclass__(cls, kind: str = "", **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if kind:
            cls.kind = kind
            KINDS.declare(kind, cls)

    @classmethod
    def load(cls, data: Json) -> "Record":
        return cls.model_validate(data)

    @property
    def audience(self) -> Audience:
        """Who may hear that it changed, and see its pictures. An export leaves out what is not for its GM."""
        return EVERYONE

    def picture_keys(self) -> list[str]:
        """The uploaded pictures that it uses."""
        return []


class Bank(Record, kind="bank"):
    """The counters that belong to the table rather than to a figure."""

    counters: dict[str, int] = {}


class HouseRules(Record, kind="house-rules"):
    """The switches that the GM has set; the rest follow the game's defaults."""

    values: Json = {}


class Clock(Record, kind="clock"):
    """Which game night and scene it is, or last was."""

    night: int = 0
    night_open: bool = False
    scene: int = 0
    scene_open: bool = False
    scene_title: str = ""


class Turns(Record, kind="turns"):
    order: list[Id] = []
    current: Id | None = None
    round: int = 0
    count: int = 0  # turns begun at this table, ever: a game can tell one turn from the next by it
