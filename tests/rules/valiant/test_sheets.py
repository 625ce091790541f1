import pytest

from rules.errors import Forbidden, Illegal, Malformed, Stale
from rules.games.valiant import advances, building
from rules.games.valiant.sheets import Dossier, Villain
from rules.games.valiant.switches import Switches
from rules.model import parse
from tests.rules.cast import GM, PLAYER
from tests.rules.valiant.team import power

FREE = {"physical": 6, "mental": 10, "social": 8}


def test_v1_a_dossier_has_four_dice_luck_and_pips():
    traits = Dossier(level="Icon", luck=4, **FREE).traits()
    dice = {"Action": "d10", "Physical": "d6", "Mental": "d10", "Social": "d8"}
    assert traits == dice | {"Luck": 4, "Armor": 10, "Health": 10}


@pytest.mark.parametrize("bad", [{"weapons": [{"id": "w", "die": 10}]}, {"luck": 13}, {"physical": 7}])
def test_v1_a_weapon_stops_at_d8_luck_at_12_and_dice_are_real_ones(bad):
    with pytest.raises(Malformed):
        parse(Dossier, bad)


@pytest.mark.parametrize(
    ("level", "action", "points"),
    [("Support", 4, 15), ("Enhanced", 6, 25), ("Super", 8, 35), ("Icon", 10, 45), ("Legend", 12, 60)],
)
def test_v2_level_sets_the_action_die_and_the_points(level, action, points):
    sheet = Dossier(level=level)
    assert (sheet.action, sheet.review(Switches()).budgets[0].total) == (action, points)


def test_v3_a_power_has_a_die_a_type_and_its_marks():
    marked = power("10", "add", bonus=2, weapon=True, reconstitution=True, regeneration=2)
    sheet = parse(Dossier, {"powers": [marked]})
    assert (sheet.powers[0].die, sheet.powers[0].type_label, sheet.regeneration) == (10, "Add +2", 2)
    with pytest.raises(Malformed, match="type"):
        parse(Dossier, {"powers": [power(type="explode")]})


@pytest.mark.parametrize(
    ("fields", "cost"),
    [
        ({}, 0),
        ({"physical": 10}, 6),
        ({"physical": 8, "mental": 8}, 3),
        ({"action_steps": 2}, 10),
        ({"action_steps": 4}, 10),
        *[({"powers": [power(die)]}, price) for die, price in {4: 2, 6: 3, 8: 4, 10: 5, 12: 6}.items()],
        ({"powers": [power(4, "discard-lowest")]}, 4),
        ({"powers": [power(4, "keep-both")]}, 6),
        ({"powers": [power(4, "add", bonus=3)]}, 8),
        ({"powers": [power(4, regeneration=2)]}, 10),
        ({"armor": 13}, 2),
        ({"armor": 14, "health": 13}, 5),
        ({"armor": 0, "health": 1}, 0),
    ],
)
def test_v4_everything_beyond_the_free_dice_and_pips_has_its_price(fields, cost):
    assert building.cost(parse(Dossier, FREE | fields), Switches()) == cost


def test_v4_the_lead_narrator_edits_the_price_list_and_overspending_is_flagged(play):
    hero = play.hero(**FREE, level="Support", powers=[power(8)])
    assert not play.review(hero).problems
    play.switch("price_power_d8", 16)
    assert play.review(hero).problems == ["16 points are spent, and this Support hero has 15."]


def test_v4_event_points_buy_at_the_same_prices_and_the_budget_grows(play):
    hero = play.create(PLAYER, "dossier", ready_made="support")
    play.send(GM, "counter.set", figure=hero, counter="ep", value=8)
    play.do(PLAYER, "advance", figure=hero, advance="action_steps=1")
    play.do(PLAYER, "advance", figure=hero, advance="new-power", name="Siren")
    assert (play.sheet(hero).action, play.counter(hero, "ep"), play.review(hero).problems) == (6, 1, [])
    with pytest.raises(Illegal, match="takes 3 Event Points"):
        play.do(PLAYER, "advance", figure=hero, advance="mental=12")
    with pytest.raises(Stale):
        play.do(PLAYER, "advance", figure=hero, advance="action_steps=1")
    with pytest.raises(Forbidden):
        play.send(PLAYER, "sheet.edit", figure=hero, path="advances", value=99, expected=7)


def test_no_advance_sells_back_or_passes_the_regeneration_cap():
    sheet = parse(Dossier, {"level": "Support", "powers": [power(12, "keep-both", regeneration=1)]})
    assert not [a.key for a in advances.on_offer(sheet, Switches()) if a.key.startswith("powers")]


def test_v4_villains_are_free_of_budgets_and_hidden(play):
    villain = play.villain(level="Support", armor=60, physical=12)
    assert (play.review(villain).budgets, play.review(villain).problems) == ([], [])
    assert not play.table.figure(villain).sheet_audience.public


def test_a_ready_made_hero_of_each_level_spends_every_point_and_there_are_three_villains():
    reviews = {hero.level: hero.review(Switches()) for hero in Dossier.ready_made().values()}
    assert len(reviews) == 5 and len(Villain.ready_made()) == 3
    assert {level: r.problems + r.hints for level, r in reviews.items() if r.problems + r.hints} == {}
