import pytest

from rules.errors import Forbidden
from rules.games.firefly.cards import Card
from tests.rules.cast import GM, OTHER, PLAYER
from tests.rules.firefly.crew import PLAIN, distinction


def buy_rope(job):
    job.do(PLAYER, "asset", figure=job.wren, name="Rope")
    return job.store.last_seq, f"card:{job.table.all(Card)[-1].id}"


def test_f19_an_asset_that_has_been_in_a_pool_is_undone_only_by_the_gm(job):
    bought, rope = buy_rope(job)
    job.roll([], [*PLAIN, rope], job.otto)
    with pytest.raises(Forbidden, match="Ask the GM"):
        job.send(PLAYER, "undo", seq=bought)
    job.send(GM, "undo", seq=bought)
    assert (job.cards, job.pp()) == ({}, 1)


def test_f19_an_asset_that_no_pool_has_used_can_still_be_undone(job):
    bought, _ = buy_rope(job)
    job.stakes([2, 2])
    job.roll([3, 3])
    job.send(PLAYER, "undo", seq=bought)
    assert (job.cards, job.pp()) == ({}, 1)


def test_f19_an_asset_can_be_undone_again_once_its_roll_is_voided(job):
    bought, rope = buy_rope(job)
    job.roll([], [*PLAIN, rope])
    job.send(GM, "roll.void", roll=job.rolls[-1].id)
    job.send(PLAYER, "undo", seq=bought)
    assert job.cards == {}


@pytest.mark.parametrize("lends", [False, True])
def test_f5_a_raised_trait_cannot_be_undone_after_rolling_or_lending(job, lends):
    knack = {"cost": "plot point", "effect": "step up", "effect_on": "Fight", "lasts": "scene"}
    kit = job.crew(OTHER, distinctions=[distinction(knack)])
    job.do(OTHER, "trigger", figure=kit, trigger="d1.t1")
    fired = job.store.last_seq
    job.stakes([2, 2])
    if lends:
        job.answer(OTHER, f"lend-actor-{kit}", skill="Fight")
    else:
        job.roll([3, 3], figure=kit)
    with pytest.raises(Forbidden):
        job.send(OTHER, "undo", seq=fired)


def test_f22_training_cannot_be_undone_after_rolling(job):
    job.do(GM, "end_act")
    job.do(PLAYER, "train", figure=job.wren, lesson="specialty", values={"skill": "Fix", "name": "Locks"})
    trained = job.store.last_seq
    job.roll([])
    with pytest.raises(Forbidden):
        job.send(PLAYER, "undo", seq=trained)
