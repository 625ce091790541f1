"""Tables' records as parsed JSON, kept between commands.

Each command gives its campaign's row a new random stamp. Whoever reads that row therefore knows whether
what this process has kept is current, whatever other processes wrote or a transaction rolled back.
Seats and uploads change without commands, and are never kept.
"""

import threading
from dataclasses import dataclass, field

from cachetools import LRUCache

from rules.model import Json

MAX_CHARS = 16_000_000  # of stored JSON, which takes several times that in memory
MAX_SINGLE = 1000

Key = tuple[str, str]  # a record's kind and id


@dataclass
class State:
    """What has been read of a table at one stamp. Threads share it, so its JSON is never changed."""

    stamp: str
    last_seq: int
    kinds: dict[str, dict[str, Json]] = field(default_factory=dict)  # each whole, and oldest first
    single: dict[Key, Json | None] = field(default_factory=dict)  # of the other kinds
    sheet_rows: dict[str, object] = field(default_factory=dict)  # each figure's, with the figures
    chars: int = 1000

    def copy(self, stamp: str, last_seq: int) -> "State":
        single = self.single.copy() if len(self.single) < MAX_SINGLE else {}
        return State(stamp, last_seq, self.kinds.copy(), single, self.sheet_rows, self.chars)

    def after(self, saved: dict[Key, Json | None], stamp: str, last_seq: int) -> "State":
        state = self.copy(stamp, last_seq)
        for kind in {kind for kind, _ in saved} & state.kinds.keys():
            merged = state.kinds[kind] | {id: data for (of, id), data in saved.items() if of == kind}
            state.kinds[kind] = {id: data for id, data in merged.items() if data is not None}
        state.single |= {key: data for key, data in saved.items() if key[0] not in state.kinds}
        return state


_states: LRUCache[str, State] = LRUCache(MAX_CHARS, getsizeof=lambda state: state.chars)
_lock = threading.Lock()


def find(campaign: str, stamp: str, last_seq: int) -> State:
    """An empty one, if nothing is kept for this stamp."""
    with _lock:
        kept = _states.get(campaign)
    return kept if kept and (kept.stamp, kept.last_seq) == (stamp, last_seq) else State(stamp, last_seq)


def keep(campaign: str, state: State, newest: bool = False) -> None:
    """A reader's state gives way to a later one; a writer's is the `newest`. It must have a stamp."""
    with _lock:
        kept = _states.get(campaign)
        if state.chars > MAX_CHARS // 4:
            _states.pop(campaign, None)
        elif state.stamp and (newest or kept is None or kept.last_seq <= state.last_seq):
            _states[campaign] = state
