"""A working copy of a table's records: loaded when first asked for, and compared when done."""

from typing import Any, TypeVar, cast

from rules.changes import Change, differences
from rules.model import Json
from rules.paths import MISSING
from rules.records import KINDS, ONLY, Record
from rules.store import Store

R = TypeVar("R", bound=Record)
Key = tuple[str, str]


class State:
    """Change a record in place and it is saved. The store itself is never touched."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._stored: dict[str, dict[str, Json | None]] = {}
        self._whole_kinds: set[str] = set()
        self._live: dict[Key, Record | None] = {}
        self._baseline: dict[Key, Json | None] = {}
        self._changed: set[Key] = set()
        self._lists: dict[type[Record], list[Any]] = {}  # what `all` found, until a record comes or goes

    def all(self, kind: type[R]) -> list[R]:
        """Every record of that class, oldest first."""
        if kind in self._lists:
            return [*self._lists[kind]]
        if kind.kind not in self._whole_kinds:
            self._whole_kinds.add(kind.kind)
            loaded: dict[str, Json | None] = dict(self.store.load(kind.kind))
            self._stored[kind.kind] = loaded | self._stored.get(kind.kind, {})
        records = [self.record(kind.kind, id) for id in self._stored[kind.kind]]
        self._lists[kind] = [record for record in records if isinstance(record, kind)]
        return [*self._lists[kind]]

    def in_hand(self, kind: type[Record]) -> list[str]:
        """The ids of those that have been asked for, and so may differ from what is stored."""
        return [id for of, id in self._live if of == kind.kind]

    def find(self, kind: type[R], id: str | None) -> R | None:
        record = self.record(kind.kind, id) if id else None
        return record if isinstance(record, kind) else None

    def one(self, kind: type[R]) -> R:
        """The table's only record of that class, at its defaults until something changes it."""
        if self.record(kind.kind, ONLY) is None:
            self._baseline[kind.kind, ONLY] = self.add(kind()).dump()
        return cast(R, self._live[kind.kind, ONLY])

    def add(self, record: R) -> R:
        self.replace(record.kind, record.id, record)
        return record

    def remove(self, record: Record) -> None:
        self.replace(record.kind, record.id, None)

    def record(self, kind: str, id: str) -> Record | None:
        if (kind, id) not in self._live:
            stored = self._stored.setdefault(kind, {})
            if id not in stored:
                stored[id] = None if kind in self._whole_kinds else self.store.load_one(kind, id)
            data = self._baseline[kind, id] = stored[id]
            self._live[kind, id] = None if data is None else KINDS[kind].load(data)
        return self._live[kind, id]

    def was(self, kind: str, id: str) -> Record | None:
        """The record as it was before this command."""
        self.record(kind, id)
        data = self._stored[kind][id]
        return KINDS[kind].load(data) if data else None

    def replace(self, kind: str, id: str, record: Record | None) -> None:
        self.record(kind, id)
        self._live[kind, id] = record
        self._lists.clear()

    def checkpoint(self) -> list[Change]:
        """What has changed since the last checkpoint."""
        changes: list[Change] = []
        for (kind, id), record in self._live.items():
            before, after = self._baseline[kind, id], record.dump() if record else None
            if before == after:
                continue
            if after:
                KINDS[kind].load(after)  # what could not be read back must never be saved
            # Reading it again keeps a mere upgrade of the format from counting as a change.
            old: Any = KINDS[kind].load(before).dump() if before else MISSING
            changes += differences(kind, id, old, after or MISSING)
            self._baseline[kind, id] = after
            self._changed.add((kind, id))
        return changes

    def to_save(self) -> dict[Key, Json | None]:
        """Every record that checkpoints found changed; None for a deleted one."""
        return {
            (kind, id): data
            for (kind, id), data in self._baseline.items()
            if (kind, id) in self._changed and (data or self._stored[kind][id])
        }
