import pytest

from rules.errors import Forbidden, Illegal, Stale
from rules.games.black_christmas.sheets import Character, Grinch
from rules.games.black_christmas.switches import Switches
from tests.rules.black_christmas.party import contests
from tests.rules.cast import GM, OTHER, PLAYER

GROWN = {"PHY": 2, "DEX": 2, "MEN": 2}
TOYS = [("jetpack", "MOV", 3), ("gun", "OFF", 3), ("goggles", "SEN", 1), ("vest", "DEF", 1)]
GADGETS = [{"id": id, "name": id, "attribute": attribute, "dice": dice} for id, attribute, dice in TOYS]


def problems(night, folk, **fields):
    return " ".join(night.review(night.hero(folk=folk, **GROWN | fields)).problems)


def spent(night, folk, **fields):
    return night.review(night.hero(folk=folk, **GROWN | fields)).budgets[0].spent


def test_b21_each_core_attribute_is_at_least_one(night):
    assert "MEN must be at least 1" in problems(night, "Elf", PHY=4, MEN=0)


def test_b21_hobbies_and_professions_are_named_and_may_be_taken_several_times(night):
    hobbies = [{"id": id, "attribute": "HOB", "name": id} for id in ("skating", "carols")]
    assert (problems(night, "Human", knacks=hobbies), spent(night, "Human", knacks=hobbies)) == ("", 8)
    assert "only 1 point" in problems(night, "Human", knacks=[{**hobbies[0], "rating": 2}])


def test_b22_points_past_the_fourth_cost_two_so_a_five_costs_six(night):
    assert [spent(night, "Elf", ETech=rating) - 6 for rating in (4, 5, 6)] == [4, 6, 8]


def test_b22_a_grown_up_has_six_in_the_core_and_a_child_may_have_fewer(night):
    assert "grown-up" in problems(night, "Human", PHY=1)
    assert problems(night, "Human", PHY=1, child=True) == ""


def test_b22_unspent_points_missing_descriptions_and_spare_gadget_dice_are_only_hints():
    review = Character(attributes={name: {"rating": 2} for name in [*GROWN, "ETech"]}).review(Switches())
    assert (review.problems, len(review.hints)) == ([], 3)


@pytest.mark.parametrize(
    ("folk", "fields", "problem"),
    [
        ("Elf", {"ILL": 1, "ETech": 2, "LUK": 1}, ""),
        ("Elf", {"ETech": 4, "LUK": 1}, "11 points are spent, and an Elf has 10."),
        ("Elf", {"OFF": 1}, "OFF is not open to an Elf."),
        ("Human", {"CHA": 2}, ""),
        ("Human", {"CHA": 3}, "9 points are spent, and a Human has 8."),
        ("Human", {"ETech": 1}, "A Human needs the GM's approval to start with ETech 1."),
        ("Angel", {"MOV": 4, "ETech": 4, "CHA": 1, "WIL": 1}, ""),
        ("Angel", {}, "An Angel must have MOV, to fly."),
        (
            "Angel",
            {"MOV": 1, "EMP": 1, "WIL": 1},
            "An Angel has CHA and one other standard attribute, not EMP and WIL.",
        ),
        ("Demon", {"OFF": 4, "CHA": 3}, ""),
        ("Demon", {"ETech": 1}, "ETech is not open to a Demon."),
        ("Mythic", {"OFF": 2, "ILL": 2}, ""),
        ("Mythic", {"ETech": 2}, "A Mythic needs the GM's approval to start with ETech 2."),
        ("Mythic", {"ETech": 3}, "A Mythic may start with at most 2 ETech."),
    ],
)
def test_b23_each_kind_has_its_points_and_its_open_attributes(night, folk, fields, problem):
    assert problems(night, folk, **fields) == problem


def test_b23_a_demon_has_two_free_core_points_and_pays_double_for_standards(night):
    assert [spent(night, "Demon", **more) for more in ({}, {"PHY": 5}, {"WIL": 2})] == [0, 4, 4]


def test_b23_mythics_can_be_switched_off(night):
    night.send(GM, "switch.set", switch="mythics", value=False)
    assert "without Mythics" in problems(night, "Mythic")


def test_b24_elftech_gives_twice_its_rating_in_gadget_dice(night):
    assert problems(night, "Elf", ETech=4, gadgets=GADGETS) == ""
    assert "ETech gives 6" in problems(night, "Elf", ETech=3, gadgets=GADGETS)


def test_b24_a_gadget_adds_to_the_pools_of_whoever_holds_it(night):
    toby, friend = night.hero(ETech=4, gadgets=GADGETS), night.hero(OTHER, "Human")
    assert contests(night.move(PLAYER, "race", [3] * 3, actor=toby))[0].action.pool == "jetpack 3"
    with pytest.raises(Forbidden):
        night.move(OTHER, "hand_gadget", figure=toby, gadget="jetpack", to=friend)
    night.move(PLAYER, "hand_gadget", figure=toby, gadget="jetpack", to=friend)
    assert contests(night.move(OTHER, "race", [3] * 3, actor=friend))[0].action.pool == "jetpack 3"
    assert contests(night.move(PLAYER, "race", [3], actor=toby))[0].action.pool == "half DEX 1"
    night.move(OTHER, "hand_gadget", figure=toby, gadget="jetpack", to=toby)
    assert night.sheet(toby).gadgets[0].holder is None


def test_b25_tinkering_turns_mov_3_off_3_sen_1_def_1_into_off_6_sen_1(night):
    toby = night.hero(ETech=4, gadgets=GADGETS)
    night.move(PLAYER, "tinker", figure=toby, shares={"jetpack": 0, "vest": 0, "gun": 7}, lose="gun")
    assert {g.attribute: g.dice for g in night.sheet(toby).gadgets if g.dice} == {"OFF": 6, "SEN": 1}
    assert night.sheet(toby).gadget_dice == 7
    night.move(GM, "restore", figure=toby)
    assert night.sheet(toby).gadget_dice == 8


@pytest.mark.parametrize(
    ("shares", "lose", "reason"),
    [
        ({"jetpack": 0, "vest": 0, "goggles": 0, "gun": 8}, "gun", "not 5"),
        ({"gun": 4}, "gun", "shares out 9"),
        ({"vest": 0, "gun": 4}, "vest", "a gadget that has one"),
    ],
)
def test_b25_tinkering_moves_at_most_half_the_dice_and_makes_none(night, shares, lose, reason):
    with pytest.raises(Illegal, match=reason):
        night.move(PLAYER, "tinker", figure=night.hero(ETech=4, gadgets=GADGETS), shares=shares, lose=lose)


def test_b25_the_sheet_is_no_way_round_tinkering_in_the_middle_of_a_game(night):
    toby = night.hero(ETech=4, gadgets=GADGETS)
    night.move(PLAYER, "race", [3] * 3, actor=toby)
    edit = {"figure": toby, "path": "gadgets.gun.dice", "value": 1, "expected": 3}
    with pytest.raises(Illegal, match="workbench"):
        night.send(PLAYER, "sheet.edit", **edit)
    night.send(GM, "night.end")
    night.send(PLAYER, "sheet.edit", **edit)


def test_b26_the_gm_ticks_each_reason_once_a_game_and_three_fun_dice_buy_an_ep(night):
    pip = night.hero(fun=5)
    for reason in ("showed-up", "mission", "danger", "scenes"):
        night.move(GM, "tick", figure=pip, reason=reason)
    with pytest.raises(Stale):
        night.move(GM, "tick", figure=pip, reason="mission")
    night.move(PLAYER, "trade", figure=pip)
    assert (night.counter(pip, "ep"), night.counter(pip, "fun")) == (5, 2)
    with pytest.raises(Illegal, match="3 Fun dice"):
        night.move(PLAYER, "trade", figure=pip)
    night.send(GM, "night.start")
    night.move(GM, "tick", figure=pip, reason="mission")


@pytest.mark.parametrize(("rating", "price"), [(0, 3), (1, 2), (3, 4), (4, 10)])
def test_b27_a_new_attribute_costs_three_and_a_raise_its_new_rating_or_twice_that_from_five(
    night, rating, price
):
    pip = night.hero(ep=10, LUK=rating, **GROWN)
    night.move(PLAYER, "buy", figure=pip, trait="LUK")
    assert (night.sheet(pip).rating("LUK"), night.counter(pip, "ep")) == (rating + 1, 10 - price)
    assert night.review(pip).problems == []


def test_b27_humans_buy_powers_unless_switched_off_and_may_tinker_with_elftech_bought_so(night):
    dot = night.hero(folk="Human", ep=20, ETech=1, gadgets=GADGETS[2:])
    tinker = {"figure": dot, "shares": {"goggles": 0, "vest": 2}, "lose": "vest"}
    with pytest.raises(Illegal, match="bought with EP"):
        night.move(PLAYER, "tinker", **tinker)
    night.move(PLAYER, "buy", figure=dot, trait="ETech")
    night.move(PLAYER, "tinker", **tinker)
    night.send(GM, "switch.set", switch="humans_buy_powers", value=False)
    with pytest.raises(Illegal, match="not open"):
        night.move(PLAYER, "buy", figure=dot, trait="OFF")
    night.move(PLAYER, "buy", figure=dot, trait="PRO", name="Nurse")
    assert [(knack.name, knack.rating) for knack in night.sheet(dot).knacks] == [("Nurse", 1)]


def test_b28_the_bestiary_has_the_five_monsters_with_their_numbers():
    assert [grinch.summary() for grinch in Grinch.ready_made().values()] == [
        "PHY 2 · DEX 2 · MEN 1 · DEF 2 · OFF 2",
        "PHY 1 · DEX 3 · MEN 1 · DEF 1 · MOV 3 · OFF 2",
        "PHY 2 · DEX 3 · MEN 2 · HIDE 3 · OFF 1 · HOB 1",
        "PHY 1 · DEX 1 · MEN 2 · MAK 6",
        "PHY 4 · DEX 3 · MEN 1 · MAK 3",
    ]


def test_b28_several_grinches_drop_at_once_each_with_its_own_damage_and_heroes_act_first(night):
    drop = night.send(GM, "sheet.create", kind="grinch", ready_made="shambler", count=3)[0].figures
    pip = night.hero()
    night.send(GM, "counter.set", figure=drop[1], counter="damage", value=2)
    assert [(night.sheet(id).name, night.counter(id, "damage")) for id in drop] == [
        ("Shambler 1", 0),
        ("Shambler 2", 2),
        ("Shambler 3", 0),
    ]
    night.send(GM, "turns.start")
    assert night.store.records["turns"]["only"]["order"] == [pip, *drop]


def test_there_is_a_legal_and_finished_ready_made_character_of_each_kind():
    characters = Character.ready_made().values()
    assert [character.folk for character in characters] == ["Elf", "Human", "Angel", "Demon", "Mythic"]
    for character in characters:
        review = character.review(Switches())
        assert (review.problems, review.hints) == ([], []), character.name
