"""A command's secrecy does not hang on the order in which it does things."""

from itertools import permutations

import pytest

from rules import counters, rolls
from rules.commands import Command
from rules.engine import Request, run
from rules.features.undo.voiding import Reopened
from rules.seats import EVERYONE, GM_ONLY, Audience
from tests.rules.cast import GM, OTHER, PLAYER, ScriptedDice


def carry_out(play, *steps):
    class Steps(Command):
        type = "steps"

        def run(self, table):
            for step in steps:
                step(table)

    table = play.table
    play.store.save(run(table, table.seat(GM), Request(Steps()), ScriptedDice([])))


@pytest.mark.parametrize("order", list(permutations(range(4))))
def test_a_secret_command_hides_its_events_causes_and_rolls_in_any_order(night, order):
    hero = night.hero()
    steps = [
        lambda table: table.running.keep_secret(GM_ONLY),
        lambda table: table.log("An ambush is laid."),
        lambda table: counters.move(table, table.figure(hero), "damage", 1, "the ambush"),
        lambda table: rolls.begin(table, Reopened(id="r1", title="Ambush", seat=GM, command={})),
    ]
    carry_out(night, *(steps[index] for index in order))
    assert "ambush" in str(night.seen_by(GM))
    assert "ambush" not in str(night.seen_by(PLAYER))
    assert night.seen_by(PLAYER)[-1]["line"] == "Pip: +1 damage, now 1."
    assert night.rolls[0].audience == GM_ONLY


def test_secrecy_only_narrows_and_spares_an_event_with_an_audience_of_its_own(night):
    carry_out(
        night,
        lambda table: table.log("For the GM."),
        lambda table: table.log("For all.", EVERYONE),
        lambda table: table.running.keep_secret(Audience.of(PLAYER, gm=True)),
        lambda table: table.running.keep_secret(Audience.of(OTHER, gm=True)),
        lambda table: table.running.keep_secret(EVERYONE),
    )
    assert [logged.audience for logged in night.store.log[-2:]] == [GM_ONLY, EVERYONE]
