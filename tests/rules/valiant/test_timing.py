"""Conditions that are picked late, the limits of a turn, and taking a narration back."""

import pytest

from rules.errors import Illegal
from tests.rules.cast import GM, PLAYER
from tests.rules.valiant.team import Comic, by, hurt, lines, of, power, sides


@pytest.fixture
def fight():
    fight = Comic()
    fight.ace = fight.hero(powers=[power(reconstitution=True)], counters=hurt(armor=8))
    fight.vex = fight.villain()
    fight.send(GM, "turns.start")
    return fight


@pytest.mark.parametrize("choice", ["stunned", "debilitate"])
def test_v12_a_condition_picked_after_ending_the_turn_lasts_one_turn(fight, choice):
    fight.crush(fight.ace, fight.vex)
    fight.send(PLAYER, "turns.next")
    fight.answer(PLAYER, choice)
    assert len(fight.conditions(fight.vex)) == 1
    fight.next_turn()
    assert fight.conditions(fight.vex) == []


@pytest.mark.parametrize(
    ("choice", "values"), [("stunned", {}), ("defensive", {}), ("maneuver", {"how": "up"})]
)
def test_v12_a_condition_picked_after_its_time_has_run_out(fight, choice, values):
    fight.crush(fight.ace, fight.vex)
    fight.next_turn()
    fight.next_turn()
    assert "has run out already" in lines(fight.answer(PLAYER, choice, **values))
    assert fight.conditions(fight.ace) + fight.conditions(fight.vex) == []


def test_v12_a_hit_in_the_targets_own_turn_lasts_through_its_next_however_late_it_is_picked(fight):
    fight.next_turn()
    fight.crush(fight.ace, fight.vex)
    fight.next_turn()
    fight.answer(PLAYER, "stunned")
    fight.next_turn()
    assert fight.conditions(fight.vex) == ["Stunned"]
    fight.next_turn()
    assert fight.conditions(fight.vex) == []


def test_v12_a_situational_condition_can_be_withdrawn_for_another(fight):
    fight.crush(fight.ace, fight.vex, "situational", text="Frozen solid")
    fight.answer(PLAYER, "withdraw")
    fight.answer(PLAYER, "stunned")
    assert fight.conditions(fight.vex) == ["Stunned"]


def test_v18_reconstitution_works_once_a_turn(fight):
    fight.do(PLAYER, "reconstitute", [1], actor=fight.ace, power="p")
    with pytest.raises(Illegal, match="this turn already"):
        fight.do(PLAYER, "reconstitute", [1], actor=fight.ace, power="p")
    fight.next_turn()
    fight.next_turn()
    fight.do(PLAYER, "reconstitute", [1], actor=fight.ace, power="p")
    assert fight.pips(fight.ace) == (4, 10)


def test_v16_a_withdrawn_narration_does_not_use_up_the_revive(fight):
    fight.do(PLAYER, "revive", actor=fight.ace, narration="I think of hme")
    fight.answer(PLAYER, "withdraw")
    assert fight.rolls == []
    fight.do(PLAYER, "revive", [3], actor=fight.ace)
    assert fight.pips(fight.ace) == (5, 10)


@pytest.mark.parametrize(("picked", "rolled"), [({"power": "p"}, 4), ({"weapon": "w"}, 10), ({}, 8)])
def test_a_power_guides_only_a_weapon(fight, picked, rolled):
    kit = fight.hero(powers=[power(4), power(10, id="aim")], weapons=[{"id": "w"}])
    [event] = of(fight.attack(kit, fight.vex, by(0), guide="aim", **picked), "roll")
    assert sides(event.actor) == [8, rolled]


def test_the_knocked_out_get_no_turn_from_the_start_of_the_order():
    comic = Comic()
    comic.hero(counters=hurt(10, 10))
    comic.villain()
    assert "it is Vex's turn" in lines(comic.send(GM, "turns.start"))
