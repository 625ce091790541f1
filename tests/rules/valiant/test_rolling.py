import random

import pytest

from rules.errors import Forbidden, Malformed
from rules.games.valiant import GAME, odds
from rules.games.valiant.pools import Pool
from rules.model import parse
from tests.rules.cast import GM, OTHER, PLAYER, examples
from tests.rules.valiant.team import by, lines, of, power, sides


def ask(route, request):
    return GAME.routes[route].answer(parse(GAME.routes[route].request, request)).dump()


def challenge(play, hero, dice, **fields):
    [roll] = of(play.do(PLAYER, "challenge", dice, actor=hero, **fields), "roll")
    return roll


def test_v5_a_challenge_is_d12_plus_stat_plus_modifier_against_a_d20(play):
    roll = challenge(play, play.hero(mental=6), [7, 4, 12], stat="Mental", modifier=2)
    assert (sides(roll.actor), sides(roll.against)) == ([12, 6], [20])
    assert (roll.outcome, roll.tier, roll.arithmetic) == ("success", None, "7 + 4 + 2 = 13 against 12.")
    assert not play.rolls


@pytest.mark.parametrize(
    ("type", "faces", "rolled", "total"),
    [
        ("replace", [5, 9], [12, 10], 14),
        ("discard-lowest", [5, 3, 9], [12, 8, 10], 14),
        ("keep-both", [5, 3, 9], [12, 8, 10], 17),
        ("add", [5, 3], [12, 8], 10),
    ],
)
def test_v7_a_power_replaces_the_stat_or_keeps_the_higher_or_both_or_adds_x(play, type, faces, rolled, total):
    roll = challenge(play, play.hero(powers=[power(10, type, bonus=2)]), [*faces, 1], power="p")
    assert (sides(roll.actor), roll.actor.total) == (rolled, total)


def test_v8_a_die_that_shows_luck_is_rolled_again_without_limit(play):
    roll = challenge(play, play.hero(luck=3), [3, 3, 3, 1, 3, 3, 6, 20])
    assert [chain.faces for chain in roll.actor.chains] == [[3, 3, 3, 3, 6], [3, 1]]
    assert [die.marks for die in roll.actor.chains[1].dice] == [["lucky"], []]


def test_v8_luck_is_rolled_on_a_die_that_is_then_discarded(play):
    hero = play.hero(luck=2, powers=[power(10, "discard-lowest")])
    roll = challenge(play, hero, [5, 2, 9, 4, 1], power="p")
    assert [(c.faces, c.discarded) for c in roll.actor.chains[1:]] == [([2, 4], True), ([9], False)]
    assert roll.actor.total == 14


def test_v8_discard_lowest_compares_the_sums_after_luck(play):
    hero = play.hero(luck=2, powers=[power(10, "discard-lowest")])
    assert challenge(play, hero, [5, 2, 9, 8, 1], power="p").actor.total == 15


def test_v8_luck_does_not_touch_the_d20_damage_or_healing(play):
    hero, villain = play.hero(luck=3, counters={"armor_damage": 9}), play.villain()
    assert challenge(play, hero, [1, 1, 3]).against.total == 3
    assert of(play.attack(hero, villain, [2, 2, 1, 1, 3]), "amount")[0].amount == 3
    assert of(play.do(PLAYER, "revive", [3], actor=hero), "amount")[0].amount == 3


def test_v9_a_margin_of_0_is_a_push_that_the_roller_narrates(play):
    hero, villain = play.hero(), play.villain()
    events = play.attack(hero, villain, by(0))
    assert of(events, "roll")[0].outcome == "push" and "Pat tells how" in lines(events)
    assert play.pips(villain) == (30, 10)
    with pytest.raises(Forbidden):
        play.answer(OTHER, "narrate", text="No")
    assert "Fists meet" in lines(play.answer(PLAYER, "narrate", text="Fists meet"))
    assert not play.rolls


def test_v9_an_untold_push_lapses_when_the_character_acts_again(play):
    hero = play.hero()
    challenge(play, hero, [4, 4, 8])
    assert play.choices(PLAYER) == ["narrate", "aloud"]
    challenge(play, hero, [4, 4, 9])
    assert not play.rolls


def test_only_the_lead_narrator_rolls_in_secret(play):
    hero = play.hero()
    with pytest.raises(Forbidden):
        challenge(play, hero, [], secret=True)
    play.do(GM, "challenge", [4, 4, 9], actor=hero, secret=True)
    assert "valiant.roll" not in [event["type"] for event in play.seen_by(PLAYER)]


@pytest.mark.parametrize("example", examples("valiant.resolve"))
def test_resolve_matches_the_examples(example):
    assert ask("resolve", example["request"]) == example["response"]


@pytest.mark.parametrize("example", examples("valiant.odds"))
def test_odds_match_the_examples(example):
    assert ask("odds", example["request"]) == pytest.approx(example["response"], abs=0.0001)


def side(base=(4,), **more):
    return {"luck": 3, "base": {"sides": 12, "faces": list(base)}, "stat": {"sides": 6, "faces": [2]}} | more


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        ({"actor": side([3]), "d20": 5}, "must be rolled again"),
        ({"actor": side([4, 2]), "d20": 5}, "only when it shows Luck"),
        ({"actor": side([]), "d20": 5}, "faces"),
        ({"actor": side(stat={"sides": 6, "faces": [7]}), "d20": 5}, "cannot show 7"),
        ({"actor": side(stat={"sides": 7, "faces": [1]}), "d20": 5}, "sides"),
        ({"actor": side(stat=None), "d20": 5}, "stat is needed"),
        ({"actor": side(power={"type": "add"}), "d20": 5}, "needs a bonus"),
        ({"actor": side(power={"type": "keep-both", "sides": 6}), "d20": 5}, "needs them"),
        ({"actor": side(), "d20": 21}, "d20"),
        ({"actor": side()}, "either"),
        ({"actor": side(), "defender": side(), "d20": 5}, "either"),
    ],
)
def test_resolve_refuses_what_cannot_be_rolled(request_, reason):
    with pytest.raises(Malformed, match=reason):
        ask("resolve", request_)


def test_odds_agree_with_sampling_where_luck_is_likeliest():
    rng = random.Random(1)

    def d4():
        face = rng.randint(1, 4)
        return face + (d4() if face == 4 else 0)

    wins = sum(d4() + max(d4(), d4()) > d4() + d4() + d4() - 1 for _ in range(40_000))
    dice = (("", 4),) * 3
    exact = odds.chance(Pool(4, dice, discards=True), Pool(4, dice, modifiers=(("", -1),)))
    assert exact == pytest.approx(wins / 40_000, abs=0.01)
