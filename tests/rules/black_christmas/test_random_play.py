"""Seeded random commands, legal and not."""

import random
from collections import Counter

import pytest

from rules import rolls
from rules.dice import RandomDice
from rules.errors import Refusal
from rules.events import Counted
from rules.games.black_christmas.attributes import ATTRIBUTES
from tests.rules.cast import GM, OTHER, PLAYER, SPECTATOR
from tests.rules.mishaps import Mishaps


def any_command(night, pick):
    table = night.table
    ids = [figure.id for figure in table.figures(place=None)] + ["nobody"]
    figure, other, small = pick(ids), pick(ids), pick([-1, 0, 0, 0, 1, 2, 5])
    move = {"actor": figure, "target": other, "fun": small, "stunt": pick(["", "Wheee"])}
    past_rolls = [entry.roll for entry in night.store.entries if entry.roll] or ["none"]
    open_now = [(r.id, c.id) for r in night.rolls for c in rolls.open_choices(table, r)] or [("none", "luck")]
    roll, choice = pick(open_now)
    game = {
        "attack": move | {"fun_damage": pick([0, 0, 1])},
        "roll": move | {"traits": [pick(ATTRIBUTES)], "against": [pick(ATTRIBUTES)]},
        "race": move,
        "hide": move,
        "make": {"actor": figure, "make": "k0", "shares": {"OFF": small}},
        "expose": {"figure": figure, "strength": small},
        "tinker": {"figure": figure, "shares": {"g0": pick([1, 2, 4]), "g1": pick([1, 3])}, "lose": "g0"},
        "hand_gadget": {"figure": figure, "gadget": "g1", "to": other},
        "tick": {"figure": figure, "reason": pick(["mission", "danger"]), "ticked": pick([True, False])},
        "trade": {"figure": figure},
        "buy": {"figure": figure, "trait": pick(ATTRIBUTES)},
        "out": {"figure": figure, "out": pick([True, False, False])},
    }
    rating = {"path": "attributes.LUK.rating", "value": small, "expected": pick([0, 1])}
    shared = [
        *[("roll.answer", {"roll": roll, "choice": choice})] * 4,
        *[("black-christmas.race", {"actor": figure, "difficulty": 1})] * 2,
        ("roll.settle", {"roll": roll}),
        ("roll.void", {"roll": pick(past_rolls)}),
        ("undo", {"seq": pick(range(1, night.store.last_seq + 1))}),
        (
            "counter.set",
            {"figure": figure, "counter": pick(["fun", "ep", "damage"]), "change": pick([-3, 3])},
        ),
        ("sheet.edit", {"figure": figure, **rating}),
        ("sheet.add_item", {"figure": figure, "path": "gear"}),
        ("sheet.create", {"kind": "grinch", "ready_made": "creepie"}),
        ("sheet.remove", {"figure": pick(ids[3:])}),
        ("sheet.move", {"figure": figure, "place": pick(["table", "table", "offstage"])}),
        ("seat.away", {"seat": PLAYER, "away": pick([True, False])}),
        (pick(["scene.start", "scene.end", "night.end", "turns.start", "turns.next", "turns.stop"]), {}),
    ]
    return pick([(f"black-christmas.{name}", fields) for name, fields in game.items()] + shared)


@pytest.mark.parametrize("seed", range(6))
def test_banks_stay_whole_a_refusal_changes_nothing_and_undo_restores_the_state(night, seed):
    chance, dice, seen = random.Random(seed), RandomDice(seed), Counter()
    night.create(PLAYER, "character", ready_made="elf")
    night.create(OTHER, "character", ready_made="demon")
    night.hero(LUK=3, stance={"ask_me": True, "fun_to_soak": 1})
    night.send(GM, "scene.start")
    mishaps = Mishaps(night, seed)
    for _ in range(350):
        if chance.random() < 0.3:
            mishaps.happen()
        sender = chance.choice([GM, GM, GM, PLAYER, OTHER, SPECTATOR])
        name, fields = any_command(night, chance.choice)
        before, logged, entries = night.snapshot(), night.store.last_seq, len(night.store.entries)
        try:
            events = night.send(sender, name, dice, **fields)
        except Refusal:
            assert (night.snapshot(), night.store.last_seq) == (before, logged)
            seen["refused"] += 1
            continue
        seen["rolled"] += any(event.topic == "roll" for event in events)
        for figure in night.table.figures(place=None):
            moves = [e for e in events if isinstance(e, Counted) and e.figure == figure.id]
            for key, value in figure.sheet.counters.items():
                was = before.get(("figure", figure.id), figure.dump())["sheet"]["counters"][key]
                assert value == was + sum(move.change for move in moves if move.counter == key) >= 0
        made = night.store.entries[entries:]
        if len(made) == 1 and made[0].undoable and made[0].first == logged + 1 and chance.random() < 0.5:
            night.send(GM, "undo", dice, seq=made[0].first)
            assert night.snapshot() == before, name
            seen["undone"] += 1
    assert min(seen["refused"], seen["rolled"], seen["undone"]) >= 5, seen
    mishaps.check_all_were_tried()
