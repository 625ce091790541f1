"""A test table that holds its game's shipped adventure."""

from campaigns.adventures.files import read_shipped
from rules import engine
from rules.commands import Command
from rules.features.preparing.adventures import AddAdventure
from tests.rules.cast import GM, Play, ScriptedDice


class Evening(Play):
    def __init__(self, slug):
        super().__init__(slug)
        self.shipped = read_shipped(self.game.adventures[0].file)
        keys = {key: key for key in self.shipped.uploads}
        self.as_gm(AddAdventure(title=self.shipped.title, contents=self.shipped.records, uploads=keys))

    def as_gm(self, command, /, **fields):
        """A demo's `send`."""
        if not isinstance(command, Command):
            return self.send(GM, command, **fields)
        table = self.table
        outcome = engine.run(table, table.seat(GM), engine.Request(command), ScriptedDice([]))
        self.store.save(outcome)
        return [logged.event for logged in outcome.events]
