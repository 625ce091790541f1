"""Putting before-values back: strictly for an undo, as far as they still fit for a void."""

from collections import Counter
from contextlib import suppress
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
DEPENDED_ON = "That cannot be undone while later changes depend on it. Undo those first."

Key = tuple[str, str]


def undo(table: Table, entry: Entry, cause: str = "undone") -> None:
    """Reverse a command whose after-values all still stand."""
    before = _counters(table, [entry])
    for (kind, id), record in undone(table, entry).items():
        table.records.put(kind, id, record)
    _finish(table, [entry], before, cause)


def undone(table: Table, entry: Entry) -> dict[Key, Record | None]:
    """The records as undoing the command would leave them, or a refusal. It changes nothing."""
    drafts: dict[Key, Any] = {}
    for change in reversed(entry.changes):
        key = change.kind, change.id
        draft = drafts[key] if key in drafts else _current(table, change)
        if not _still_stands(change, draft):
            raise Stale(MOVED_ON)
        drafts[key] = _with(draft, change, change.before)
    try:
        records = {(kind, id): _record(table, kind, id, draft) for (kind, id), draft in drafts.items()}
    except ValidationError:
        raise Stale(MOVED_ON) from None
    _check_parents(table, records)
    return records


def _still_stands(change: Change, draft: Any) -> bool:
    kind = KINDS[change.kind]
    if change.path:
        there = paths.get(draft, change.path[:-1]) is not MISSING
        return there and (change.path == (kind.revision_field,) or _value(draft, change) == change.after)
    if MISSING in (draft, change.after):
        return draft is change.after
    # Loading it again brings what an earlier release stored up to today's shape.
    any_revision = {kind.revision_field: None}
    return draft | any_revision == kind.load(change.after).dump() | any_revision


def _check_parents(table: Table, records: dict[Key, Record | None]) -> None:
    """No record may be left without a parent. One that outlasts its figure is tidied up, or waits for it."""
    for record in filter(None, records.values()):
        for key in record.parents():
            if key[0] != Figure.kind and not records.get(key, table.records.get(*key)):
                raise Stale(MOVED_ON)
    if removed := {key for key, record in records.items() if record is None}:
        children = [kind for kind in KINDS.values() if kind.parents is not Record.parents]
        for child in (child for kind in children for child in table.all(kind)):
            if (child.kind, child.id) not in records and removed & {*child.parents()}:
                raise Stale(DEPENDED_ON)


def was_rolled_with(table: Table, entry: Entry) -> bool:
    """Has a roll that still stands used anything that this command changed?"""
    changed = {change.record for change in entry.changes if _reaches_dice(table, change)}
    return bool(changed) and any(changed & {*later.used} for later in table.store.rolls_after(entry.last))


def _reaches_dice(table: Table, change: Change) -> bool:
    """A price that was paid does not: what it bought does."""
    if change.kind != Figure.kind or not change.path:
        return True
    if change.path[:2] == ("sheet", "counters"):
        return any(c.damage and c.key == change.path[-1] for c in table.figure(change.id).sheet.tracks)
    return change.path[0] == "sheet" and not table.game.never_rolled & {*change.path}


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
        elif change.before is MISSING or _value(draft, change) == change.after:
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


def _value(draft: Any, change: Change) -> Any:
    value = paths.get(draft, change.path)
    if not change.start:
        return value
    return value[change.start :] if isinstance(value, list) and len(value) >= change.start else MISSING


def _with(draft: Any, change: Change, value: Any) -> Any:
    value = value if value is MISSING else deepcopy(value)
    if not change.path:
        return value
    if change.start:
        value = paths.get(draft, change.path)[: change.start] + value
    paths.put(draft, change.path, value, change.index)
    return draft


def _record(table: Table, kind: str, id: str, draft: Any) -> Record | None:
    if draft is MISSING:
        return None
    record, now = KINDS[kind].load(draft), table.records.get(kind, id)
    if isinstance(record, Figure) and record.seat not in [seat.id for seat in table.seats()]:
        record.seat = None
    if (field := record.revision_field) and now:
        setattr(record, field, getattr(now, field) + 1)
    return record


def _keep(table: Table, kind: str, id: str, draft: Any) -> None:
    """Put the draft in the record's place, if it is valid."""
    with suppress(ValidationError):
        table.records.put(kind, id, _record(table, kind, id, draft))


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
