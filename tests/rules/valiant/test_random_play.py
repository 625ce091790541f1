"""Whatever is tried, in whatever order, it is done or refused, and the pips stay within their tracks."""

import random
from contextlib import suppress

import pytest

from rules import rolls
from rules.dice import RandomDice
from rules.errors import Refusal
from tests.rules.cast import GM, OTHER, PLAYER
from tests.rules.mishaps import Mishaps

FLOW = ["turns.start", "turns.next", "turns.next", "turns.stop", "scene.end", "undo"]


def any_answer(play, rng):
    roll = rng.choice(play.rolls)
    choice = rng.choice(rolls.open_choices(play.table, roll))
    values = {a.name: rng.choice(a.options).value if a.options else "2" for a in choice.asks}
    return "roll.answer", {"roll": roll.id, "choice": choice.id, "values": values}


def any_command(play, rng, figures):
    actor, target = rng.sample(figures, 2)
    power = rng.choice([None, *(power.id for power in play.sheet(actor).powers)])
    aimed = {"actor": actor, "target": target, "power": power, "overrule": rng.random() < 0.3}
    rolled = [entry.roll for entry in play.store.entries if entry.roll] or ["none"]
    return rng.choice(
        [
            *[("valiant.attack", aimed | {"modifier": rng.choice([0, 8])})] * 4,
            *[(f"valiant.{move}", aimed) for move in ("resisted", "recuperate", "reconstitute")],
            ("valiant.revive", {"actor": actor, "narration": rng.choice(["", "Tape"])}),
            ("valiant.restore", {"figure": actor, "track": "health"}),
            (rng.choice(["roll.void", "roll.settle"]), {"roll": rng.choice(rolled[-5:])}),
            (rng.choice(FLOW), {}),
        ]
    )


@pytest.mark.parametrize("seed", range(2))
def test_random_play_keeps_the_table_whole(play, seed):
    rng, dice, done = random.Random(seed), RandomDice(seed), 0
    figures = [
        play.create(PLAYER, "dossier", ready_made="super"),
        play.create(OTHER, "dossier", ready_made="icon"),
        play.create(GM, "villain", ready_made="bruiser"),
        play.create(GM, "villain", ready_made="mastermind"),
    ]
    mishaps = Mishaps(play, seed)
    for _ in range(400):
        if rng.random() < 0.3:
            mishaps.happen()
        answers = play.rolls and rng.random() < 0.5
        type, fields = any_answer(play, rng) if answers else any_command(play, rng, figures)
        with suppress(Refusal):
            play.send(rng.choice([GM, GM, PLAYER]), type, dice, **fields)
            done += 1
        for sheet in map(play.sheet, figures):
            assert sheet.counters["armor_damage"] <= sheet.armor
            assert sheet.counters["health_damage"] <= sheet.health
    assert done > 80
    mishaps.check_all_were_tried()
