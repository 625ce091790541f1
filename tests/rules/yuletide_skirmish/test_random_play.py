"""Seeded random matches at a table, where people also end the night, undo, redo and tap twice."""

import random
from contextlib import suppress

import pytest

from rules.dice import RandomDice
from rules.errors import Refusal
from rules.games.yuletide_skirmish.match import Challenge, Match
from rules.games.yuletide_skirmish.referee import question
from tests.rules.cast import GM, OTHER, PLAYER, Play
from tests.rules.mishaps import Mishaps


def next_command(table, chance):
    if challenges := table.all(Challenge):
        return OTHER, "accept", {"challenge": challenges[0].id, "team": "carollers"}
    match = next((match for match in table.all(Match) if not match.position.result), None)
    if match is None or chance.random() < 0.02:
        return PLAYER, "challenge", {"seat": OTHER, "team": "mummers"}
    if match.asks_back:
        return GM, "answer_take_back", {"match": match.id, "agree": chance.random() < 0.5}
    asked = question(match.position)
    sender = chance.choice([GM, *[match.players[asked.side].seat] * 3])
    return sender, "play", {"match": match.id, "at": match.at, **chance.choice(asked.options())._asdict()}


@pytest.mark.parametrize("seed", range(2))
def test_a_match_stays_whole_through_mishaps(seed):
    play, chance, dice, moves = Play("yuletide-skirmish"), random.Random(seed), RandomDice(seed), 0
    mishaps = Mishaps(play, seed)
    for _ in range(150):
        if chance.random() < 0.6:
            mishaps.happen()
        sender, verb, fields = next_command(play.table, chance)
        with suppress(Refusal):
            play.send(sender, f"yuletide-skirmish.{verb}", dice, **fields)
            moves += 1
        for match in play.table.all(Match):
            assert len(match.position.occupants()) == len(match.position.standing())
            assert match.position.result or question(match.position).options()
    assert moves > 100
    mishaps.check_all_were_tried()
