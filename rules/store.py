"""Where a table's records come from. The rules only ever read a store; the caller saves the outcome."""

import json
from dataclasses import dataclass, field
from typing import Protocol

from rules.changes import Entry
from rules.events import Logged
from rules.model import Json


@dataclass
class Outcome:
    """All that one command did."""

    events: list[Logged]
    saved: dict[tuple[str, str], Json | None]  # by kind and id; None deletes
    entries: list[Entry]
    reversed: list[Entry]


class Store(Protocol):
    @property
    def last_seq(self) -> int: ...

    def load(self, kind: str) -> dict[str, Json]:
        """Every record of that kind by id, oldest first."""

    def load_one(self, kind: str, id: str) -> Json | None: ...

    def figures_holding(self, text: str) -> list[str]:
        """The ids of the figures whose sheet, as JSON, holds this text, oldest first."""

    def entry(self, seq: int) -> Entry | None:
        """The command that wrote this event."""

    def last_entry(self, seat: str) -> Entry | None:
        """The seat's newest command that changed something or rolled, and still stands."""

    def entries_of(self, roll: str) -> list[Entry]:
        """The commands that belong to a roll, oldest first."""


@dataclass
class MemoryStore:
    """A table with no database: for tests, self-play and looking ahead."""

    records: dict[str, dict[str, Json]] = field(default_factory=dict)
    log: list[Logged] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)

    @property
    def last_seq(self) -> int:
        return len(self.log)

    def load(self, kind: str) -> dict[str, Json]:
        return dict(self.records.get(kind, {}))

    def load_one(self, kind: str, id: str) -> Json | None:
        return self.records.get(kind, {}).get(id)

    def figures_holding(self, text: str) -> list[str]:
        return [id for id, data in self.load("figure").items() if text in json.dumps(data["sheet"])]

    def entry(self, seq: int) -> Entry | None:
        return next((entry for entry in self.entries if entry.first <= seq <= entry.last), None)

    def last_entry(self, seat: str) -> Entry | None:
        return next((e for e in reversed(self.entries) if e.seat == seat and not e.reversed), None)

    def entries_of(self, roll: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.roll == roll]

    def save(self, outcome: Outcome) -> None:
        for (kind, id), data in outcome.saved.items():
            if data is None:
                del self.records[kind][id]
            else:
                self.records.setdefault(kind, {})[id] = data
        self.log += outcome.events
        self.entries += outcome.entries
        for entry in outcome.reversed:
            entry.reversed = True
