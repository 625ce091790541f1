from itertools import product

import pytest

from rules.errors import Malformed
from rules.games.black_christmas import GAME, odds
from rules.games.black_christmas.lineup import judge, left_after_ones
from rules.model import parse
from tests.rules.black_christmas.party import contests, sizes
from tests.rules.cast import GM, PLAYER, examples


def ask(route, request):
    return GAME.routes[route].answer(parse(GAME.routes[route].request, request)).dump()


def test_b1_each_six_adds_a_die_again_and_again(night):
    pip = night.hero(DEX=2)
    [roll] = contests(night.move(PLAYER, "roll", [6, 2, 6, 3], actor=pip, traits=["DEX"]))
    assert [(die.face, die.marks) for die in roll.action.dice] == [
        (6, []),
        (6, ["extra"]),
        (3, ["extra"]),
        (2, []),
    ]


def test_b2_each_one_removes_the_highest_die_left():
    assert left_after_ones([6, 4, 1]) == [4, 1]
    assert left_after_ones([5, 1, 1]) == [1]


def test_b2_a_one_on_an_extra_die_removes_too(night):
    [roll] = contests(night.move(PLAYER, "roll", [6, 4, 1], actor=night.hero(DEX=2), traits=["DEX"]))
    assert [die.face for die in roll.action.dice if "removed" in die.marks] == [6]


def test_b3_five_three_two_two_against_four_four_is_three_successes():
    assert judge([5, 3, 2, 2], [4, 4]).successes == 3


def test_b3_equal_dice_score_for_nobody():
    judged = judge([5, 4, 3], [5, 4, 2])
    assert (judged.wins, judged.losses) == (1, 0)


def test_b4_equal_wins_go_to_the_higher_sum_and_equal_sums_fail():
    assert judge([6, 3, 3], [4, 4, 3]).outcome == "success"
    assert judge([5, 2], [4, 4]).outcome == "failure"
    assert judge([5, 3], [4, 4]).outcome == "failure"


def test_b5_all_ones_is_a_botch():
    assert judge([1, 1], []).outcome == "botch"
    assert judge([5, 1, 1], []).outcome == "success"


def test_b5_the_switch_judges_a_botch_on_what_is_left(night):
    night.send(GM, "switch.set", switch="botch", value="on what is left")
    [roll] = contests(night.move(PLAYER, "roll", [5, 1, 1], actor=night.hero(DEX=3), traits=["DEX"]))
    assert roll.outcome == "botch"
    assert judge([1], [], "on what is left").outcome == "botch"


def test_b6_an_unresisted_action_faces_no_dice_or_those_that_the_gm_sets(night):
    pip = night.hero(MEN=2)
    assert sizes(*contests(night.move(PLAYER, "roll", [2, 2], actor=pip, traits=["MEN"]))) == (2, 0)
    night.send(GM, "counter.set", counter="difficulty", value=2)
    assert sizes(*contests(night.move(PLAYER, "roll", [2, 2, 3, 3], actor=pip, traits=["MEN"]))) == (2, 2)


def test_b6_an_action_with_no_dice_fails(night):
    [roll] = contests(night.move(PLAYER, "roll", actor=night.hero(), traits=["CHA"]))
    assert roll.outcome == "failure"


@pytest.mark.parametrize("example", examples("black-christmas.resolve"))
def test_resolve_matches_the_examples(example):
    assert ask("resolve", example["request"]) == example["response"]


@pytest.mark.parametrize("action", [[7], [0], [6, 6], ["3"], [True], [2.5], 4])
def test_resolve_refuses_faces_that_cannot_be_rolled(action):
    with pytest.raises(Malformed, match="action"):
        ask("resolve", {"action": action, "opposition": []})


@pytest.mark.parametrize("example", examples("black-christmas.odds"))
def test_odds_match_the_examples(example):
    assert ask("odds", example["request"])["success"] == pytest.approx(
        example["response"]["success"], abs=0.005
    )


def every_roll(pool):
    """Each way in which a pool can fall, with its chance; runs of more than four 6s are left out."""
    chains = [([6] * sixes + [last], 6 ** -(sixes + 1)) for sixes in range(5) for last in range(1, 6)]
    rolls = {(): 1.0}
    for _ in range(pool):
        grown = {}
        for (faces, chance), (chain, odds_of_chain) in product(rolls.items(), chains):
            key = tuple(sorted([*faces, *chain]))
            grown[key] = grown.get(key, 0) + chance * odds_of_chain
        rolls = grown
    return rolls.items()


@pytest.mark.parametrize(("action", "opposition"), [(0, 1), (1, 1), (2, 2), (3, 2), (2, 0)])
@pytest.mark.parametrize("botch", ["as rolled", "on what is left"])
def test_odds_agree_with_judging_every_roll(action, opposition, botch):
    exact = sum(
        p * q
        for (ours, p), (theirs, q) in product(every_roll(action), every_roll(opposition))
        if judge(list(ours), list(theirs), botch).outcome == "success"
    )
    assert odds.chance(action, opposition, botch) == pytest.approx(exact, abs=0.003)
