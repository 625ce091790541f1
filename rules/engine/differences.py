"""Comparing two versions of a record."""

from collections.abc import Iterator
from typing import Any

from rules import paths
from rules.changes import Change
from rules.paths import MISSING

LONG_LIST = 8  # else a list that grows, such as of fog strokes, would be stored whole for each item


def differences(kind: str, id: str, before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[Change]:
    """The smallest changes that lead from one to the other, so that unrelated edits never collide."""
    if before == after:
        return
    if not _comparable(before, after):
        if (start := _shared_start(before, after)) >= LONG_LIST:
            yield Change(kind, id, path, before[start:], after[start:], start=start)
        else:
            yield Change(kind, id, path, before, after)
        return
    old, new = paths.children(before), paths.children(after)
    # Removals come last to first, so that reversing puts each item back at its own index.
    for index, key in reversed(list(enumerate(old))):
        if key not in new:
            yield Change(kind, id, (*path, key), old[key], index=index)
    for key, value in new.items():
        yield from differences(kind, id, old.get(key, MISSING), value, (*path, key))


def _shared_start(before: Any, after: Any) -> int:
    if not (isinstance(before, list) and isinstance(after, list)) or paths.has_ids(before):
        return 0
    differing = (n for n, (old, new) in enumerate(zip(before, after, strict=False)) if old != new)
    return next(differing, min(len(before), len(after)))


def _comparable(before: Any, after: Any) -> bool:
    if isinstance(before, dict) and isinstance(after, dict):
        return True
    if not (paths.has_ids(before) and paths.has_ids(after)):
        return False
    old, new = paths.children(before), paths.children(after)
    return [key for key in old if key in new] == [key for key in new if key in old]
