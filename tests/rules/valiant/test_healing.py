import pytest

from rules import counters
from rules.errors import Forbidden, Illegal
from tests.rules.cast import GM, OTHER, PLAYER
from tests.rules.valiant.team import by, hurt, lines, of, power, sides


def bank(play):
    return counters.value(play.table, None, "pp")


def test_v15_restoration_buys_back_one_pip_of_either_track_for_a_plot_point(play):
    hero = play.hero(counters=hurt(2, 10, pp=2))
    assert "comes round" in lines(play.do(PLAYER, "restore", figure=hero, track="health"))
    play.do(PLAYER, "restore", figure=hero, track="armor")
    assert (play.pips(hero), play.counter(hero, "pp"), bank(play)) == ((9, 1), 0, 3)
    with pytest.raises(Illegal, match="takes 1 Plot Point"):
        play.do(PLAYER, "restore", figure=hero, track="armor")


def test_v15_restoration_of_a_full_track_is_refused_and_a_villains_is_the_lead_narrators_to_pay(play):
    villain = play.villain(counters=hurt(armor=1))
    with pytest.raises(Illegal, match="lost no Health"):
        play.do(GM, "restore", figure=villain, track="health")
    play.do(GM, "restore", figure=villain, track="armor")
    assert (play.pips(villain), bank(play)) == ((30, 10), 0)


def test_v16_revive_rolls_the_action_die_for_armor_only(play):
    hero = play.hero(counters=hurt(3, 4))
    [healed] = of(play.do(PLAYER, "revive", [8], actor=hero), "amount")
    assert (healed.dice[0].sides, play.pips(hero)) == (8, (10, 6))


def test_v16_revive_is_once_a_narration_unless_overruled(play):
    hero = play.hero(counters=hurt(9))
    play.send(GM, "turns.start")
    play.do(PLAYER, "revive", [1], actor=hero)
    with pytest.raises(Illegal, match="had a Revive this narration"):
        play.do(PLAYER, "revive", actor=hero)
    play.do(GM, "revive", [1], actor=hero, overrule=True)
    play.next_turn()
    play.do(PLAYER, "revive", [1], actor=hero)
    assert play.pips(hero) == (4, 10)


def test_v16_with_no_turn_order_another_action_starts_a_new_narration(play):
    hero = play.hero(counters=hurt(9))
    play.do(PLAYER, "revive", [1], actor=hero)
    with pytest.raises(Illegal):
        play.do(PLAYER, "revive", actor=hero)
    play.do(PLAYER, "challenge", [1, 1, 9], actor=hero)
    play.do(PLAYER, "revive", [1], actor=hero)
    assert play.pips(hero) == (3, 10)


def test_v16_only_the_lead_narrator_grants_a_modifier_for_the_narration(play):
    hero = play.hero(counters=hurt(9))
    with pytest.raises(Forbidden):
        play.do(PLAYER, "revive", actor=hero, modifier=2)
    play.do(PLAYER, "revive", actor=hero, narration="I weld on a car door")
    assert of(play.answer(GM, "grant-2", [3]), "amount")[0].arithmetic == "3 + 2 = 5"


def test_v17_recuperation_is_action_plus_mental_against_the_d20_and_heals_the_action_die_of_armor(play):
    medic, hero = play.hero(level="Enhanced", mental=10), play.hero(OTHER, counters=hurt(4, 4))
    events = play.do(PLAYER, "recuperate", [3, 3, 5, 6], actor=medic, target=hero)
    assert (sides(of(events, "roll")[0].actor), of(events, "amount")[0].dice[0].sides) == ([6, 10], 6)
    assert play.pips(hero) == (10, 6)


def test_v17_with_a_power_it_heals_the_power_die(play):
    hero = play.hero(powers=[power(12)], counters=hurt(10))
    play.do(PLAYER, "recuperate", [3, 3, 5, 9], actor=hero, power="p")
    assert play.pips(hero) == (9, 10)


def test_v17_it_is_tried_once_between_scenes_and_never_in_one(play):
    hero = play.hero(counters=hurt(4))
    play.do(PLAYER, "recuperate", [3, 3, 20], actor=hero)
    with pytest.raises(Illegal, match="has been treated"):
        play.do(PLAYER, "recuperate", actor=hero)
    play.send(GM, "scene.start")
    with pytest.raises(Illegal, match="between scenes"):
        play.do(PLAYER, "recuperate", actor=hero)
    play.send(GM, "scene.end")
    play.do(PLAYER, "recuperate", [3, 3, 1, 2], actor=hero)
    assert play.pips(hero) == (8, 10)


def test_v17_the_lead_narrator_names_outside_help_and_allows_wounds(play):
    hero = play.hero(counters=hurt(10, 4))
    with pytest.raises(Forbidden):
        play.do(PLAYER, "recuperate", actor=hero, wounds=True)
    play.do(PLAYER, "recuperate", actor=hero, narration="A friend runs a clinic")
    play.answer(GM, "allow", [3, 3, 1, 10], die="10", heals="wounds")
    assert play.pips(hero) == (6, 10)


def test_v17_with_real_dice_the_healer_throws_the_challenge_and_then_the_amount(play):
    play.switch("real_dice", True)
    hero = play.hero(counters=hurt(9))
    play.do(PLAYER, "recuperate", [2], actor=hero, faces=[3, 3])
    play.send(PLAYER, "roll.answer", roll=play.rolls[0].id, choice="throw", faces=[5])
    assert (play.pips(hero), play.rolls) == ((6, 10), [])


@pytest.mark.parametrize(("die", "rolled"), [(12, 8), (6, 6)])
def test_v18_reconstitution_rolls_the_smaller_of_the_power_and_action_dice(play, die, rolled):
    medic, hero = play.hero(powers=[power(die, reconstitution=True)]), play.hero(OTHER, counters=hurt(10, 4))
    [healed] = of(play.do(PLAYER, "reconstitute", [6], actor=medic, target=hero, power="p"), "amount")
    assert (healed.dice[0].sides, play.pips(hero)) == (rolled, (2, 10))


def test_v18_reconstitution_cures_a_condition_instead(play):
    medic, hero = play.hero(powers=[power(reconstitution=True)]), play.hero(OTHER)
    play.do(GM, "impose", figure=hero, condition="Stunned")
    cure = play.sheet(hero).play.conditions[0].id
    play.do(PLAYER, "reconstitute", actor=medic, target=hero, power="p", cure=cure)
    assert not play.conditions(hero)


def test_v18_a_healer_heals_or_attacks_in_a_turn_but_not_both(play):
    medic, villain = play.hero(powers=[power(reconstitution=True)], counters=hurt(9)), play.villain()
    play.send(GM, "turns.start")
    play.do(PLAYER, "reconstitute", [1], actor=medic, power="p")
    with pytest.raises(Illegal, match="has healed this turn"):
        play.attack(medic, villain, [])
    play.next_turn(), play.next_turn()
    play.attack(medic, villain, [1, 1, 2, 2])
    with pytest.raises(Illegal, match="has attacked this turn"):
        play.do(PLAYER, "reconstitute", actor=medic, power="p")


@pytest.mark.parametrize(("marked", "lost", "reason"), [(True, 10, "Knocked Out"), (False, 1, "not a Recon")])
def test_v18_it_takes_a_conscious_healer_with_such_a_power(play, marked, lost, reason):
    medic = play.hero(powers=[power(reconstitution=marked)], counters=hurt(health=lost))
    with pytest.raises(Illegal, match=reason):
        play.do(PLAYER, "reconstitute", actor=medic, power="p")


def test_v19_regeneration_comes_at_the_start_of_the_turn_health_first_conscious_or_not(play):
    play.hero(OTHER, "Bolt")
    hero = play.hero(health=4, powers=[power(regeneration=3)], counters=hurt(10, 4))
    play.send(GM, "turns.start")
    assert "Ace regains 3 Health, now 3 of 4 (Regeneration)." in lines(play.next_turn())
    play.next_turn()
    play.next_turn()
    assert play.pips(hero) == (2, 4)


def test_v19_the_number_of_hidden_events_does_not_tell_whether_a_villain_regenerates(play):
    play.hero()
    play.villain("Plain")
    play.villain("Scratched", powers=[power(regeneration=3)], counters=hurt(5))
    play.villain("Wounded", powers=[power(regeneration=3)], counters=hurt(5, 1))
    play.send(GM, "turns.start")
    assert len({len(play.next_turn()) for _ in range(3)}) == 1


def test_v19_a_knocked_out_villain_looks_out_of_the_fight_until_it_regenerates(play):
    play.hero()
    villain = play.villain(powers=[power(regeneration=1)], counters=hurt(30, 10))
    play.send(GM, "turns.start")
    assert play.sheet(villain).sits_out()
    assert "Vex comes round" in lines(play.next_turn())


def test_v13_the_number_of_hidden_events_does_not_tell_whether_a_villains_armor_held(play):
    hero, villains = play.hero(), [play.villain(armor=armor) for armor in (0, 2, 30)]
    play.send(GM, "scene.start")
    assert len({len(play.attack(hero, villain, [*by(1), 4])) for villain in villains}) == 1


@pytest.mark.parametrize(("capped", "armor"), [(True, 1), (False, 5)])
def test_v19_a_switch_caps_regeneration_by_level(play, capped, armor):
    play.switch("cap_regeneration", capped)
    hero = play.hero(level="Support", powers=[power(regeneration=5)], counters=hurt(10))
    play.send(GM, "turns.start")
    assert play.pips(hero) == (armor, 10)


def test_v20_an_event_starts_with_3_plot_points_each_and_1_for_the_lead_narrator(play):
    hero = play.hero(counters={"pp": 0})
    play.send(GM, "counter.set", counter="pp", value=7)
    play.send(GM, "night.start")
    assert (play.counter(hero, "pp"), bank(play)) == (3, 1)


def test_v20_the_lead_narrator_awards_them_up_to_5(play):
    hero = play.hero()
    play.do(GM, "award", figure=hero), play.do(GM, "award", figure=hero)
    with pytest.raises(Illegal, match="at most 5"):
        play.do(GM, "award", figure=hero)
    with pytest.raises(Forbidden):
        play.do(PLAYER, "award", figure=hero)


def test_v20_the_numbers_are_the_tables_to_edit(play):
    (
        play.switch("plot_points_start", 6),
        play.switch("plot_points_most", 7),
        play.switch("narrator_plot_points", 4),
    )
    hero = play.hero()
    assert play.counter(hero, "pp") == 6
    play.do(GM, "award", figure=hero)
    assert (play.counter(hero, "pp"), bank(play)) == (7, 4)


def test_v20_anyone_spends_one_on_a_twist_and_the_lead_narrator_receives_a_players(play):
    hero = play.hero()
    assert "The lights fail" in lines(play.do(PLAYER, "twist", figure=hero, text="The lights fail"))
    assert (play.counter(hero, "pp"), bank(play)) == (2, 2)
    with pytest.raises(Forbidden):
        play.do(PLAYER, "twist", text="With their points")
    play.do(GM, "twist", text="They come back on")
    assert bank(play) == 1
