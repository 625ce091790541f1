import json

import pytest

from rules import engine
from rules.errors import Forbidden, Illegal, NeedFaces
from tests.rules.cast import GM, OTHER, PLAYER
from tests.rules.valiant.team import UNASKED, by, hurt, lines, of, power, sides


def preview(play, sender, **body):
    table = play.table
    sender = table.seat(sender)
    return engine.preview(table, sender, engine.read(play.game, sender, body).command)


def test_v6_both_sides_roll_action_and_no_power_displaces_it(play):
    hero, villain = play.hero(level="Icon", powers=[power(12)]), play.villain(level="Support")
    [roll] = of(play.attack(hero, villain, [1, 1, 2, 2], power="p"), "roll")
    assert (sides(roll.actor), sides(roll.against)) == ([10, 12], [4, 8])


@pytest.mark.parametrize(("nature", "die"), [("force", 10), ("mind", 4)])
def test_v6_physical_resists_force_and_social_resists_mental_and_mystic_attacks(play, nature, die):
    hero, villain = play.hero(powers=[power(nature=nature)]), play.villain(physical=10, social=4)
    [roll] = of(play.attack(hero, villain, [1, 1, 2, 2], power="p"), "roll")
    assert sides(roll.against) == [8, die]


def test_v6_the_defender_picks_a_stat_or_power_on_their_own_screen(play):
    hero, villain = play.hero(powers=[power(12, "keep-both")]), play.villain()
    assert of(play.attack(villain, hero, [4, 4]), "declared")[0].actor.total == 8
    assert play.choices(PLAYER) == ["defend-power-p", "defend-Physical"]
    with pytest.raises(Forbidden):
        play.answer(OTHER, "defend-Physical")
    [roll] = of(play.answer(PLAYER, "defend-power-p", [3, 3, 3]), "roll")
    assert (sides(roll.against), roll.result) == ([8, 8, 12], "Miss by 1")


def test_v6_the_lead_narrator_may_allow_another_stat_or_a_modifier(play):
    play.attack(play.villain(), play.hero(mental=12), [4, 4])
    [roll] = of(play.answer(GM, "defend-otherwise", [3, 3], stat="Mental", modifier=3), "roll")
    assert (sides(roll.against), roll.against.total, roll.by_hand) == ([8, 12], 9, True)


def test_v6_a_standing_choice_is_not_asked_until_its_power_is_gone(play):
    hero, villain = play.hero(powers=[power(12)], standing={"force": "p"}), play.villain()
    assert sides(of(play.attack(villain, hero, [1, 1, 2, 2]), "roll")[0].against) == [8, 12]
    play.send(PLAYER, "sheet.remove_item", figure=hero, path="powers.p")
    play.attack(villain, hero, [1, 1])
    assert play.choices(PLAYER) == ["defend-Physical"]


def test_v6_a_resisted_action_rolls_the_same_way_without_damage(play):
    hero, villain = play.hero(), play.villain()
    [roll] = of(play.do(PLAYER, "resisted", by(10), actor=hero, target=villain), "roll")
    assert (roll.result, roll.tier, play.pips(villain), play.rolls) == ("Success by 10", None, (30, 10), [])


@pytest.mark.parametrize(
    ("sheet", "using", "die"),
    [
        ({}, {}, 4),
        ({"weapons": [{"id": "w", "die": 8}]}, {"weapon": "w"}, 8),
        ({"powers": [power(8)]}, {"power": "p"}, 6),
        ({"powers": [power(4)]}, {"power": "p"}, 4),
        ({"powers": [power(8, weapon=True)]}, {"power": "p"}, 8),
        ({"powers": [power(12, weapon=True)], "level": "Icon"}, {"power": "p"}, 10),
        ({"powers": [power(12, weapon=True)], "level": "Legend"}, {"power": "p"}, 12),
        ({"powers": [power(12)], "weapons": [{"id": "w", "die": 6}]}, {"power": "p", "weapon": "w"}, 6),
    ],
)
def test_v10_a_weapon_deals_its_die_and_a_power_one_step_less_unless_it_is_a_weapon(play, sheet, using, die):
    [dealt] = of(play.attack(play.hero(**sheet), play.villain(), [*by(1), 1], **using), "amount")
    assert [rolled.sides for rolled in dealt.dice] == [die]


def test_v10_a_winning_defender_deals_nothing(play):
    hero = play.hero()
    [roll] = of(play.attack(hero, play.villain(), [1, 1, 8, 8]), "roll")
    assert (roll.tier, play.pips(hero), play.rolls) == (None, (10, 10), [])


@pytest.mark.parametrize(
    ("margin", "tier", "dice", "damage"),
    [
        (1, "standard", [4], 3),
        (4, "standard", [4], 3),
        (5, "plus-5", [4, 4], 6),
        (9, "plus-5", [4, 4], 6),
        (10, "plus-10", [4, 6], 12),
    ],
)
def test_v11_by_5_adds_a_d4_and_by_10_adds_a_d6_doubles_and_gives_a_condition(
    play, margin, tier, dice, damage
):
    villain = play.villain()
    events = play.attack(play.hero(), villain, by(margin) + [3] * len(dice))
    assert (of(events, "roll")[0].margin, of(events, "roll")[0].tier) == (margin, tier)
    assert [die.sides for die in of(events, "amount")[0].dice] == dice
    assert (play.pips(villain), bool(play.rolls)) == ((30 - damage, 10), margin == 10)


@pytest.mark.parametrize(
    ("switch", "value", "faces", "arithmetic"),
    [
        ("plus_10_d6", "joins the d4", [3, 2, 5], "(3 + 2 + 5) × 2 = 20"),
        ("doubling", "only the weapon or power die", [3, 5], "3 × 2 + 5 = 11"),
    ],
)
def test_v11_switches_keep_the_d4_or_double_less(play, switch, value, faces, arithmetic):
    play.switch(switch, value)
    assert of(play.attack(play.hero(), play.villain(), by(10) + faces), "amount")[0].arithmetic == arithmetic


def test_v13_damage_takes_armor_then_health_and_staggers_at_2_and_knocks_out_at_0(play):
    hero, villain = play.hero(), play.villain(armor=1, health=5)
    play.attack(hero, villain, [*by(1), 3])
    assert (play.pips(villain), play.sheet(villain).state(play.table.switches)) == ((0, 3), "")
    assert "Vex is Staggered" in lines(play.attack(hero, villain, [*by(1), 1]))
    events = play.attack(hero, villain, [*by(1), 4])
    assert of(events, "roll")[0].against.total == 0
    assert (of(events, "state")[0].state, play.pips(villain)) == ("Knocked Out", (0, 0))
    with pytest.raises(Illegal, match="Vex is Knocked Out"):
        play.attack(villain, hero, [])


def test_v13_the_table_may_replace_our_numbers(play):
    for switch, value in {"staggered_at": 10, "staggered_penalty": 1, "bare_hands": 6}.items():
        play.switch(switch, value)
    events = play.attack(play.hero(), play.villain(), [*by(1), 6])
    assert (of(events, "roll")[0].totals, of(events, "amount")[0].amount) == ((2, 1), 6)


def test_pips_are_tapped_by_their_owner_alone(play):
    hero = play.hero()
    play.do(PLAYER, "pips", figure=hero, track="armor", left=4)
    assert play.pips(hero) == (4, 10)
    with pytest.raises(Forbidden):
        play.do(OTHER, "pips", figure=hero, track="armor", left=5)
    with pytest.raises(Illegal, match="only 10 Armor"):
        play.do(PLAYER, "pips", figure=hero, track="armor", left=11)
    play.send(PLAYER, "undo")
    assert play.pips(hero) == (10, 10)


def test_each_defence_shows_its_chance_of_a_win_or_a_push_and_the_best_comes_first(play):
    hero, villain = play.hero(powers=[power(type="add", bonus=3)]), play.villain()
    play.attack(villain, hero, [8, 8])
    labels = [choice.label for choice in play.rolls[0].choices(play.table) if choice.seat == PLAYER]
    assert labels == ["Zap +3 · 16%", "Physical d8 · 2%"]


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        (power(6), "Rolls d6 in place of Physical d8. Deals d4. Costs 3."),
        (power(12, "keep-both", weapon=True), "Rolls d12 + Physical d8. Deals d10. Costs 10."),
        (power(10, "add", reconstitution=True), "Rolls Physical d8 + 1. Deals d8. Heals d8. Costs 7."),
    ],
)
def test_a_dossier_says_what_each_power_comes_to(play, fields, says):
    sheet = play.sheet(play.hero(powers=[fields]))
    assert sheet.explain(sheet.powers[0], play.table.switches) == says


def test_a_hidden_villain_gives_away_no_power_weapon_pips_or_odds(play):
    hero = play.hero(standing=UNASKED)
    villain = play.villain(
        powers=[power(type="add", name="Secret sauce", regeneration=1)],
        weapons=[{"id": "w", "name": "Secret spoon"}],
        standing={},
    )
    play.attack(villain, hero, [1, 1, 8, 8], power="p", weapon="w")
    play.do(GM, "challenge", [1, 1, 20], actor=villain, power="p")
    play.attack(hero, villain, [3, 3])
    play.answer(GM, "defend-power-p", [1, 1, 2])
    play.send(GM, "turns.start")
    play.next_turn()
    for secret in ("Secret", "armor_damage", "Regeneration"):
        assert secret in json.dumps(play.seen_by(GM)) and secret not in json.dumps(play.seen_by(PLAYER))
    attack = {"type": "valiant.attack", "actor": hero, "target": villain}
    assert preview(play, PLAYER, **attack).odds is None
    play.send(GM, "sheet.reveal", figure=villain)
    assert 0.4 < preview(play, PLAYER, **attack).odds() < 0.5


def test_a_void_takes_back_damage_and_the_condition_but_not_a_later_hit(play):
    hero, villain = play.hero(), play.villain()
    roll = play.crush(hero, villain, "stunned")[0].roll
    play.attack(hero, villain, [*by(1), 3])
    play.send(GM, "roll.void", roll=roll)
    assert (play.pips(villain), play.conditions(villain)) == ((27, 10), [])
    play.answer(PLAYER, "again", [*by(1), 2])
    assert play.pips(villain) == (25, 10)


def test_voiding_an_old_healing_never_leaves_more_damage_than_pips(play):
    hero = play.hero(counters=hurt(armor=8))
    roll = play.do(PLAYER, "revive", [6], actor=hero)[-1].roll
    play.do(PLAYER, "pips", figure=hero, track="armor", left=0)
    play.send(GM, "roll.void", roll=roll)
    assert play.counter(hero, "armor_damage") == 10


def test_an_away_seat_defends_with_its_stat(play):
    hero = play.hero()
    play.attack(play.villain(), hero, [2, 2])
    play.send(PLAYER, "seat.away", [1, 1, 3])
    assert (play.pips(hero), play.rolls) == ((7, 10), [])


def test_settling_plays_an_attack_out_with_its_defaults(play):
    hero, villain = play.hero(), play.villain()
    play.attack(villain, hero, [6, 6])
    play.send(GM, "roll.settle", [1, 1, 1, 1], roll=play.rolls[0].id)
    assert (play.pips(hero), play.conditions(villain), play.rolls) == ((6, 10), ["Defensive"], [])


def test_with_real_dice_each_seat_types_its_own_faces_luck_and_damage_included(play):
    play.switch("real_dice", True)
    hero, rival = play.hero(luck=3), play.hero(OTHER, "Bolt")
    with pytest.raises(NeedFaces, match="1d8 again, for Luck"):
        play.attack(hero, rival, [], faces=[3, 1])
    play.attack(hero, rival, [], faces=[3, 1, 2])
    play.send(OTHER, "roll.answer", roll=play.rolls[0].id, choice="defend-Physical", faces=[1, 2])
    [dealt] = of(
        play.send(PLAYER, "roll.answer", roll=play.rolls[0].id, choice="damage", faces=[4]), "amount"
    )
    assert (dealt.real_dice, play.pips(rival)) == (True, (6, 10))


def test_an_attack_is_dropped_when_its_target_leaves(play):
    hero = play.hero()
    play.attack(play.villain(), hero, [2, 2])
    play.send(PLAYER, "sheet.remove", figure=hero)
    assert not play.rolls
