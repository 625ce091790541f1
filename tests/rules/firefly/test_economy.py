"""Seeded random play: the log accounts for every Plot Point, and a void returns what a roll cost."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from rules import rolls
from rules.dice import RandomDice
from rules.errors import Refusal
from rules.games.firefly import firing
from rules.games.firefly.action import Action
from rules.games.firefly.cards import Card
from tests.rules.cast import GM, OTHER, PLAYER
from tests.rules.firefly.crew import Job
from tests.rules.mishaps import Mishaps


class Chaos(Job):
    def __init__(self, seed):
        super().__init__()
        self.random, self.dice = random.Random(seed), RandomDice(seed)
        self.hands = [
            self.create(PLAYER, "crew", ready_made="mechanic"),
            self.create(OTHER, "crew", ready_made="captain"),
        ]
        self.ship = self.create(GM, "ship", ready_made="freighter")
        for idle in (self.wren, self.otto):
            self.give(idle, 0)
            self.send(GM, "sheet.remove", figure=idle)
        self.do(GM, "end_act")
        self.send(GM, "scene.start")

    def some(self, *keys):
        return [key for key in keys if self.random.random() < 0.5]

    def values(self, asks):
        return {a.name: self.random.choice(a.options).value if a.options else "Trouble" for a in asks}

    def action(self):
        """One action, with random answers until it has nothing left to offer or the table moves on."""
        pick, crew = self.random.choice, self.random.choice(self.hands)
        sides = pick([{"actor": crew}, {"actor": "gm", "defender": crew}])
        self.stakes(
            self.dice,
            ["difficulty:4", "die:6", *self.some("die:4", "die:8")],
            high_stakes=pick([True, False]),
            **sides,
        )
        id = self.rolls[-1].id
        picks = [pick(["attribute:Mental", f"{self.ship}:attribute:Hull"]), "skill:Fly"]
        picks += self.some(pick(["distinction:d1", "distinction:d1:d4"]), "signature:a1")
        for turn in range(12):
            table = self.table
            if not (roll := table.find(Action, id)):
                break
            # The veto outlasts every other offer, and would take nearly every roll back.
            passed = ("pool", "call") if self.random.random() < 0.2 else ("pool", "call", "veto")
            open_now = [c for c in rolls.open_choices(table, roll) if not c.id.startswith(passed)]
            with suppress(Refusal):
                if turn == 1:
                    self.roll(self.dice, picks, crew, action=id)
                elif open_now:
                    choice = pick(open_now)
                    answer = {"roll": id, "choice": choice.id, "values": self.values(choice.asks)}
                    self.send(choice.seat or GM, "roll.answer", self.dice, **answer)
        return id

    def interlude(self):
        crew = self.random.choice(self.hands)
        table, seat = self.table, self.table.figure(crew).seat
        fired = self.random.choice(firing.within_reach(table, table.figure(crew)))
        moves = [
            lambda: self.do(
                seat, "trigger", figure=crew, trigger=fired.key, values=self.values(fired.asks())
            ),
            lambda: self.do(seat, "asset", figure=crew, name="Rope"),
            lambda: self.send(GM, "counter.set", figure=crew, counter="pp", change=2),
            lambda: self.do(GM, "hero_die", figure=crew, die=6),
            lambda: self.send(seat, "undo"),
            lambda: self.send(GM, "scene.start", self.dice),
            lambda: self.do(GM, "end_episode", self.dice),
        ]
        for move in self.random.sample(moves, 2):
            with suppress(Refusal):
                move()

    def purses(self):
        return {None: self.bank} | {crew: self.pp(crew) for crew in self.hands}

    def holdings(self):
        plays = [self.sheet(figure).play for figure in (*self.hands, self.ship)]
        return self.purses(), plays, {card.id: card for card in self.table.all(Card)}


@pytest.mark.parametrize("seed", range(6))
def test_every_plot_point_is_in_the_log_none_goes_below_zero_and_a_void_returns_them(seed):
    chaos, voided_points = Chaos(seed), 0
    mishaps = Mishaps(chaos, seed)
    for _ in range(15):
        for _ in range(3):
            mishaps.happen()
            chaos.interlude()
        chaos.send(GM, "scene.start", chaos.dice)
        before = chaos.holdings()
        id = chaos.action()
        if chaos.random.random() < 0.5:
            voided_points += chaos.purses() != before[0]
            chaos.send(GM, "roll.void", roll=id)
            assert chaos.holdings() == before
        accounts = Counter()
        for event in (logged.event for logged in chaos.store.log if logged.event.type == "counter"):
            accounts[event.figure] += event.change
            assert accounts[event.figure] == event.value >= 0
        assert chaos.purses() == {holder: accounts[holder] for holder in chaos.purses()}
    assert voided_points, "no void had a Plot Point to return"
    mishaps.check_all_were_tried()


def test_a_voided_action_that_a_player_started_can_be_rolled_again(job):
    job.roll([])
    id = job.rolls[0].id
    job.pool(GM, "roll", [2, 2, 8, 6], ["difficulty:6", "die:6"])
    job.send(GM, "roll.void", roll=id)
    assert job.heroes() == []
    job.answer(PLAYER, "again")
    assert job.rolls[0].actor.sizes == [8, 6]
