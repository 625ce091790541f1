"""A working copy of a table's records: loaded when first asked for, and compared when done."""

from typing import Any, Protocol, TypeVar, cast

from rules.changes import Change
from rules.engine.differences import differences
from rules.model import Json
from rules.paths import MISSING
from rules.records import KINDS, ONLY, Record

R = TypeVar("R", bound=Record)
Key = tuple[str, str]


class Source(Protocol):
    def load(self, kind: str) -> dict[str, Json]:
        """Every record of that kind by id, oldest first."""

    def load_one(self, kind: str, id: str) -> Json | None: ...


class WorkingCopy:
    """`rules.storage.Records` over a store, which it never changes."""

    def __init__(self, store: Source) -> None:
        self.store = store
        self._stored: dict[str, dict[str, Json | None]] = {}
        self._whole_kinds: set[str] = set()
        self._live: dict[Key, Record | None] = {}
        self._baseline: dict[Key, Json | None] = {}
        self._changed: set[Key] = set()
        self._lists: dict[type[Record], list[Any]] = {}  # what `all` found, until a record comes or goes
        self._json: dict[str, list[Json]] = {}  # what `as_json` found, until a record of the kind changes

    def all(self, kind: type[R]) -> list[R]:
        if kind in self._lists:
            return [*self._lists[kind]]
        records = [self.get(kind.kind, id) for id in self._whole_kind(kind.kind)]
        self._lists[kind] = [record for record in records if isinstance(record, kind)]
        return [*self._lists[kind]]

    def as_json(self, kind: str) -> list[Json]:
        if kind not in self._json:
            found = (self._baseline.get((kind, id), data) for id, data in self._whole_kind(kind).items())
            self._json[kind] = [data for data in found if data]
        return self._json[kind]

    def _whole_kind(self, kind: str) -> dict[str, Json | None]:
        if kind not in self._whole_kinds:
            self._whole_kinds.add(kind)
            loaded: dict[str, Json | None] = dict(self.store.load(kind))
            self._stored[kind] = loaded | self._stored.get(kind, {})
        return self._stored[kind]

    def one(self, kind: type[R]) -> R:
        if self.get(kind.kind, ONLY) is None:
            self.put(kind.kind, ONLY, record := kind())
            self._baseline[kind.kind, ONLY] = record.dump()
        return cast(R, self._live[kind.kind, ONLY])

    def get(self, kind: str, id: str) -> Record | None:
        if (kind, id) not in self._live:
            stored = self._stored.setdefault(kind, {})
            if id not in stored:
                stored[id] = None if kind in self._whole_kinds else self.store.load_one(kind, id)
            data = self._baseline[kind, id] = stored[id]
            self._live[kind, id] = None if data is None else KINDS[kind].load(data)
        return self._live[kind, id]

    def was(self, kind: str, id: str) -> Record | None:
        self.get(kind, id)
        data = self._stored[kind][id]
        return KINDS[kind].load(data) if data else None

    def put(self, kind: str, id: str, record: Record | None) -> None:
        self.get(kind, id)
        self._live[kind, id] = record
        self._lists.clear()

    def checkpoint(self) -> list[Change]:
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
            self._json.pop(kind, None)
        return changes

    def to_save(self) -> dict[Key, Json | None]:
        return {
            (kind, id): data
            for (kind, id), data in self._baseline.items()
            if (kind, id) in self._changed and (data or self._stored[kind][id])
        }
