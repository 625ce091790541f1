"""Answering and settling open rolls."""

from rules import rolls
from rules.commands import GM, PLAYERS, Command, Preview
from rules.model import Id, Json, Line
from rules.repeats import NamesState
from rules.table import Table


class Answer(NamesState, name="roll.answer", who=PLAYERS):
    """Take one of an open roll's choices. A GM may answer for anyone.

    `seen` is how often that choice has been taken on this roll.
    """

    moved_on = "That choice was taken just now. Look at the roll again."

    roll: Id
    choice: Line
    values: Json = {}

    def state(self, table: Table) -> int:
        return rolls.find(table, self.roll).taken.get(self.choice, 0)

    def run(self, table: Table) -> None:
        rolls.answer(table, rolls.find(table, self.roll), self.choice, self.values)

    def preview(self, table: Table) -> Preview:
        choice = rolls.claim(table, rolls.find(table, self.roll), self.choice)
        return choice.preview(choice.read(self.values)) if choice.preview else Preview()


class Settle(Command, name="roll.settle", who=GM):
    """Finish an open roll as it stands, asking nobody. If it holds only offers, they lapse."""

    roll: Id

    def run(self, table: Table) -> None:
        rolls.settle(table, rolls.find(table, self.roll))
