"""Undoing a command, and redoing it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules import engine
from rules.changes import Entry
from rules.commands import PLAYERS, Command
from rules.engine import reversal
from rules.errors import Forbidden, Illegal, Refusal, Stale
from rules.features.undo.events import Redone, Undone
from rules.records import Clock
from rules.seats import Seat
from rules.table import Table

Seq = Annotated[int, Field(ge=1, lt=2**31)]


class Undo(Command, name="undo", who=PLAYERS):
    """Reverse the command that wrote event `seq`, or else your own last one that still can be."""

    undoable = False

    seq: Seq | None = None

    def run(self, table: Table) -> None:
        entry = table.store.entry(self.seq) if self.seq else next_undo(table, table.sender).entry
        if entry is None or entry.undid or not entry.audience.admits(table.sender.viewer):
            raise Illegal("There is nothing to undo.")
        _undo(table, entry)


class Redo(Command, name="redo", who=PLAYERS):
    """Take back the undo that wrote event `seq`, or else your own last one that still can be."""

    undoable = False

    seq: Seq | None = None

    def run(self, table: Table) -> None:
        entry = table.store.entry(self.seq) if self.seq else next_redo(table, table.sender).entry
        if entry is None or not entry.undid or not entry.audience.admits(table.sender.viewer):
            raise Illegal("There is nothing to redo.")
        _redo(table, entry)


def _undo(table: Table, entry: Entry) -> None:
    gm = table.game.gm_title
    table.act_for(entry.seat, f"Only {table.seat_name(entry.seat)} or the {gm} may undo that.")
    if entry.reversed:
        raise Stale("That has been taken back already.")
    if entry.roll and not table.sender.is_gm:
        raise Forbidden(f"That belongs to a roll. Ask the {gm} to void it.")
    if not entry.undoable:
        raise Illegal("Dice that were rolled stay rolled. Void the roll instead.")
    if table.game.takes_over_undo(table, entry):
        return
    table.running.keep_secret(entry.audience)
    line = f"{table.sender.name} undoes: {entry.line}"
    table.log(Undone(line=line, first=entry.first, last=entry.last, redoable=True))
    reversal.undo(table, entry)
    if not table.sender.is_gm and reversal.was_rolled_with(table, entry):
        raise Forbidden(f"A roll has used that since. Ask the {gm} to undo it.")
    table.running.undid = entry


def _redo(table: Table, undo: Entry) -> None:
    table.act_for(undo.seat, f"Only {table.seat_name(undo.seat)} or the {table.game.gm_title} may redo that.")
    entry = undone_by(table, undo)
    if undo.reversed:
        raise Stale("That has been redone already.")
    # An undone scene's end must not come down again on rolls that were made meanwhile, nor a step of a roll.
    timed = entry.roll or any(change.kind == Clock.kind for change in entry.changes)
    if timed and any(table.store.rolls_after(undo.last)):
        raise Stale("That can no longer be redone, because play has gone on.")
    table.running.keep_secret(entry.audience)
    spans = {"first": entry.first, "last": entry.last, "undo_first": undo.first, "undo_last": undo.last}
    table.log(Redone.model_validate({"line": f"{table.sender.name} redoes: {entry.line}", **spans}))
    try:
        reversal.undo(table, undo, "redone")
    except Stale:
        raise Stale("That can no longer be redone, because what it would change has changed since.") from None
    if not table.sender.is_gm and reversal.was_rolled_with(table, undo):
        raise Forbidden(f"A roll has been made without that since. Ask the {table.game.gm_title} to redo it.")
    table.running.restored.append(entry)


def undone_by(table: Table, undo: Entry) -> Entry:
    entry = table.store.entry(undo.undid or 0)
    assert entry, "an undo's entry outlived the one that it reversed"
    return entry


@dataclass(frozen=True)
class Attempt:
    """What an undo or a redo would take back, and why it would be refused."""

    entry: Entry | None = None
    refusal: Refusal | None = None


def next_undo(table: Table, seat: Seat) -> Attempt:
    return _first_that_fits(table, seat, table.store.standing_entries(seat.id), _undo)


def next_redo(table: Table, seat: Seat) -> Attempt:
    return _first_that_fits(table, seat, table.store.standing_entries(seat.id, undos=True), _redo)


def would_work(table: Table, seat: Seat, entry: Entry) -> bool:
    """Could this seat undo that command now or, if it was an undo, redo it?"""
    return _attempt(table, seat, entry, _redo if entry.undid else _undo).refusal is None


def _first_that_fits(
    table: Table, seat: Seat, entries: list[Entry], act: Callable[[Table, Entry], None]
) -> Attempt:
    """Passes over what has been changed again since. It stops at a roll, which may be what was meant."""
    attempts = []
    for entry in entries:
        if entry.audience.admits(seat.viewer):
            attempts.append(_attempt(table, seat, entry, act))
            if not isinstance(attempts[-1].refusal, Stale):
                return attempts[-1]
    return attempts[0] if attempts else Attempt()


def _attempt(table: Table, seat: Seat, entry: Entry, act: Callable[[Table, Entry], None]) -> Attempt:
    try:
        act(engine.scratch_copy(table, seat), entry)
    except Refusal as refusal:
        return Attempt(entry, refusal)
    return Attempt(entry)
