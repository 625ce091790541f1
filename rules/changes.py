"""Before-and-after values, which undo and void work from. No viewer is ever sent them."""

from dataclasses import dataclass, field
from typing import Any

from rules.model import Json
from rules.paths import MISSING
from rules.seats import Audience


@dataclass(frozen=True)
class Change:
    kind: str
    id: str
    path: tuple[str, ...]  # empty for a whole record
    before: Any = MISSING
    after: Any = MISSING
    index: int | None = None  # where a removed item stood in its list
    start: int = 0  # of a long list: how many items it begins with, before and after, which are left out

    @property
    def record(self) -> str:
        return f"{self.kind}:{self.id}"

    def dump(self) -> Json:
        return {
            key: value
            for key, value in vars(self).items()
            if value is not MISSING and (value or key != "start")
        }

    @classmethod
    def load(cls, data: Json) -> "Change":
        return cls(**{**data, "path": tuple(data["path"])})


@dataclass
class Entry:
    """What is remembered of one command, so that it can be taken back."""

    first: int
    last: int
    seat: str
    line: str
    audience: Audience
    changes: list[Change]
    undoable: bool
    roll: str | None = None
    began_with: Json | None = None  # the command itself, if it began that roll
    reversed: bool = False
    used: list[str] = field(default_factory=list)  # "KIND:ID" of each record that its dice came from
    undid: int | None = None  # of an undo: the `first` of the entry that it reversed
