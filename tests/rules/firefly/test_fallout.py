import pytest

from rules import rolls
from rules.errors import Illegal, Malformed
from tests.rules.cast import GM, OTHER, PLAYER
from tests.rules.firefly.crew import BOLD, EASY, PLAIN, VETO, sizes


def out(job, figure=None):
    return job.sheet(figure or job.wren).play.taken_out


def test_f12_the_gm_pays_one_plot_point_for_a_complication_a_step_larger_for_each_jinx(job):
    job.stakes([2, 2])
    job.roll([1, 1, 5], BOLD)
    job.answer(GM, "buy-actor", name="Winded")
    assert (job.cards, job.pp(), job.bank, job.left_open) == ({"Winded": 8}, 2, 2, VETO)


def test_f12_jinxes_step_up_a_complication_and_past_d12_take_the_character_out(job):
    job.deal(die=10, owner=job.wren)
    for taken_out in (False, True):
        job.stakes([2, 2])
        job.roll([1, 5])
        job.answer(GM, "worsen-actor")
        assert (job.cards, out(job)) == ({"Limping": 12}, taken_out)


def test_f12_five_jinxes_take_the_character_out_who_cannot_pay_to_stay(job):
    assets = [f"card:{job.deal('asset', name)}" for name in "AB"]
    job.stakes([2, 2], high_stakes=True)
    job.roll([1] * 5, [*BOLD, *assets])
    job.answer(GM, "buy-actor", name="Wrecked")
    assert (job.cards["Wrecked"], out(job), job.pp(), job.left_open) == (12, True, 1, VETO)


def test_f13_one_plot_point_uses_every_opportunity_on_one_complication(job):
    job.deal(die=10, owner=job.wren)
    job.stakes([1, 1])
    job.answer(OTHER, f"opportunity-{job.otto}")
    assert (job.cards, job.pp(job.otto)) == ({"Limping": 6}, 0)


def test_f13_when_two_take_the_same_opportunity_one_pays_and_the_other_is_told(job):
    job.deal(owner=job.wren)
    job.stakes([1, 3])
    job.answer(OTHER, f"opportunity-{job.otto}")
    with pytest.raises(Illegal, match="Otto has had that Opportunity already"):
        job.answer(PLAYER, f"opportunity-{job.wren}")
    assert (job.cards, job.pp(), job.pp(job.otto)) == ({}, 1, 0)


def test_f13_offers_block_nothing_and_lapse_with_the_scene(job):
    job.stakes([1, 3])
    job.roll([4, 1])
    assert rolls.waiting(job.table) == []
    job.deal()
    assert f"opportunity-{job.wren}" in job.choices()
    job.stakes([2, 2])
    job.roll([3, 2])
    assert (len(job.verdicts), job.choices()) == (2, VETO)
    assert f"opportunity-{job.wren}" in job.left_open
    job.send(GM, "scene.end")
    assert job.rolls == []


def test_f14_winning_by_five_earns_a_hero_die_the_size_of_their_highest_rolling_die(job):
    for faces, heroes in (([4, 4], []), ([5, 4], [10])):
        job.stakes([2, 2], ["difficulty:6", "die:10"])
        job.roll(faces)
        assert job.heroes() == heroes


def test_f14_the_gm_may_remove_a_hero_die_no_larger_than_the_players_highest_rolling_die(job):
    job.give(job.wren, 0)
    for die in (6, 8):
        job.do(GM, "hero_die", figure=job.wren, die=die)
    job.stakes([6, 6])
    job.roll([2, 3])
    assert job.choices() == [*VETO, "strip-6"]
    job.answer(GM, "strip-6")
    assert (job.heroes(), job.left_open) == ([8], VETO)


def lose(job):
    job.stakes([2, 4], ["difficulty:10", "die:4"], high_stakes=True)
    job.roll([2, 2])


def test_f15_the_loser_of_high_stakes_is_taken_out(job):
    lose(job)
    job.answer(PLAYER, "go-down")
    assert out(job)


def test_f15_a_loser_who_cannot_pay_is_not_asked(job):
    job.give(job.wren, 0)
    lose(job)
    assert (out(job), job.left_open) == (True, VETO)


def test_f15_staying_costs_a_plot_point_and_a_complication_of_at_least_d6(job):
    lose(job)
    job.answer(PLAYER, "stay")
    job.answer(GM, "inflict", name="Bleeding")
    assert (out(job), job.pp(), job.cards) == (False, 0, {"Bleeding": 6})


def test_f15_the_winner_may_step_up_a_complication_instead(job):
    job.deal(die=12, owner=job.wren)
    lose(job)
    job.answer(PLAYER, "stay")
    job.answer(GM, "aggravate")
    assert out(job)


def test_f15_a_minor_gmc_stays_from_the_bank_and_an_extra_cannot(job):
    [minor] = job.do(GM, "gmc", name="Bouncer")[0].figures
    job.stakes([2, 2], defender=minor, high_stakes=True)
    job.roll([4, 2])
    job.answer(GM, "stay")
    job.answer(PLAYER, "inflict", name="Dazed")
    assert (job.bank, job.cards, out(job, minor)) == (1, {"Dazed": 8}, False)
    [extra] = job.do(GM, "gmc", kind="extra", name="Goon")[0].figures
    job.stakes([2, 2], defender=extra, high_stakes=True)
    job.roll([4, 2])
    assert out(job, extra)


def test_f16_a_limited_action_costs_a_plot_point_and_keeps_one_die_until_the_scene_ends(job):
    job.do(GM, "take_out", figure=job.wren)
    job.give(job.wren, 2)
    job.stakes([3, 3])
    job.roll([5, 4])
    assert job.rolls[0].actor.total == 5
    job.answer(PLAYER, "keep-actor")
    assert (job.verdict.actor.total, job.pp()) == (9, 0)
    with pytest.raises(Illegal, match="Limited Action"):
        job.roll([], PLAIN)
    job.stakes([3, 3])
    assert job.choices(PLAYER) == []
    job.send(GM, "scene.end")
    assert not out(job)


@pytest.mark.parametrize(("faces", "left"), [([5, 4], {}), ([2, 2], {"Limping": 8})])
def test_f17_recovery_removes_the_complication_and_failure_steps_it_back(job, faces, left):
    job.roll([], recover=job.deal(die=10, owner=job.wren))
    job.pool(GM, "roll", [3, 3, *faces], EASY[:1])
    assert (sizes(job.verdict.defender), job.cards) == ([6, 10], left)


def test_f13_a_foes_complication_is_never_stepped_back_by_default(job):
    job.deal(name="Winded", owner=job.create(GM, "extra", name="Bouncer"))
    job.stakes([1, 4])
    with pytest.raises(Malformed):
        job.answer(PLAYER, f"opportunity-{job.wren}")
    job.deal(name="Limping", owner=job.wren)
    job.answer(PLAYER, f"opportunity-{job.wren}")
    assert job.cards == {"Winded": 6}
