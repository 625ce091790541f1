import pytest

from rules import engine
from rules.errors import Forbidden, Illegal, Malformed
from tests.rules.black_christmas.party import ATTACK, contests, sizes
from tests.rules.cast import GM, OTHER, PLAYER


def gear(use, dice):
    return {"id": use[:4], "name": use, "use": use, "dice": dice}


def knack(attribute, rating, id="k"):
    return {"id": id, "attribute": attribute, "name": "Baking", "rating": rating}


def preview(night, sender, **fields):
    table = night.table
    sender = table.seat(sender)
    return engine.preview(table, sender, engine.read(night.game, sender, {"type": ATTACK, **fields}).command)


def test_b7_two_attributes_are_summed_against_any_others(night):
    pip, rival = night.hero(EMP=2, MEN=1), night.hero(OTHER, WIL=2)
    events = night.move(
        PLAYER, "roll", [5, 5, 5, 2, 2], actor=pip, traits=["EMP", "MEN"], target=rival, against=["WIL"]
    )
    [roll] = contests(events)
    assert (roll.action.pool, roll.opposition.pool, roll.successes) == ("EMP 2 + MEN 1", "WIL 2", 3)


def test_b7_three_attributes_are_too_many(night):
    with pytest.raises(Malformed, match="traits"):
        night.move(PLAYER, "roll", actor=night.hero(), traits=["PHY", "DEX", "MEN"])


def test_b8_an_attack_is_dex_and_off_against_dex_and_def(night):
    pip, gloop = night.hero(DEX=2, OFF=1, MOV=3), night.grinch(DEX=1, DEF=3, MOV=2)
    [hit] = contests(night.move(PLAYER, "attack", [2] * 3 + [5] * 4, actor=pip, target=gloop))
    assert (sizes(hit), hit.result) == ((3, 4), "miss")


@pytest.mark.parametrize(("chase", "pool"), [(True, 5), (False, 2)])
def test_b8_a_target_that_evades_adds_mov_and_the_attacker_may_add_its_own(night, chase, pool):
    pip, gloop = night.hero(DEX=2, MOV=3), night.grinch(DEX=3, MOV=2, stance={"evades": True})
    [hit] = contests(night.move(PLAYER, "attack", [2] * pool + [5] * 5, actor=pip, target=gloop, chase=chase))
    assert sizes(hit) == (pool, 5)


@pytest.mark.parametrize(("ranged", "pool"), [(False, 3), (True, 1)])
def test_b9_a_hit_goes_straight_on_to_damage_and_successes_are_damage(night, ranged, pool):
    pip, gloop = night.hero(PHY=2, OFF=1), night.grinch()
    events = night.move(
        PLAYER, "attack", [5, 5, 2] + [4] * pool + [2], actor=pip, target=gloop, ranged=ranged
    )
    assert sizes(contests(events)[1]) == (pool, 1)
    assert night.counter(gloop, "damage") == pool
    assert night.choices() == ["out"]


def test_b9_banked_dice_for_defence_are_set_beforehand(night):
    pip, gloop = night.hero(fun=3, stance={"fun_to_dodge": 1, "fun_to_soak": 4}), night.grinch(DEX=3)
    hit, damage = contests(night.move(GM, "attack", [5, 5, 5, 2, 2, 3, 4, 4, 4], actor=gloop, target=pip))
    assert (sizes(hit), sizes(damage), night.counter(pip, "fun")) == ((3, 2), (1, 3), 0)


def test_b9_a_seat_is_asked_mid_roll_only_if_it_has_chosen_to_be(night):
    pip, gloop = night.hero(fun=2, stance={"ask_me": True}), night.grinch(DEX=3)
    night.move(GM, "attack", actor=gloop, target=pip)
    assert night.choices(PLAYER) == ["dodge"]
    night.answer(PLAYER, "dodge", [5, 5, 5, 2, 2], fun=1)
    assert night.choices(PLAYER) == ["soak"]
    night.answer(PLAYER, "soak", [5, 2], fun=0)
    assert (night.counter(pip, "fun"), night.counter(pip, "damage"), night.rolls) == (1, 1, [])


def test_b10_damage_divided_by_phy_comes_off_every_pool_before_fun_dice_join(night):
    pip = night.hero(PHY=2, DEX=2, damage=7, fun=1)
    [roll] = contests(night.move(PLAYER, "roll", [4], actor=pip, traits=["DEX"], fun=1))
    assert (roll.action.pool, roll.action.dice[0].marks) == ("DEX 2 − wounds 3 + Fun 1", ["fun"])
    [hit, _] = contests(night.move(GM, "attack", [3, 3], actor=night.grinch(), target=pip))
    assert sizes(hit) == (1, 0)


def test_b10_the_gm_heals_and_marks_a_figure_out_of_action(night):
    pip = night.hero(damage=4)
    night.send(GM, "counter.set", figure=pip, counter="damage", change=-3)
    night.move(GM, "out", figure=pip)
    assert night.counter(pip, "damage") == 1
    with pytest.raises(Forbidden, match="out of action"):
        night.move(PLAYER, "race", actor=pip)


def test_b11_a_weapon_and_kevlar_add_dice_only_after_a_hit(night):
    pip, gloop = night.hero(gear=[gear("ranged", 3)]), night.grinch(gear=[gear("armour", 2)])
    hit, damage = contests(
        night.move(PLAYER, "attack", [5, 2] + [3] * 6, actor=pip, target=gloop, weapon="rang")
    )
    assert (sizes(hit), sizes(damage)) == ((1, 1), (3, 3))


def test_b11_a_light_adds_to_sense(night):
    pip = night.hero(SEN=1, gear=[gear("sense", 3)])
    assert sizes(*contests(night.move(PLAYER, "roll", [2] * 4, actor=pip, traits=["SEN"]))) == (4, 0)


@pytest.mark.parametrize(("seeker", "pool"), [({"SEN": 3}, 3), ({"MEN": 3}, 2)])
def test_b12_hide_is_against_sen_or_half_men(night, seeker, pool):
    events = night.move(
        PLAYER, "hide", [3] * (2 + pool), actor=night.hero(HIDE=2), target=night.grinch(**seeker)
    )
    assert sizes(*contests(events)) == (2, pool)


def test_b12_anyone_hides_with_one_free_die_but_sen_finds_them_without_a_roll(night):
    pip = night.hero()
    assert sizes(*contests(night.move(PLAYER, "hide", [3, 2], actor=pip, target=night.grinch()))) == (1, 1)
    keen = night.grinch(SEN=1)
    assert "without a roll" in night.move(PLAYER, "hide", actor=pip, target=keen)[-1].line
    assert "without a roll" in night.move(GM, "spot", actor=keen, target=pip)[-1].line


@pytest.mark.parametrize(("against", "pool"), [("SEN", 1), ("WIL", 3)])
def test_b13_an_illusion_is_against_sen_or_wil(night, against, pool):
    pip, gloop = night.hero(ILL=2), night.grinch(SEN=1, WIL=3)
    events = night.move(PLAYER, "illusion", [3] * (2 + pool), actor=pip, target=gloop, against=against)
    assert sizes(*contests(events)) == (2, pool)


def test_b13_a_race_uses_mov_or_half_dex_and_exotic_movement_counts_half(night):
    pip, gloop = night.hero(MOV=5, exotic_move=True), night.grinch(DEX=3)
    assert sizes(*contests(night.move(PLAYER, "race", [3] * 5, actor=pip, target=gloop))) == (3, 2)


def test_b14_make_three_gives_two_dice_for_this_turn(night):
    pip, gloop = night.hero(knacks=[knack("MAK", 3)]), night.grinch()
    night.send(GM, "turns.start")
    with pytest.raises(Illegal, match="up to 2 dice"):
        night.move(PLAYER, "make", actor=pip, make="k", shares={"OFF": 3})
    events = night.move(PLAYER, "make", [5, 5, 5, 2, 2], actor=pip, make="k", shares={"OFF": 1, "MOV": 1})
    assert sizes(*contests(events)) == (3, 2)
    [hit] = contests(night.move(PLAYER, "attack", [2, 1, 5], actor=pip, target=gloop))
    assert hit.action.pool == "DEX 1 + made OFF 1"
    night.send(PLAYER, "turns.next")
    night.send(GM, "turns.next")
    assert night.sheet(pip).play.made == {}


def test_b14_a_failed_make_grants_nothing(night):
    pip = night.hero(knacks=[knack("MAK", 1)])
    night.move(PLAYER, "make", [2, 5], actor=pip, make="k", shares={"OFF": 1})
    assert night.sheet(pip).play.made == {}


def test_b14_with_no_turn_order_made_dice_last_for_one_action(night):
    pip = night.hero(knacks=[knack("MAK", 1)])
    night.move(PLAYER, "make", [5, 2], actor=pip, make="k", shares={"MEN": 1})
    night.move(PLAYER, "roll", [3, 3], actor=pip, traits=["MEN"])
    assert night.sheet(pip).play.made == {}


def test_b15_a_hobby_adds_one_die_and_a_profession_one_for_each_full_two_points(night):
    pip = night.hero(knacks=[knack("HOB", 1, "h"), knack("PRO", 5, "p")])
    assert sizes(
        *contests(night.move(PLAYER, "roll", [3] * 4, actor=pip, traits=["MEN"], helps=["h", "p"]))
    ) == (4, 0)


@pytest.mark.parametrize(("folk", "pool"), [("Angel", 2), ("Elf", 1)])
def test_b15_angels_add_one_die_against_traditional_demons(night, folk, pool):
    events = night.move(
        PLAYER, "roll", [3] * pool, actor=night.hero(folk=folk), traits=["MEN"], against_demon=True
    )
    assert sizes(*contests(events)) == (pool, 0)


def test_b16_luck_after_a_failure_grants_a_retry_and_costs_a_die_until_the_scene_ends(night):
    pip, gloop = night.hero(LUK=2), night.grinch()
    night.move(PLAYER, "attack", [2, 5], actor=pip, target=gloop)
    luck, retry = contests(night.answer(PLAYER, "luck", [3, 3, 2, 5]))
    assert (sizes(luck), retry.result) == ((2, 0), "miss")
    luck, retry, damage = contests(night.answer(PLAYER, "luck", [3, 5, 2, 5, 2]))
    assert (sizes(luck), retry.result, damage.result) == ((1, 0), "hit", "1 damage")
    night.move(PLAYER, "attack", [2, 5], actor=pip, target=gloop)
    assert (len(night.rolls), night.choices()) == (1, ["out"])
    night.send(GM, "scene.end")
    assert night.sheet(pip).play.luck_used == 0


def test_b16_a_failed_luck_roll_grants_nothing(night):
    night.move(PLAYER, "roll", [1], actor=night.hero(LUK=2), traits=["MEN"])
    assert len(contests(night.answer(PLAYER, "luck", [1, 1]))) == 1
    assert not night.rolls


def test_b16_the_offer_lapses_when_the_figure_acts_again(night):
    pip = night.hero(LUK=2)
    night.move(PLAYER, "roll", [1], actor=pip, traits=["MEN"])
    night.move(PLAYER, "roll", [4], actor=pip, traits=["MEN"])
    assert not night.rolls


def test_b17_exposure_is_a_damage_roll_against_phy_and_def(night):
    imp = night.hero(folk="Demon", PHY=1, DEF=1)
    assert sizes(*contests(night.move(GM, "expose", [5, 5, 5, 2, 2], figure=imp, strength=3))) == (3, 2)
    assert night.counter(imp, "damage") == 3
    with pytest.raises(Illegal, match="no Demon"):
        night.move(GM, "expose", figure=night.hero(), strength=1)


def test_b18_a_stunt_waits_for_the_award_which_joins_the_roll_and_is_then_banked(night):
    pip, gloop = night.hero(), night.grinch()
    night.move(PLAYER, "attack", actor=pip, target=gloop, stunt="I ride the tinsel down")
    assert night.choices(PLAYER) == ["no-stunt", "withdraw"]
    with pytest.raises(Forbidden):
        night.answer(PLAYER, "award-3")
    hit, damage = contests(night.answer(GM, "award-2", [5, 4, 3, 2, 5, 2]))
    assert (sizes(hit), sizes(damage), night.counter(pip, "fun")) == ((3, 1), (1, 1), 2)


def test_b19_up_to_four_banked_dice_join_a_roll_and_are_spent(night):
    pip = night.hero(fun=6)
    with pytest.raises(Malformed, match="Fun dice must be at most 4"):
        night.move(PLAYER, "race", actor=pip, fun=5)
    night.move(PLAYER, "race", [3] * 5, actor=pip, fun=4)
    with pytest.raises(Illegal, match="has 2"):
        night.move(PLAYER, "race", actor=pip, fun=3)


def test_b19_the_bank_lasts_between_games(night):
    pip = night.hero(fun=6)
    for command in ("night.start", "night.end", "night.start"):
        night.send(GM, command)
    assert night.counter(pip, "fun") == 6


def test_b20_an_angel_uses_the_award_once_and_banks_nothing(night):
    oriel = night.hero(folk="Angel")
    night.move(PLAYER, "race", actor=oriel, stunt="Behold")
    assert sizes(*contests(night.answer(GM, "award-3", [3] * 4))) == (4, 0)
    assert night.counter(oriel, "fun") == 0


def test_b20_a_demon_gets_half_the_award_and_the_gm_is_offered_exposure(night):
    imp = night.hero(folk="Demon")
    night.move(PLAYER, "race", actor=imp, stunt="Wheee")
    assert sizes(*contests(night.answer(GM, "award-3", [3] * 3))) == (3, 0)
    assert night.choices(None) == ["expose-1", "expose-2", "expose-3"]
    night.answer(GM, "expose-2", [5, 5, 2])
    assert (night.counter(imp, "fun"), night.counter(imp, "damage"), night.rolls) == (2, 2, [])


def test_b28_players_see_a_hidden_grinchs_dice_but_not_the_traits_behind_them(night):
    pip, gloop = night.hero(), night.grinch(DEX=1, DEF=2)
    night.move(PLAYER, "attack", [2, 5, 4, 3], actor=pip, target=gloop)
    seen = night.seen_by(PLAYER)[-1]["opposition"]
    assert ([die["face"] for die in seen["dice"]], seen["pool"]) == ([5, 4, 3], None)
    assert "DEF" not in str(night.seen_by(PLAYER))
    assert night.seen_by(GM)[-1]["line"] == "Gloop rolled DEX 1 + DEF 2."


def test_only_the_gm_sees_the_chance_against_a_hidden_sheet(night):
    pip, gloop = night.hero(DEX=4), night.grinch(DEX=2)
    shown = preview(night, PLAYER, actor=pip, target=gloop)
    assert (shown.odds, shown.lines[0]) == (None, "4 dice (DEX 4) against a hidden sheet")
    assert preview(night, GM, actor=pip, target=gloop).odds() == pytest.approx(0.733, abs=0.005)
    night.send(GM, "sheet.reveal", figure=gloop)
    assert preview(night, PLAYER, actor=pip, target=gloop).odds() == pytest.approx(0.733, abs=0.005)


def test_the_gm_adds_and_removes_dice_and_the_log_says_by_hand(night):
    pip = night.hero(DEX=4)
    with pytest.raises(Forbidden):
        night.move(PLAYER, "race", actor=pip, extra=3)
    assert night.move(GM, "nudge", figure=pip, by=-1)[0].by_hand
    assert contests(night.move(PLAYER, "race", [3], actor=pip))[0].action.pool == "half DEX 2 − GM 1"
    [roll] = contests(night.move(GM, "race", [3] * 4, actor=pip, extra=1, extra_against=1))
    assert (sizes(roll), roll.by_hand) == ((3, 1), True)


def test_a_secret_roll_moves_public_counters_and_withholds_the_cause(night):
    pip, gloop = night.hero(), night.grinch()
    night.send(GM, "night.start")
    night.move(GM, "attack", [5, 2, 5, 2], actor=gloop, target=pip, secret=True)
    seen = night.seen_by(PLAYER)
    assert seen[-1]["line"] == "Pip: +1 damage, now 1."
    assert not [event for event in seen if event["type"] == "black-christmas.roll"]
