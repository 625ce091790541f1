"""The controls that every game shares."""

import pytest

from rules import rolls
from rules.errors import Forbidden, Illegal, Malformed, NeedFaces, Stale, Unknown
from rules.features.sheets.commands import flags
from rules.records import Clock, Turns
from tests.rules.black_christmas.party import contests
from tests.rules.cast import GM, OTHER, PLAYER, SPECTATOR


def edit(night, sender, figure, path, value, expected):
    return night.send(sender, "sheet.edit", figure=figure, path=path, value=value, expected=expected)


def test_edits_of_different_fields_both_win_and_a_stale_one_is_a_conflict(night):
    pip = night.hero()
    edit(night, PLAYER, pip, "concept", "Toy tester", "")
    edit(night, GM, pip, "name", "Pippa", "Pip")
    with pytest.raises(Stale) as conflict:
        edit(night, PLAYER, pip, "name", "Pipkin", "Pip")
    assert conflict.value.details == {"current": "Pippa"}
    assert (night.sheet(pip).name, night.sheet(pip).concept) == ("Pippa", "Toy tester")


def test_list_items_keep_their_ids_when_others_are_removed(night):
    pip = night.hero()
    for name in ("Sled", "Shovel"):
        night.send(PLAYER, "sheet.add_item", figure=pip, path="gear", item={"name": name})
    sled, shovel = (gear.id for gear in night.sheet(pip).gear)
    night.send(PLAYER, "sheet.remove_item", figure=pip, path=f"gear.{sled}")
    edit(night, PLAYER, pip, f"gear.{shovel}.dice", 2, 1)
    with pytest.raises(Stale, match="no longer on the sheet"):
        edit(night, PLAYER, pip, f"gear.{sled}.dice", 2, 1)
    assert [(gear.name, gear.dice) for gear in night.sheet(pip).gear] == [("Shovel", 2)]


@pytest.mark.parametrize(
    ("sender", "path", "value", "expected", "refusal"),
    [
        (OTHER, "name", "Mine", "Pip", Forbidden),
        (SPECTATOR, "name", "Mine", "Pip", Forbidden),
        (PLAYER, "counters.fun", 9, 0, Malformed),
        (PLAYER, "play.next_roll", 9, 0, Forbidden),
        (PLAYER, "attributes.PHY.rating", -1, 1, Malformed),
        (PLAYER, "attributes.PHY.colour", 1, None, Malformed),
        (PLAYER, "version", 2, 1, Malformed),
    ],
)
def test_an_edit_must_be_the_senders_to_make_and_fit_the_sheet(night, sender, path, value, expected, refusal):
    with pytest.raises(refusal):
        edit(night, sender, night.hero(), path, value, expected)


def test_a_player_cannot_bring_banked_dice_with_a_new_sheet(night):
    [placed] = night.send(PLAYER, "sheet.create", kind="character", sheet={"counters": {"fun": 50}})
    assert night.counter(placed.figures[0], "fun") == 0


def test_a_broken_sheet_is_flagged_until_approved_and_again_by_a_new_problem(night):
    dot = night.hero(folk="Human", PHY=2, DEX=2, MEN=2, ETech=1)
    night.send(GM, "sheet.approve", figure=dot)
    assert flags(night.table, night.table.figure(dot)) == []
    edit(night, PLAYER, dot, "attributes.OFF.rating", 1, 0)
    assert flags(night.table, night.table.figure(dot)) == ["OFF is not open to a Human."]


def test_the_log_says_when_the_gm_sets_a_trait_or_a_counter_by_hand(night):
    pip = night.hero()
    [trait] = edit(night, GM, pip, "attributes.DEX.rating", 4, 1)
    [counter] = night.send(GM, "counter.set", figure=pip, counter="fun", value=3)
    assert [(e.line, e.by_hand) for e in (trait, counter)] == [
        ("Pip: DEX rating 1 → 4.", True),
        ("Pip: +3 Fun dice, now 3.", True),
    ]


def test_a_sheet_can_be_handed_on_and_a_seat_can_hold_several(night):
    pip, _ = night.hero(), night.hero(OTHER, name="Nog")
    night.send(PLAYER, "sheet.hand", figure=pip, seat=OTHER)
    assert [figure.seat for figure in night.table.figures()] == [OTHER, OTHER]
    with pytest.raises(Forbidden):
        night.move(PLAYER, "race", actor=pip)


def test_players_do_not_know_of_what_is_offstage_or_on_the_gms_shelf(night):
    pip = night.hero()
    for place in ("offstage", "shelf"):
        lurker = night.create(GM, "grinch", place, name="Lurker")
        with pytest.raises(Unknown):
            night.move(PLAYER, "attack", actor=pip, target=lurker)
    assert "Lurker" not in str(night.seen_by(PLAYER))


def test_a_grinch_kept_on_the_shelf_is_dropped_as_fresh_copies(night):
    gloop = night.grinch(PHY=5, counters={"damage": 3})
    [kept] = night.send(GM, "sheet.create", kind="grinch", copy_of=gloop, place="shelf")[0].figures
    copies = night.send(GM, "sheet.create", kind="grinch", copy_of=kept, count=2)[0].figures
    sheets = [night.sheet(id) for id in copies]
    assert [(s.name, s.rating("PHY"), s.counters["damage"]) for s in sheets] == [
        ("Gloop 2", 5, 0),
        ("Gloop 3", 5, 0),
    ]


def test_a_house_rule_is_checked_and_logged(night):
    with pytest.raises(Malformed, match="botch"):
        night.send(GM, "switch.set", switch="botch", value="never")
    assert (
        night.send(GM, "switch.set", switch="mythics", value=False)[0].line
        == "House rule: Mythics is now off."
    )


# Undo and void


def test_undo_can_be_repeated_and_leaves_other_peoples_edits_alone(night):
    pip = night.hero()
    edit(night, PLAYER, pip, "name", "A", "Pip")
    edit(night, PLAYER, pip, "name", "B", "A")
    edit(night, GM, pip, "concept", "Kept", "")
    night.send(PLAYER, "undo")
    night.send(PLAYER, "undo")
    assert (night.sheet(pip).name, night.sheet(pip).concept) == ("Pip", "Kept")


def test_undo_is_refused_once_the_value_has_changed_again(night):
    pip = night.hero()
    edit(night, PLAYER, pip, "name", "A", "Pip")
    edit(night, GM, pip, "name", "B", "A")
    with pytest.raises(Stale, match="changed again"):
        night.send(PLAYER, "undo")


def test_a_player_undoes_neither_a_roll_nor_somebody_elses_command(night):
    pip = night.hero()
    edit(night, PLAYER, pip, "name", "A", "Pip")
    with pytest.raises(Forbidden, match="Only Pat"):
        night.send(OTHER, "undo", seq=night.store.last_seq)
    night.move(PLAYER, "race", [3], actor=pip)
    with pytest.raises(Forbidden, match="belongs to a roll"):
        night.send(PLAYER, "undo")
    with pytest.raises(Illegal, match="Void the roll"):
        night.send(GM, "undo", seq=night.store.last_seq)


def test_undoing_a_secret_stays_secret(night):
    gloop = night.grinch()
    edit(night, GM, gloop, "concept", "Santa in disguise", "")
    night.send(GM, "undo")
    assert "Santa" not in str(night.seen_by(PLAYER))


def stunt_that_wounds(night):
    pip, gloop = night.hero(PHY=2, fun=2), night.grinch()
    night.move(PLAYER, "attack", actor=pip, target=gloop, stunt="Wheee", fun=1)
    roll = night.rolls[0].id
    night.answer(GM, "award-3", [5] * 5 + [2, 5, 5, 2])
    assert (night.counter(pip, "fun"), night.counter(gloop, "damage")) == (4, 2)
    return pip, gloop, roll


def test_a_void_returns_what_was_spent_takes_back_what_was_earned_and_reverses_damage(night):
    pip, gloop, roll = stunt_that_wounds(night)
    history = list(night.store.log)
    night.send(GM, "roll.void", roll=roll)
    assert (night.counter(pip, "fun"), night.counter(gloop, "damage")) == (2, 0)
    assert night.store.log[: len(history)] == history
    assert "voids" in str(night.seen_by(SPECTATOR))
    assert night.table.one(Clock).scene_open
    with pytest.raises(Stale):
        night.send(GM, "roll.void", roll=roll)


def test_a_void_moves_counters_by_their_difference_and_stops_at_zero(night):
    pip, gloop, roll = stunt_that_wounds(night)
    night.send(GM, "counter.set", figure=pip, counter="fun", value=1)
    night.send(GM, "counter.set", figure=gloop, counter="damage", change=5)
    night.send(GM, "roll.void", roll=roll)
    assert (night.counter(pip, "fun"), night.counter(gloop, "damage")) == (0, 5)


def test_a_void_reopens_the_pool(night):
    pip = night.hero(DEX=4)
    [roll] = contests(night.move(PLAYER, "race", [2, 2], actor=pip))
    night.send(GM, "roll.void", roll=roll.roll)
    [again] = contests(night.answer(PLAYER, "again", [5, 5]))
    assert (again.action.pool, again.roll != roll.roll, night.rolls) == ("half DEX 2", True, [])
    night.send(GM, "roll.void", roll=again.roll)
    assert [night.choices(PLAYER), len(night.rolls)] == [["again", "drop"], 1]


# Never stuck


def attack_on_a_player_who_asks(night):
    pip = night.hero(fun=2, stance={"ask_me": True})
    night.move(GM, "attack", actor=night.grinch(), target=pip)
    assert [wait.seat for wait in rolls.waiting(night.table)] == [PLAYER]
    return pip


def test_a_seat_that_is_marked_away_is_not_asked_and_its_roll_can_still_be_voided(night):
    pip = attack_on_a_player_who_asks(night)
    hit, _ = contests(night.send(GM, "seat.away", [5, 2, 5, 2], seat=PLAYER))
    assert (night.rolls, night.counter(pip, "damage")) == ([], 1)
    night.send(GM, "roll.void", roll=hit.roll)
    assert (night.counter(pip, "damage"), night.table.seat(PLAYER).away) == (0, True)


def test_the_gm_answers_for_anyone_and_nobody_else_does(night):
    attack_on_a_player_who_asks(night)
    with pytest.raises(Forbidden, match="for Pat"):
        night.answer(OTHER, "dodge")
    with pytest.raises(Malformed, match="0 to 2"):
        night.answer(GM, "dodge", fun=3)
    assert contests(night.answer(GM, "dodge", [2, 5]))[0].by_hand


def test_the_gm_settles_an_open_roll_as_it_stands(night):
    attack_on_a_player_who_asks(night)
    assert len(contests(night.send(GM, "roll.settle", [5, 2, 5, 2], roll=night.rolls[0].id))) == 2
    assert not night.rolls


def test_a_roll_goes_when_its_figure_is_removed_and_comes_back_with_the_undo(night):
    pip = attack_on_a_player_who_asks(night)
    night.send(GM, "sheet.remove", figure=pip)
    assert not night.rolls
    night.send(GM, "undo")
    assert night.choices(PLAYER) == ["dodge"]


# Real dice


def test_real_dice_need_the_gms_leave(night):
    with pytest.raises(Illegal, match="not allowed real dice"):
        night.move(PLAYER, "race", actor=night.hero(), faces=[4])


def test_real_dice_are_asked_for_a_handful_at_a_time_and_judged_by_the_same_rules(night):
    night.send(GM, "switch.set", switch="real_dice", value=True)
    attack = {"actor": night.hero(DEX=2), "target": night.grinch()}
    for faces, wanted in [
        ([], "Roll 2d6 to hit"),
        ([6, 3], "Roll 1d6 more"),
        ([6, 3, 2], "Roll 1d6 for damage"),
    ]:
        with pytest.raises(NeedFaces, match=wanted):
            night.move(PLAYER, "attack", [2], faces=faces, **attack)
    for faces, cause in [([7, 3], "cannot show 7"), ([6, 3, 2, 4, 4], "more faces")]:
        with pytest.raises(Malformed, match=cause):
            night.move(PLAYER, "attack", [2, 2], faces=faces, **attack)
    hit, damage = contests(night.move(PLAYER, "attack", [2, 2], faces=[6, 3, 2, 4], **attack))
    assert (hit.successes, hit.real_dice, damage.result) == (3, True, "1 damage")


def test_with_real_dice_a_stunt_comes_back_to_the_player_to_throw(night):
    night.send(GM, "switch.set", switch="real_dice", value=True)
    night.move(PLAYER, "race", actor=night.hero(), stunt="Wheee", faces=[])
    night.answer(GM, "award-1")
    [roll] = contests(night.send(PLAYER, "roll.answer", roll=night.rolls[0].id, choice="throw", faces=[4, 5]))
    assert (roll.successes, roll.real_dice) == (2, True)


# Turns and nights


def test_turns_go_round_and_a_second_tap_skips_nobody(night):
    gloop, pip = night.grinch(), night.hero()
    night.send(GM, "turns.start")
    with pytest.raises(Forbidden):
        night.send(OTHER, "turns.next")
    night.send(PLAYER, "turns.next", after=pip)
    with pytest.raises(Stale):
        night.send(GM, "turns.next", after=pip)
    assert night.table.one(Turns).current == gloop
    assert night.send(GM, "turns.next")[0].line == "Round 2: it is Pip's turn."


def test_the_order_follows_the_gm_and_the_scene_and_passes_over_those_who_are_out(night):
    pip, gloop = night.hero(), night.grinch()
    night.send(GM, "turns.start")
    late = night.grinch()
    night.send(GM, "turns.order", order=[pip, late, gloop])
    night.move(GM, "out", figure=late)
    night.send(GM, "turns.next")
    assert night.table.one(Turns).current == gloop
    night.send(GM, "sheet.remove", figure=gloop)
    turns = night.table.one(Turns)
    assert (turns.order, turns.current, turns.round) == ([pip, late], pip, 2)


def test_the_first_roll_starts_a_night_and_a_scene_and_offers_lapse_with_the_scene(night):
    events = night.move(PLAYER, "race", [1], actor=night.hero(LUK=1))
    assert [event.line for event in events[:2]] == ["Game 1 begins.", "Scene 1 begins."]
    assert night.choices() == ["luck"]
    night.send(GM, "scene.start", title="The roof")
    assert (night.rolls, night.table.one(Clock).scene) == ([], 2)
