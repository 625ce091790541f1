"""What a command leaves to be saved, and a store that keeps it in memory."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import UTC, datetime

from rules.changes import Entry
from rules.engine.working_copy import WorkingCopy
from rules.events import Logged
from rules.model import Json
from rules.running import CampaignChange
from rules.storage import RECENT, PastEvent


@dataclass
class Outcome:
    """All that one command did."""

    events: list[Logged]
    saved: dict[tuple[str, str], Json | None]  # by kind and id; None deletes
    entries: list[Entry]
    reversed: list[Entry]
    restored: list[Entry]
    campaign_changes: list[CampaignChange]
    rewritten: list[Logged] = field(default_factory=list)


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

    def working_copy(self) -> WorkingCopy:
        return WorkingCopy(self)

    def recent_events(self, type: str, days: int) -> list[PastEvent]:
        """It keeps no times, so every event has just happened."""
        found = [logged for logged in reversed(self.log) if logged.event.type == type]
        return [PastEvent(logged.seq, datetime.now(UTC), logged.event.dump()) for logged in found]

    def event(self, seq: int) -> Logged | None:
        return deepcopy(self.log[seq - 1]) if 1 <= seq <= len(self.log) else None

    def entry(self, seq: int) -> Entry | None:
        return next((entry for entry in self.entries if entry.first <= seq <= entry.last), None)

    def standing_entries(self, seat: str, undos: bool = False) -> list[Entry]:
        own = [e for e in reversed(self.entries) if e.seat == seat and not e.reversed]
        return [entry for entry in own if bool(entry.undid) == undos][:RECENT]

    def rolls_after(self, seq: int) -> Iterator[Entry]:
        return (entry for entry in self.entries if entry.first > seq and entry.roll and not entry.reversed)

    def entries_of(self, roll: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.roll == roll]

    def save(self, outcome: Outcome) -> None:
        for (kind, id), data in outcome.saved.items():
            if data is None:
                del self.records[kind][id]
            else:
                self.records.setdefault(kind, {})[id] = data
        for logged in outcome.rewritten:
            self.log[logged.seq - 1] = logged
        self.log += outcome.events
        self.entries += outcome.entries
        for entry in outcome.reversed:
            entry.reversed = True
        for entry in outcome.restored:
            entry.reversed = False
