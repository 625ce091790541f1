"""A table with no server, and the standing cast: the GM, a player, another player and a spectator."""

import json
from collections import deque
from copy import deepcopy
from pathlib import Path

from rules import engine, rolls
from rules.engine.registry import find_game
from rules.engine.store import MemoryStore
from rules.features.seats import SitDown
from rules.records import KINDS, ONLY
from rules.rolls import Roll
from rules.seats import Seat
from rules.table import Table

GM, PLAYER, OTHER, SPECTATOR = "s-gm", "s-player", "s-other", "s-spectator"


def examples(name):
    lines = (Path(__file__).parent / "examples" / f"{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


class ScriptedDice:
    def __init__(self, faces):
        self.left = deque(faces)

    def roll(self, sides):
        assert self.left, f"the script has no face left for a d{sides}"
        face = self.left.popleft()
        assert 1 <= face <= sides, f"the script gives {face} to a d{sides}"
        return face


class Play:
    def __init__(self, slug):
        self.game = find_game(slug)
        self.store = MemoryStore()
        for seat in (
            Seat(id=GM, name="Gale", role="gm", founder=True),
            Seat(id=PLAYER, name="Pat"),
            Seat(id=OTHER, name="Olive"),
            Seat(id=SPECTATOR, name="Sam", role="spectator"),
        ):
            self.store.save(engine.run(self.table, seat, engine.Request(SitDown()), ScriptedDice([])))

    @property
    def table(self):
        """A fresh look at the table. Changing it saves nothing."""
        return Table(self.game, self.store)

    def send(self, sender, type, /, dice=(), **fields):
        """Run a command and return its events. `dice` is every face that it must roll, or a Dice."""
        script = dice if hasattr(dice, "roll") else ScriptedDice(dice)
        table = self.table
        seat = table.seat(sender)
        outcome = engine.run(table, seat, engine.read(self.game, seat, {"type": type, **fields}), script)
        assert not getattr(script, "left", None), f"faces left unrolled: {list(script.left)}"
        self.store.save(outcome)
        return [logged.event for logged in outcome.events]

    def create(self, sender, kind, place="table", ready_made=None, **sheet):
        """Add a sheet for that seat, counters and all, and return its figure's id."""
        source = {"ready_made": ready_made} if ready_made else {"sheet": sheet}
        figure = self.send(GM, "sheet.create", kind=kind, place=place, **source)[0].figures[0]
        if sender != GM and self.sheet(figure).keeper == "player":
            self.send(GM, "sheet.hand", figure=figure, seat=sender)
        return figure

    def sheet(self, figure):
        return self.table.figure(figure).sheet

    def counter(self, figure, key):
        return self.sheet(figure).counters[key]

    @property
    def rolls(self):
        return self.table.all(Roll)

    def choices(self, seat=...):
        """The ids of the newest open roll's choices: all, or one seat's (None: the GM's)."""
        table = self.table
        choices = rolls.open_choices(table, table.all(Roll)[-1])
        return [choice.id for choice in choices if seat in (..., choice.seat)]

    def answer(self, sender, choice, /, dice=(), **values):
        """Answer the newest open roll."""
        return self.send(sender, "roll.answer", dice, roll=self.rolls[-1].id, choice=choice, values=values)

    def seen_by(self, seat):
        viewer = self.table.seat(seat).viewer
        return [logged.as_json() for logged in self.store.log if logged.audience.admits(viewer)]

    def snapshot(self):
        """The state, leaving out records that are still at their defaults."""
        return {
            (kind, id): deepcopy(data)
            for kind, records in self.store.records.items()
            for id, data in records.items()
            if id != ONLY or data != KINDS[kind]().dump()
        }
