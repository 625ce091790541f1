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
    # A number that tells its editor's copy from a newer one. Undo raises it, as any other change does.
    revision_field: ClassVar[str] = ""
    # Such records pile up, use no picture, and are not needed to draw the table. An import holds few at once.
    only_for_replays: ClassVar[bool] = False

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

    def parents(self) -> list[tuple[str, str]]:
        """The kind and id of each record that it cannot do without. Undo will not remove those."""
        return []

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

    VERSION = 2

    night: int = 0
    night_open: bool = False
    scene: int = 0
    scene_open: bool = False
    scene_title: str = ""
    waits_for_gm: bool = False  # the GM has ended something, and started nothing since

    @classmethod
    def upgrade(cls, data: Json, version: int) -> Json:
        night_ended = data.get("night") and not data.get("night_open")
        scene_ended = data.get("scene") and not data.get("scene_open")
        return data | {"waits_for_gm": bool(night_ended or scene_ended)}


class Turns(Record, kind="turns"):
    order: list[Id] = []
    current: Id | None = None
    round: int = 0
    count: int = 0  # turns begun at this table, ever: a game can tell one turn from the next by it
