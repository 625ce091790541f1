"""A player cannot take back a purchase, and get its price back, once it has been in a pool."""

from collections.abc import Iterable

from rules.changes import Change, Entry
from rules.errors import Forbidden
from rules.figures import Figure
from rules.games.firefly.cards import Card
from rules.games.firefly.table import Table
from rules.model import Id
from rules.records import Record


class Picked(Record, kind="firefly.picked"):
    """How far the log had got when each card, or a die of each figure's, last went into a pool."""

    at: dict[Id, int] = {}


def note(table: Table, sources: Iterable[str]) -> None:
    picked = table.one(Picked)
    present = {record.id for record in (*table.all(Card), *table.figures())}
    at = picked.at | dict.fromkeys(sources, table.store.last_seq)
    picked.at = {id: seq for id, seq in at.items() if id in present}


def _changes_dice(change: Change) -> bool:
    """A card, a trait that a trigger stepped or doubled, or an Act spent on training."""
    if change.kind == Figure.kind:
        return "shifts" in change.path or change.path[-1:] == ("spent",)
    return change.kind == Card.kind


def check(table: Table, entry: Entry) -> None:
    at = table.one(Picked).at
    used = any(_changes_dice(change) and at.get(change.id, 0) >= entry.last for change in entry.changes)
    if used and not table.sender.is_gm:
        raise Forbidden("Dice have been picked with that since. Ask the GM to undo it.")
