"""F6: the GM's veto on the verdict, and what it takes back."""

import pytest

from rules.errors import Forbidden, Stale
from tests.rules.cast import GM, OTHER, PLAYER
from tests.rules.firefly.crew import BOLD, EASY, PLAIN, VETO, sizes

STUBBORN = "distinction:d1"


def veto(job, die=STUBBORN, dice=()):
    return job.answer(GM, "veto-actor", dice, die=die)


def test_a_veto_on_the_verdict_judges_again_against_the_same_stakes(job):
    job.stakes([3, 3])
    job.roll([3, 2, 8], BOLD)
    assert (job.verdict.outcome, job.heroes()) == ("success", [6])
    with pytest.raises(Forbidden):
        job.answer(PLAYER, "veto-actor", die=STUBBORN)
    veto(job)
    assert (job.verdict.outcome, job.verdict.defender.total, job.heroes()) == ("failure", 6, [])


def test_a_veto_that_changes_nothing_leaves_the_verdict_and_its_fallout(job):
    job.stakes([2, 2])
    job.roll([6, 5, 2], BOLD)
    assert "the verdict stands" in veto(job)[-1].line
    assert (len(job.verdicts), job.heroes()) == (1, [6])


def test_the_veto_lasts_until_the_next_action(job):
    job.stakes([3, 3])
    job.roll([3, 2, 8], BOLD)
    first = job.rolls[0].id
    job.roll([], figure=job.otto)
    with pytest.raises(Stale):
        job.send(GM, "roll.answer", roll=first, choice="veto-actor", values={"die": STUBBORN})


def test_the_player_may_spend_after_a_veto_has_cost_them_the_action(job):
    rope = job.deal("asset", "Rope")
    job.stakes([4, 3])
    job.roll([3, 2, 3, 6], [*BOLD, f"card:{rope}"])
    job.answer(PLAYER, "accept")
    veto(job, f"card:{rope}")
    job.answer(PLAYER, "keep-actor")
    assert [verdict.actor.total for verdict in job.verdicts] == [9, 8]


def test_a_vetoed_jinx_takes_its_bargain_with_it_and_the_others_are_on_offer_again(job):
    job.stakes([2, 2])
    job.roll([5, 1, 1], BOLD)
    job.answer(GM, "buy-actor", name="Winded")
    assert (job.cards, job.pp()) == ({"Winded": 8}, 2)
    veto(job)
    assert (job.cards, job.pp()) == ({}, 1)
    job.answer(GM, "buy-actor", name="Winded")
    assert (job.cards, job.pp()) == ({"Winded": 6}, 2)


def test_a_vetoed_jinx_brings_back_whoever_it_took_out(job):
    job.deal(die=12, owner=job.wren)
    job.stakes([2, 2])
    job.roll([4, 3, 1], BOLD)
    job.answer(GM, "worsen-actor")
    assert job.sheet(job.wren).play.taken_out
    veto(job)
    assert (job.sheet(job.wren).play.taken_out, job.cards, job.pp()) == (False, {"Limping": 12}, 1)


def test_the_veto_of_another_die_leaves_a_bargain_alone(job):
    job.stakes([2, 2])
    job.roll([5, 1, 2], BOLD)
    job.answer(GM, "buy-actor", name="Winded")
    veto(job)
    assert (job.cards, job.pp()) == ({"Winded": 6}, 2)


def test_a_helper_whose_die_is_vetoed_shares_no_fallout(job):
    job.stakes([2, 2])
    job.answer(OTHER, f"lend-actor-{job.otto}", skill="Fix")
    job.roll([5, 1, 2])
    job.answer(GM, "buy-actor", name="Singed", owner=job.otto)
    veto(job, f"lent:{job.otto}")
    assert (job.cards, job.pp(job.otto)) == ({}, 1)


def test_a_veto_that_turns_high_stakes_takes_back_what_the_loser_paid(job):
    thug = job.create(GM, "minor", name="Thug", named_dice=[{"id": "a", "die": 6}])
    job.stakes([3, 3], defender=thug, high_stakes=True)
    job.give(job.wren, 0)
    job.roll([3, 2, 5], BOLD)
    job.answer(GM, "stay")
    job.answer(PLAYER, "inflict", name="Dazed")
    assert (job.bank, job.cards) == (1, {"Dazed": 8})
    veto(job)
    assert (job.bank, job.cards, job.sheet(job.wren).play.taken_out) == (2, {}, True)


def test_a_veto_that_fails_a_recovery_brings_the_complication_back_a_step_smaller(job):
    limp = job.deal(die=10, owner=job.wren)
    job.stakes([3, 3], ["difficulty:6"], recover=limp)
    job.give(job.wren, 0)
    job.roll([3, 2, 5], BOLD)
    assert job.cards == {}
    veto(job)
    assert job.cards == {"Limping": 8}


def test_a_vetoed_skill_takes_back_the_whole_roll_and_keeps_the_stakes(job):
    job.do(GM, "hero_die", figure=job.wren, die=6)
    job.stakes([4, 4])
    job.roll([4, 1, 2], [*PLAIN, f"{STUBBORN}:d4"])
    job.answer(GM, "buy-actor", name="Winded")
    job.answer(PLAYER, "hero-actor-6", [5])
    assert (job.verdict.outcome, job.heroes(), job.pp()) == ("success", [], 2)
    veto(job, "skill:Fight")
    assert (job.cards, job.heroes(), job.pp()) == ({}, [6], 1)
    job.roll([8, 9], ["attribute:Mental", "skill:Fix"])
    assert (sizes(job.verdict.actor), job.verdict.defender.total) == ([8, 10], 8)


def test_a_defenders_die_can_be_vetoed_on_the_verdict_but_not_their_skill(job):
    job.give(job.wren, 0)
    job.pool(GM, "frame", [], EASY, actor="gm", defender=job.wren)
    job.roll([3, 2, 6, 4, 3], BOLD)
    assert job.verdict.outcome == "failure"
    [choice] = job.rolls[0].choices(job.table)
    assert [option.value for option in choice.asks[0].options] == [STUBBORN]
    job.answer(GM, "veto-defender", die=STUBBORN)
    assert job.verdict.outcome == "success"


def test_voiding_an_action_after_a_veto_leaves_the_table_as_it_was(job):
    job.stakes([3, 3])
    job.roll([3, 1, 8], BOLD)
    job.answer(GM, "buy-actor", name="Winded")
    veto(job, "skill:Fight")
    job.roll([4, 4])
    assert job.left_open == VETO
    job.send(GM, "roll.void", roll=job.rolls[0].id)
    assert (job.cards, job.heroes(), job.pp()) == ({}, [], 1)
