"""Whole matches, seeded."""

import random

import pytest

from rules.games.yuletide_skirmish import opponent
from rules.games.yuletide_skirmish.pieces import STARTER, UPGRADES
from rules.games.yuletide_skirmish.referee import Option, question
from rules.games.yuletide_skirmish.sheets import Team
from tests.benchmarks.selfplay import at_random, play
from tests.rules.yuletide_skirmish.boards import position_of


def any_team(chance):
    pieces = {type: chance.randint(0, min(2, profile.most)) for type, profile in STARTER.items()}
    return Team(pieces=pieces | {"joker": 2}, upgrades={key: chance.random() < 0.7 for key in UPGRADES})


def check(position):
    asked = question(position)
    options = asked.options()
    assert len(options) > (not asked.always_asks), "a player was asked with nothing to choose"
    assert asked.prompt() and all(map(asked.label, options[:9] + options[-9:]))
    # While its throw is being aimed, a slain Bonhomme has not yet been replaced (Y2).
    assert len(set(position.bonhommes)) == 6 - (asked.step.name == "throw")
    assert len(position.occupants()) == len(position.standing())
    assert position.turn <= 10


@pytest.mark.parametrize("seed", range(40))
def test_random_play_always_ends_always_has_an_option_and_keeps_six_bonhommes(seed):
    chance = random.Random(seed)
    players = {"red": at_random, "green": at_random if seed % 2 else opponent.choose}
    position = play(any_team(chance), any_team(chance), players, seed, check)
    assert position.result and len(set(position.bonhommes)) == 6


def test_the_practice_opponent_sees_a_throw_at_the_queen():
    position = position_of("""
        8  . . . q . . . .
        4  . . K * . . . .
    """)
    assert opponent.choose(position, 0) == Option("attack", "c4", "d4")
