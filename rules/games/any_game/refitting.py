"""Giving a filled sheet another layout. Nothing that it holds is dropped."""

from itertools import count
from typing import TypeVar

from rules import edits
from rules.errors import Refusal
from rules.games.any_game.entries import Entry
from rules.games.any_game.layouts import GAUGES, Layout, SheetField, follow
from rules.games.any_game.sheets import Filled
from rules.words import folded

S = TypeVar("S", bound=Filled)


def refitted(sheet: S, layout: Layout, revision: bool) -> S:
    """A field gets the entry of its name. In a `revision` of the sheet's own layout, its id comes first."""
    old, fields = {field.id: field for field in sheet.fields}, layout.fields_of(sheet.side)
    left = {entry.id: entry.model_copy(deep=True) for entry in sheet.entries}
    for id, value in sheet.counters.items():
        left[id].count = value
    paired = _paired(
        [field for field in fields if field.kind != "roll"], left, set(old) if revision else set()
    )
    names = {field.name: field.name for field in old.values()}
    counters = {}
    for field, entry in paired:
        if before := old.get(entry.id):
            names[before.name] = field.label
            entry.become(before, field)
        entry.id = field.id
        if field.kind in GAUGES and entry.count is not None:
            counters[field.id], entry.count = entry.count, None
    entries = [entry for _, entry in paired] + _kept(list(left.values()), {field.id for field in fields})
    for item in (item for entry in entries for item in entry.items):
        item.notation = follow(item.notation, names)
    changed = {"layout": layout.dump(), "entries": [entry.dump() for entry in entries], "counters": counters}
    try:
        return edits.checked(type(sheet), sheet.dump() | changed)
    except Refusal as refusal:
        raise type(refusal)(f"{sheet.shown_name} has no room for that design. {refusal.message}") from None


def _paired(
    fields: list[SheetField], left: dict[str, Entry], ids: set[str]
) -> list[tuple[SheetField, Entry]]:
    """Each field that has an entry, with that entry, which is taken out of `left`."""
    found = {field.id: left.pop(field.id) for field in fields if field.id in ids and field.id in left}
    by_name = {folded(entry.name): entry for entry in reversed(left.values())}
    for field in fields:
        if field.id not in found and (entry := by_name.pop(folded(field.name), None)):
            found[field.id] = left.pop(entry.id)
    return [(field, found[field.id]) for field in fields if field.id in found]


def _kept(entries: list[Entry], field_ids: set[str]) -> list[Entry]:
    """Those that hold something, under ids that no field has."""
    taken = field_ids | {entry.id for entry in entries}
    free = (id for n in count(1) if (id := f"kept-{n}") not in taken)
    holding = [entry for entry in entries if entry.unshown(None)]
    for entry in holding:
        if entry.id in field_ids:
            entry.id = next(free)
    return holding
