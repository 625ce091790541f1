"""Before-and-after values, which undo and void work from. No viewer is ever sent them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rules import paths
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

    def dump(self) -> Json:
        return {key: value for key, value in vars(self).items() if value is not MISSING}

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


def differences(kind: str, id: str, before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[Change]:
    """The smallest changes that lead from one to the other, so that unrelated edits never collide."""
    if before == after:
        return
    if not _comparable(before, after):
        yield Change(kind, id, path, before, after)
        return
    old, new = paths.children(before), paths.children(after)
    # Removals come last to first, so that reversing puts each item back at its own index.
    for index, key in reversed(list(enumerate(old))):
        if key not in new:
            yield Change(kind, id, (*path, key), old[key], index=index)
    for key, value in new.items():
        yield from differences(kind, id, old.get(key, MISSING), value, (*path, key))


def _comparable(before: Any, after: Any) -> bool:
    if isinstance(before, dict) and isinstance(after, dict):
        return True
    if not (paths.has_ids(before) and paths.has_ids(after)):
        return False
    old, new = paths.children(before), paths.children(after)
    return [key for key in old if key in new] == [key for key in new if key in old]
