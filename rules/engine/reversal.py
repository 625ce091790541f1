"""Putting before-values back: strictly for an undo, as far as they still fit for a void."""

from collections import Counter
from copy import deepcopy
from typing import Any

from pydantic import ValidationError

from rules import counters, paths
from rules.changes import Change, Entry
from rules.errors import Stale
from rules.figures import Figure
from rules.paths import MISSING
from rules.records import KINDS, Bank, Record
from rules.seats import Seat
from rules.table import Table

MOVED_ON = "That can no longer be undone, because what it changed has changed again."


def undo(table: Table, entry: Entry) -> None:
    """Reverse a command whose after-values all still stand."""
    before = _counters(table, [entry])
    drafts: dict[tuple[str, str], Any] = {}
    for change in reversed(entry.changes):
        key = change.kind, change.id
        draft = drafts[key] if key in drafts else _current(table, change)
        gone = change.path and paths.get(draft, change.path[:-1]) is MISSING
        if gone or paths.get(draft, change.path) != change.after:
            raise Stale(MOVED_ON)
        drafts[key] = _with(draft, change, change.before)
    if not all(_keep(table, kind, id, draft) for (kind, id), draft in drafts.items()):
        raise Stale(MOVED_ON)
    _finish(table, [entry], before, "undone")


def void(table: Table, entries: list[Entry]) -> None:
    """Reverse a roll's commands whatever has happened since. Counters move by their net difference."""
    before = _counters(table, entries)
    changes = [change for entry in entries for change in entry.changes if change.kind != Seat.kind]
    net: Counter[Change] = Counter()
    for change in reversed(changes):
        draft = _current(table, change)
        if _is_count(table, change):
            start = 0 if change.before is MISSING else change.before
            net[Change(change.kind, change.id, change.path)] += change.after - start
        elif change.before is MISSING or paths.get(draft, change.path) == change.after:
            _keep(table, change.kind, change.id, _with(draft, change, change.before))
    for change, moved in net.items():
        draft = _current(table, change)
        if isinstance(now := paths.get(draft, change.path), int):
            _keep(table, change.kind, change.id, _with(draft, change, max(0, now - moved)))
    _finish(table, entries, before, "voided")


def _is_count(table: Table, change: Change) -> bool:
    return (
        type(change.after) is int and change.before is not None and bool(table.game.counted & {*change.path})
    )


def _current(table: Table, change: Change) -> Any:
    record = table.records.get(change.kind, change.id)
    return record.dump() if record else MISSING


def _with(draft: Any, change: Change, value: Any) -> Any:
    value = value if value is MISSING else deepcopy(value)
    if not change.path:
        return value
    paths.put(draft, change.path, value, change.index)
    return draft


def _keep(table: Table, kind: str, id: str, draft: Any) -> bool:
    """Put the draft in the record's place, if it is valid."""
    try:
        record: Record | None = None if draft is MISSING else KINDS[kind].load(draft)
    except ValidationError:
        return False
    if isinstance(record, Figure) and record.seat not in [seat.id for seat in table.seats()]:
        record.seat = None
    table.records.put(kind, id, record)
    return True


def _counters(table: Table, entries: list[Entry]) -> dict[tuple[str | None, str], int]:
    """The present value of each counter that these commands could have moved, by figure and key."""
    touched = dict.fromkeys((c.kind, c.id) for entry in entries for c in entry.changes)
    values: dict[tuple[str | None, str], int] = {}
    for kind, id in touched:
        if kind == Bank.kind:
            values |= {(None, c.key): counters.value(table, None, c.key) for c in table.game.tracks}
        elif kind == Figure.kind and (figure := table.find(Figure, id)):
            values |= {(id, key): value for key, value in figure.sheet.counters.items()}
    return values


def _finish(table: Table, entries: list[Entry], before: dict[tuple[str | None, str], int], how: str) -> None:
    table.running.reversed += entries
    for (id, key), value in _counters(table, entries).items():
        if change := value - before.get((id, key), value):
            counters.announce(table, table.find(Figure, id), key, change, how)
