"""What changes while a pool waits, and the actions that need saying what they are."""

from rules import engine, rolls
from rules.games.firefly.library import DISTINCTIONS
from rules.panels import Look
from tests.rules.cast import GM, OTHER, PLAYER
from tests.rules.firefly.crew import EASY, PLAIN, VETO, distinction, sizes

STEP_UP = {"cost": "plot point", "effect": "step up", "effect_on": "Fight"}


def knack(job, seat=PLAYER, **trigger):
    return job.crew(seat, distinctions=[distinction(STEP_UP | trigger)])


def fire(job, figure):
    job.do(job.table.figure(figure).seat, "trigger", figure=figure, trigger="d1.t1")


def card(job):
    table = job.table
    return table.all(rolls.Roll)[-1].card(Look(table, table.seat(PLAYER).viewer))


def test_a_trigger_fired_while_the_pool_waits_changes_its_dice(job):
    kit = knack(job)
    job.roll([], figure=kit)
    fire(job, kit)
    assert [die["sides"] for die in card(job)["sides"][1]["waiting"]] == [8, 8]
    job.pool(GM, "roll", [2, 2, 3, 8], EASY)
    assert (sizes(job.verdict.actor), job.sheet(kit).play.shifts) == ([8, 8], [])


def test_a_waiting_pool_rolls_cards_as_they_are_now_and_keeps_its_veto(job):
    rope, lamp = job.deal("asset", "Rope"), job.deal("asset", "Lamp")
    job.roll([], [*PLAIN, "distinction:d1", f"card:{rope}", f"card:{lamp}"])
    job.answer(GM, "veto-actor", die="distinction:d1")
    job.do(GM, "step_card", card=rope, steps=1)
    job.do(GM, "discard", card=lamp)
    events = job.pool(GM, "roll", [2, 2, 6, 6, 8], EASY)
    assert [(die.label, die.sides) for die in job.verdict.actor.dice if "removed" not in die.marks] == [
        ("Rope", 8),
        ("Physical", 8),
        ("Fight", 6),
    ]
    assert "No longer in Wren's pool: Lamp." in [event.line for event in events]


def test_being_taken_out_while_the_pool_waits_makes_it_a_limited_action(job):
    job.roll([])
    job.do(GM, "take_out", figure=job.wren)
    job.pool(GM, "roll", [2, 2, 5, 4], EASY)
    assert (job.verdict.actor.total, job.pp()) == (5, 0)


def test_a_waiting_pool_can_be_changed_to_take_an_asset_made_meanwhile(job):
    job.roll([])
    rope = job.deal("asset", "Rope")
    job.answer(PLAYER, "repick-actor")
    job.roll([], [*PLAIN, f"card:{rope}"])
    job.pool(GM, "roll", [2, 2, 6, 6, 6], EASY)
    assert (sizes(job.verdict.actor), len(job.verdicts)) == ([6, 6, 8], 1)


def test_a_one_roll_step_is_used_up_by_lending_that_skill_and_no_other(job):
    kit = knack(job, OTHER)
    fire(job, kit)
    for skill, lent, left in (("Fix", 10, 1), ("Fight", 8, 0)):
        job.stakes([2, 2])
        job.answer(OTHER, f"lend-actor-{kit}", skill=skill)
        job.roll([6, 6, lent])
        assert len(job.sheet(kit).play.shifts) == left


def test_a_lent_die_follows_its_skill_and_leaves_with_a_helper_who_is_taken_out(job):
    kit = knack(job, OTHER)
    job.stakes([2, 2])
    job.answer(OTHER, f"lend-actor-{kit}", skill="Fight")
    job.answer(OTHER, f"lend-actor-{job.otto}", skill="Fix")
    fire(job, kit)
    job.do(GM, "take_out", figure=job.otto)
    job.roll([6, 6, 8])
    assert sizes(job.verdict.actor) == [6, 8, 8]


def test_an_action_for_somebody_who_cannot_pay_to_act_says_why_it_waits(job):
    job.do(GM, "take_out", figure=job.wren)
    job.give(job.wren, 0)
    job.stakes([2, 2], actor=job.wren)
    [why] = card(job)["stalled"]
    assert why.startswith("Wren cannot roll. Taken Out") and "1 Plot Point" in why
    assert [wait.seat for wait in rolls.waiting(job.table)] == [PLAYER]
    job.give(job.wren, 1)
    assert (card(job)["stalled"], f"pool-{job.wren}" in job.choices()) == ([], True)
    job.give(job.wren, 0)
    job.answer(PLAYER, "give-up-actor")
    assert job.rolls == []


def test_a_recovery_is_named_as_one(job):
    job.stakes([2, 2], ["difficulty:6"], recover=job.deal(owner=job.wren))
    assert job.rolls[0].title == "Recovery: The crew against “Limping”"
    job.roll([6, 6])
    assert (job.verdict.recovery, job.verdict.line.startswith("Recovery: Wren")) == ("Limping", True)


def lose_with_two_gmcs(job):
    thug, dog = (
        job.create(GM, "minor", name="Thug", named_dice=[{"id": "a"}]),
        job.create(GM, "extra", name="Dog"),
    )
    job.stakes([2, 2, 2], ["difficulty:6", f"{dog}:die", f"{thug}:die:a"], high_stakes=True)
    job.roll([4, 3])
    return thug, dog


def test_a_gmc_whose_die_only_joined_the_pool_is_not_taken_out_unless_the_gm_says_so(job):
    gmcs = lose_with_two_gmcs(job)
    job.answer(GM, "no-loser")
    assert ([job.sheet(gmc).play.taken_out for gmc in gmcs], job.left_open) == ([False, False], VETO)


def test_the_gm_may_name_another_gmc_of_the_pool_as_the_loser(job):
    thug, dog = lose_with_two_gmcs(job)
    job.answer(GM, f"loser-{thug}")
    job.answer(GM, "go-down")
    assert [job.sheet(gmc).play.taken_out for gmc in (thug, dog)] == [True, False]


def test_the_preview_names_the_gmc_that_a_pool_rolls_as(job):
    dog, table = job.create(GM, "extra", name="Dog"), job.table
    body = {"type": "firefly.frame", "pool": ["difficulty:6", f"{dog}:die"]}
    command = engine.read(job.game, table.seat(GM), body).command
    assert "Rolls as Dog" in engine.preview(table, table.seat(GM), command).lines


def test_a_distinction_taken_in_training_shows_no_stars_of_its_own(job):
    held = [distinction(highlights=["Fix", "Fly", "Know"]), distinction(id="d2", highlights=["Fix", "Move"])]
    kit = job.crew(distinctions=held, acts=[{"id": "a"}])
    assert job.sheet(kit).swapped_in == []
    job.do(PLAYER, "train", figure=kit, lesson="swap", values={"old": "d1", "new": next(iter(DISTINCTIONS))})
    assert job.sheet(kit).swapped_in == [job.sheet(kit).distinctions[0].id]
