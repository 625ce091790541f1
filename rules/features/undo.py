"""Undo and void. Both append to the log; history is never edited."""

from typing import Annotated

from pydantic import Field

from rules.changes import Entry
from rules.choices import Choice
from rules.commands import COMMANDS, GM, PLAYERS, Command
from rules.engine import reversal
from rules.errors import Forbidden, Illegal, Stale, Unknown
from rules.events import Event, Notice
from rules.model import Id, Json, parse
from rules.panels import Look
from rules.rolls import Roll
from rules.seats import EVERYONE, Audience
from rules.table import Table


class Undone(Event, name="undo"):
    """The command that wrote events `first` to `last` was reversed."""

    first: int
    last: int


class Voided(Event, name="void"):
    """A roll was taken back, with all that it cost and caused."""

    topic = "roll"

    voided: str


class Undo(Command, name="undo", who=PLAYERS):
    """Reverse the command that wrote event `seq`, or else your own last one."""

    undoable = False

    seq: Annotated[int, Field(ge=1, lt=2**31)] | None = None

    def run(self, table: Table) -> None:
        entry = self._entry(table)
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
        table.log(
            Undone(line=f"{table.sender.name} undoes: {entry.line}", first=entry.first, last=entry.last)
        )
        reversal.undo(table, entry)

    def _entry(self, table: Table) -> Entry:
        entry = table.store.entry(self.seq) if self.seq else table.store.last_entry(table.sender.id)
        if entry is None or not entry.audience.admits(table.sender.viewer):
            raise Illegal("There is nothing to undo.")
        return entry


class Void(Command, name="roll.void", who=GM):
    """Take a roll back in front of everyone, and reopen its pool."""

    undoable = False

    roll: Id

    def run(self, table: Table) -> None:
        entries = table.store.entries_of(self.roll)
        if not entries:
            raise Unknown("There is no such roll to void, or it is from before an import.", "roll")
        standing = [entry for entry in entries if not entry.reversed]
        if not standing:
            raise Stale("That roll has been taken back already.")
        first = entries[0]
        what = first.line if first.audience.public else "a secret roll."
        table.running.overrule()
        table.log(Voided(line=f"{table.sender.name} voids: {what}", voided=self.roll), EVERYONE)
        reversal.void(table, standing)
        if still_open := table.find(Roll, self.roll):
            table.remove(still_open)
        if first.began_with:
            seen_by = list(Audience.of(first.seat, gm=True).members)
            id, title = table.new_id("r"), "A voided roll is open again"
            table.add(
                Reopened(id=id, title=title, seen_by=seen_by, seat=first.seat, command=first.began_with)
            )


class Reopened(Roll, name="reopened"):
    """The pool of a voided roll, which its owner may roll again as it was, change or drop."""

    template = "campaigns/rolls/reopened.html"

    seat: str
    command: Json

    def choices(self, table: Table) -> list[Choice]:
        if self.seat not in [seat.id for seat in table.seats()]:
            return []
        return [
            Choice("again", "Roll it again", self.seat, lambda _: self._again(table), waits=False),
            Choice("drop", "Let it go", self.seat, lambda _: self._drop(table), waits=False),
        ]

    def card(self, look: Look) -> Json:
        return {"command": self.command}

    def _close(self, table: Table) -> None:
        table.remove(self)
        table.running.join_roll(None)

    def _drop(self, table: Table) -> None:
        self._close(table)
        table.log(Notice(line="The voided roll is not rolled again as it was."))

    def _again(self, table: Table) -> None:
        # The card is gone for good: voiding the new roll must not bring this one back as well.
        self._close(table)
        table.records.checkpoint()
        table.running.start_step()
        table.running.reopen_as(self.command)
        fields = {key: value for key, value in self.command.items() if key != "type"}
        command = COMMANDS[self.command["type"]]
        if table.sender.role not in command.who:
            raise Forbidden(f"Only the {table.game.gm_title} may roll that.")
        parse(command, fields).run(table)
