from itertools import product

import pytest

from rules import engine, rolls
from rules.errors import Forbidden, Illegal, Malformed, NeedFaces, Stale
from rules.games.firefly import GAME, odds
from rules.model import parse
from tests.rules.adventuring import Evening
from tests.rules.cast import GM, OTHER, PLAYER, examples
from tests.rules.firefly.crew import BOLD, EASY, PLAIN, VETO, distinction, sizes


def ask(route, request):
    return GAME.routes[route].answer(parse(GAME.routes[route].request, request)).dump()


def preview(job, seat, **body):
    table = job.table
    sender = table.seat(seat)
    return engine.preview(table, sender, engine.read(GAME, sender, body).command)


@pytest.mark.parametrize("example", examples("firefly.resolve"))
def test_resolve_matches_the_examples(example):
    assert ask("resolve", example["request"]) == example["response"]


@pytest.mark.parametrize("example", examples("firefly.odds"))
def test_odds_match_the_examples(example):
    assert ask("odds", example["request"]) == pytest.approx(example["response"], abs=0.0001)


@pytest.mark.parametrize("keep", [1, 2, 3, 5])
def test_odds_agree_with_counting_every_roll(keep):
    pool = [4, 6, 6, 12]
    rolled = list(product(*(range(1, sides + 1) for sides in pool)))
    totals = [sum(sorted((face for face in faces if face > 1), reverse=True)[:keep]) for faces in rolled]
    assert odds.totals(pool, keep) == pytest.approx({t: totals.count(t) / len(totals) for t in set(totals)})


@pytest.mark.parametrize("die", [{"sides": 6, "face": 7}, {"sides": 6, "face": 0}, {"sides": 7, "face": 2}])
def test_resolve_refuses_impossible_dice(die):
    with pytest.raises(Malformed):
        ask("resolve", {"action": {"dice": [die]}, "stakes": {"dice": [{"sides": 6, "face": 2}]}})


def test_a_plain_action_is_two_commands_and_leaves_only_the_veto_open(job):
    job.stakes([3, 2])
    job.roll([4, 3])
    assert (job.verdict.outcome, job.left_open) == ("success", VETO)


def test_f6_the_gm_frames_who_acts_what_is_at_stake_and_the_defender_rolls_first(job):
    job.stakes([3, 2], actor=job.otto, stake="The door holds")
    assert [wait.seat for wait in rolls.waiting(job.table)] == [OTHER]
    with pytest.raises(Stale):
        job.roll([], action=job.rolls[0].id)
    job.roll([4, 3], figure=job.otto)
    assert (job.verdict.actor.name, job.verdict.stake) == ("Otto", "The door holds")


def test_an_action_open_to_any_of_the_crew_does_not_wait_for_a_seat_that_is_away(job):
    job.send(OTHER, "seat.away")
    job.stakes([3, 2])
    assert [wait.seat for wait in rolls.waiting(job.table)] == [PLAYER]


def test_f6_a_player_may_start_an_action_whose_pool_waits_for_the_stakes(job):
    job.roll([])
    assert [wait.seat for wait in rolls.waiting(job.table)] == [None]
    job.pool(GM, "roll", [3, 2, 8, 6], EASY)
    assert (job.verdict.defender.total, job.verdict.actor.total) == (5, 14)


def test_f6_the_gm_may_act_while_a_player_defends(job):
    job.stakes([], actor="gm", defender=job.wren)
    job.roll([4, 3, 5, 2])
    assert (job.verdict.defender.name, job.verdict.outcome) == ("Wren", "failure")


def test_f6_player_against_player(job):
    limp = job.deal(owner=job.otto)
    job.roll([], [*PLAIN, f"card:{limp}"], against=job.otto)
    job.roll([2, 2, 8, 6, 2], figure=job.otto)
    assert (job.verdict.outcome, job.heroes()) == ("success", [8])


def test_f6_the_gm_may_veto_a_die_before_or_after_it_is_rolled(job):
    job.roll([], BOLD)
    job.answer(GM, "veto-actor", die="distinction:d1")
    job.pool(GM, "roll", [3, 2, 4, 3], EASY)
    assert sizes(job.verdict.actor) == [6, 8]
    job.stakes([4, 4])
    job.roll([3, 3, 4], [*PLAIN, "distinction:d1:d4"])
    job.answer(GM, "veto-actor", die="distinction:d1:d4")
    assert (job.verdict.actor.total, job.pp()) == (6, 1)


def test_f6_a_vetoed_skill_sends_the_pool_back(job):
    job.roll([])
    job.answer(GM, "veto-actor", die="skill:Fight")
    assert f"pool-{job.wren}" in job.choices(PLAYER)


@pytest.mark.parametrize(
    ("picks", "reason"),
    [
        (["attribute:Mental"], "one Attribute and one Skill"),
        ([*PLAIN, "skill:Fix"], "only one Skill"),
        ([*BOLD, "distinction:d1:d4"], "only one Distinction"),
    ],
)
def test_f7_a_pool_is_one_attribute_one_skill_and_at_most_one_distinction(job, picks, reason):
    with pytest.raises(Illegal, match=reason):
        job.roll([], picks)


def test_f7_specialties_signature_assets_and_assets_add_their_dice(job):
    kit = job.crew(specialties=[{"id": "s", "skill": "Fight"}], signature_assets=[{"id": "a", "die": 8}])
    chair = job.deal("asset", "Chair", die=10, owner=job.otto)
    with pytest.raises(Illegal, match="Specialty of Fight"):
        job.roll([], ["attribute:Mental", "skill:Fix", "specialty:s"], kit)
    job.stakes([2, 2])
    job.roll([6] * 5, [*PLAIN, "specialty:s", "signature:a", f"card:{chair}"], kit)
    assert sizes(job.verdict.actor) == [6, 6, 8, 8, 10]


def test_f7_a_distinction_as_a_d4_gains_a_plot_point(job):
    job.stakes([2, 2])
    job.roll([8, 6, 2], [*PLAIN, "distinction:d1:d4"])
    assert (sizes(job.verdict.actor), job.pp()) == ([4, 6, 8], 2)


def test_f7_flying_uses_the_ships_attribute_and_opens_her_distinctions(job):
    ship = job.create(GM, "ship", ready_made="freighter")
    with pytest.raises(Illegal, match="ship's Attributes"):
        job.roll([], [*PLAIN, f"{ship}:distinction:d1"])
    job.stakes([2, 2])
    job.roll(
        [9, 4, 2, 2], [f"{ship}:attribute:Hull", "skill:Fly", "distinction:d1", f"{ship}:distinction:d1"]
    )
    assert sizes(job.verdict.actor) == [4, 8, 8, 10]


def test_f7_another_player_lends_a_skill_die_and_shares_the_fallout(job):
    job.stakes([2, 2], actor=job.wren)
    with pytest.raises(Forbidden):
        job.answer(PLAYER, f"lend-actor-{job.otto}", skill="Fix")
    job.answer(OTHER, f"lend-actor-{job.otto}", skill="Fix")
    job.roll([1, 2, 10])
    assert job.verdict.actor.total == 12
    job.answer(GM, "buy-actor", name="Scorched", owner=job.otto)
    assert (job.pp(), job.pp(job.otto)) == (1, 2)


def test_f7_nobody_lends_to_themselves(job):
    job.stakes([2, 2])
    job.answer(OTHER, f"lend-actor-{job.otto}", skill="Fix")
    job.roll([3, 2], figure=job.otto)
    assert sizes(job.verdict.actor) == [6, 8]


def test_f8_a_difficulty_needs_at_least_one_more_die(job):
    with pytest.raises(Illegal, match="one more die"):
        job.stakes([], ["difficulty:8"])
    with pytest.raises(Illegal, match="Pick a Difficulty"):
        job.stakes([], ["die:8", "die:6"])


def test_f8_the_gm_adds_traits_gmcs_and_the_players_complications_but_never_assets(job):
    [mob] = job.do(GM, "gmc", kind="extra", name="Mob", die=12)[0].figures
    cards = [job.deal("location", "Mud", die=4), job.deal(die=10, owner=job.wren)]
    for barred in (job.deal("asset"), job.deal(owner=job.otto)):
        with pytest.raises(Stale):
            job.stakes([], [*EASY, f"card:{barred}"], actor=job.wren)
    job.stakes([2] * 4, ["difficulty:8", f"{mob}:die", *(f"card:{card}" for card in cards)], actor=job.wren)
    job.roll([3, 2])
    assert (job.verdict.defender.name, sizes(job.verdict.defender)) == ("Mob", [4, 8, 10, 12])


def test_f8_a_major_gmc_rolls_attribute_and_skill_and_its_d4_pays_the_bank(job):
    crane = job.create(GM, "major", distinctions=[distinction()])
    picks = [f"{crane}:{key}" for key in (*PLAIN, "distinction:d1:d4")]
    with pytest.raises(Illegal, match="Difficulty die or"):
        job.stakes([], [*picks, "difficulty:8"])
    job.stakes([2, 2, 2], picks)
    assert job.bank == 3


def test_f9_ones_are_set_aside_and_the_best_two_count(job):
    job.stakes([1, 4])
    job.roll([1, 6, 7], BOLD)
    assert (job.verdict.defender.total, job.verdict.actor.total) == (4, 13)


def test_f9_scale_adds_a_d8_and_keeps_three_for_one_side_only(job):
    job.stakes([2, 3, 8], [*EASY, "scale"])
    with pytest.raises(Illegal, match="Only one side"):
        job.roll([], [*PLAIN, "scale"])
    job.roll([2, 2])
    assert job.verdict.defender.total == 13


def test_f10_a_tie_fails(job):
    job.stakes([4, 3])
    job.roll([5, 2])
    assert job.verdict.outcome == "failure"


def test_f10_a_botch_fails_and_its_complication_is_free(job):
    job.do(GM, "hero_die", figure=job.wren, die=8)
    job.stakes([2, 2])
    job.roll([1, 1])
    job.answer(GM, "buy-actor", name="Ouch")
    assert (job.verdict.outcome, job.cards, job.pp()) == ("botch", {"Ouch": 8}, 1)


def test_f11_each_plot_point_keeps_another_die(job):
    job.give(job.wren, 2)
    rope = job.deal("asset", "Rope")
    job.stakes([6, 5])
    job.roll([4, 4, 3, 2], [*BOLD, f"card:{rope}"])
    job.answer(PLAYER, "keep-actor")
    assert not job.verdicts
    job.answer(PLAYER, "keep-actor")
    assert (job.verdict.actor.total, job.verdict.outcome, job.pp()) == (13, "success", 0)


def test_f11_the_gm_keeps_dice_from_the_bank_until_the_actor_rolls(job):
    job.stakes([4, 3, 2, 2], [*EASY, "die:8", "die:4"])
    job.answer(GM, "keep-defender")
    job.roll([5, 4, 3], BOLD)
    assert (job.bank, job.rolls[0].defender.total) == (1, 9)
    assert "keep-defender" not in job.choices()


def test_f11_a_waiting_pool_leaves_the_defender_time_to_spend(job):
    job.roll([])
    job.pool(GM, "roll", [4, 3, 2], [*EASY, "die:8"])
    assert {"keep-defender", "stand"} <= {*job.choices(None)}
    job.answer(GM, "stand", [5, 4])
    assert job.verdict.outcome == "success"


def test_f11_a_plot_point_rolls_a_hero_die_and_uses_it_up(job):
    job.do(GM, "hero_die", figure=job.wren, die=8)
    job.stakes([4, 4])
    job.roll([3, 3])
    job.answer(PLAYER, "hero-actor-8", [4])
    assert (job.verdict.actor.total, job.heroes(), job.pp()) == (10, [], 0)


@pytest.mark.parametrize(("choice", "heroes", "jinxes"), [("take-back", [8], 0), ("let-stand", [], 1)])
def test_f11_a_hero_die_showing_one_is_a_jinx_or_is_taken_back_and_stays_paid(job, choice, heroes, jinxes):
    job.do(GM, "hero_die", figure=job.wren, die=8)
    job.stakes([4, 4])
    job.roll([3, 3])
    job.answer(PLAYER, "hero-actor-8", [1])
    job.answer(PLAYER, choice)
    assert (job.heroes(), job.verdict.actor.ones, job.pp()) == (heroes, jinxes, 0)


def test_f11_the_actors_spending_ends_when_they_accept_or_the_gm_settles_or_they_are_away(job):
    for end in (
        lambda: job.answer(PLAYER, "accept"),
        lambda: job.send(GM, "roll.settle", roll=job.rolls[0].id),
        lambda: job.send(PLAYER, "seat.away"),
    ):
        job.stakes([4, 4])
        job.roll([4, 3, 2], BOLD)
        assert "accept" in job.left_open
        end()
        assert job.left_open == VETO
    assert ([verdict.outcome for verdict in job.verdicts], job.pp()) == (["failure"] * 3, 1)


def test_nobody_is_asked_when_no_spending_could_change_the_verdict(job):
    job.stakes([5, 5])
    job.roll([4, 3, 2], BOLD)
    assert (job.verdict.outcome, job.left_open) == ("failure", VETO)


def test_a_choice_that_cannot_be_paid_for_is_not_offered_and_is_refused_with_its_reason(job):
    job.send(GM, "counter.set", counter="bank", value=0)
    job.stakes([4, 3, 2], [*EASY, "die:8"])
    assert "keep-defender" not in job.choices()
    with pytest.raises(Illegal, match="takes 1 Plot Point in the bank"):
        job.answer(GM, "keep-defender")


def test_the_odds_are_against_the_stakes_pool_and_then_against_their_total(job):
    job.stakes([], roll_later=True)
    body = {"type": "firefly.roll", "figure": job.wren, "pool": PLAIN}
    assert preview(job, PLAYER, **body).odds() == pytest.approx(0.5503, abs=0.0001)
    job.roll([2, 2, 3, 2])
    job.stakes([6, 6])
    assert preview(job, PLAYER, **body).odds() == pytest.approx(3 / 48)


def test_with_real_dice_each_side_types_its_own_faces_in_turn(job):
    job.send(GM, "switch.set", switch="real_dice", value=True)
    job.do(PLAYER, "roll", figure=job.wren, pool=PLAIN, faces=[])
    job.do(GM, "roll", pool=EASY, faces=[3, 2])
    throw = {"roll": job.rolls[0].id, "choice": "throw"}
    with pytest.raises(NeedFaces):
        job.send(PLAYER, "roll.answer", faces=[], **throw)
    job.send(PLAYER, "roll.answer", faces=[5, 3], **throw)
    assert (job.verdict.actor.total, job.verdict.real_dice) == (8, True)


def test_an_action_is_dropped_with_its_actor_and_so_are_their_cards(job):
    job.deal(owner=job.wren)
    job.stakes([2, 2], actor=job.wren)
    job.send(PLAYER, "sheet.remove", figure=job.wren)
    assert (job.rolls, job.cards) == ([], {})


def test_the_demo_is_one_roll_from_a_verdict():
    play = Evening("firefly")
    mechanic = GAME.demo.set_up(play.as_gm).removeprefix("figure=").partition("&")[0]
    pool = ["attribute:Mental", "skill:Fix"]
    events = play.send(GM, "firefly.roll", [3, 2, 9, 8], figure=mechanic, pool=pool)
    assert [event.outcome for event in events if event.type == "firefly.judged"] == ["success"]
