"""What a table reads from. `rules.engine` and `campaigns` hold the classes behind these."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol, TypeVar

from rules.changes import Change, Entry
from rules.events import Logged
from rules.model import Json
from rules.records import Record

R = TypeVar("R", bound=Record)

RECENT = 20


@dataclass(frozen=True)
class PastEvent:
    seq: int
    at: datetime
    data: Json


class Records(Protocol):
    """A working copy of a table's records. One that is changed in place is saved with the command."""

    def all(self, kind: type[R]) -> list[R]: ...

    def get(self, kind: str, id: str) -> Record | None: ...

    def one(self, kind: type[R]) -> R: ...

    def put(self, kind: str, id: str, record: Record | None) -> None:
        """Add, replace or (with None) remove."""

    def was(self, kind: str, id: str) -> Record | None:
        """The record as it was before this command."""

    def as_json(self, kind: str) -> list[Json]:
        """Every record of that kind as it stood at the last checkpoint, without parsing any."""

    def checkpoint(self) -> list[Change]:
        """What has changed since the last checkpoint."""

    def to_save(self) -> dict[tuple[str, str], Json | None]:
        """Every record that checkpoints found changed, by kind and id; None for a deleted one."""


class Store(Protocol):
    """A table's saved past. The rules only read it; whoever runs a command saves the outcome."""

    @property
    def last_seq(self) -> int: ...

    def working_copy(self) -> Records: ...

    def event(self, seq: int) -> Logged | None:
        """A copy of it, whoever may see it."""

    def entry(self, seq: int) -> Entry | None:
        """The command that wrote this event."""

    def standing_entries(self, seat: str, undos: bool = False) -> list[Entry]:
        """The seat's last `RECENT` commands that changed something or rolled, newest first; or its undos."""

    def rolls_after(self, seq: int) -> Iterator[Entry]:
        """The commands since that event that belong to a roll and still stand, oldest first."""

    def entries_of(self, roll: str) -> list[Entry]:
        """The commands that belong to a roll, oldest first."""

    def recent_events(self, type: str, days: int) -> list[PastEvent]:
        """Those of one type, newest first, whoever may see them."""
