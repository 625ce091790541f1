"""Taking a roll back, and offering its pool again."""

from rules import engine
from rules.choices import Choice
from rules.commands import COMMANDS, GM, Command
from rules.engine import reversal
from rules.errors import Forbidden, Stale, Unknown
from rules.events import Notice
from rules.features.undo.events import Voided
from rules.model import Id, Json, parse
from rules.panels import Look
from rules.rolls import Roll
from rules.seats import EVERYONE, Audience
from rules.table import Table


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
        # The card is gone for good: the new roll cannot be undone, and its void does not bring this back.
        self._close(table)
        table.records.checkpoint()
        table.running.start_step()
        table.running.note_dice()
        table.running.reopen_as(self.command)
        fields = {key: value for key, value in self.command.items() if key != "type"}
        command = COMMANDS[self.command["type"]]
        if table.sender.role not in command.who:
            raise Forbidden(f"Only the {table.game.gm_title} may roll that.")
        again = parse(command, fields)
        engine.check(table, again)
        again.run(table)
