"""Figures that are out of action, stunts that are taken back, slips on a gadget, and namesakes."""

import pytest

from rules.errors import Forbidden, Illegal, Stale
from rules.games.black_christmas.game_over import game_over
from rules.panels import Look
from rules.records import Turns
from tests.rules.black_christmas.party import Night, contests
from tests.rules.cast import GM, OTHER, PLAYER

GADGETS = [{"id": "a", "attribute": "MOV", "dice": 1}, {"id": "b", "attribute": "DEF", "dice": 1}]


@pytest.fixture
def night():
    return Night()


def up(night):
    turns = night.table.one(Turns)
    return turns.current, turns.round


def test_a_figure_that_is_out_of_action_gets_no_turn_from_the_start(night):
    pip, gloop = night.hero(), night.grinch()
    night.move(GM, "out", figure=pip)
    night.send(GM, "turns.start")
    assert up(night) == (gloop, 1)


@pytest.mark.parametrize(("command", "fields"), [("sheet.remove", {}), ("sheet.move", {"place": "offstage"})])
def test_a_figure_that_is_out_of_action_gets_no_turn_from_a_leaver(night, command, fields):
    pip, leaver, out = night.hero(), night.hero(OTHER, name="Ivy"), night.grinch()
    night.send(GM, "turns.start")
    night.send(GM, "turns.next")
    night.move(GM, "out", figure=out)
    night.send(GM, command, figure=leaver, **fields)
    assert up(night) == (pip, 2)


def test_a_figure_that_is_out_of_action_has_no_luck_roll(night):
    pip = night.hero(LUK=2)
    night.move(PLAYER, "race", [2, 5], actor=pip, difficulty=1)
    [roll] = night.rolls
    night.move(GM, "out", figure=pip)
    with pytest.raises(Stale):
        night.send(PLAYER, "roll.answer", roll=roll.id, choice="luck")


def test_a_player_can_withdraw_a_stunt_and_spends_nothing(night):
    pip = night.hero(fun=2)
    night.move(PLAYER, "race", actor=pip, stunt="On a tray", fun=2)
    with pytest.raises(Forbidden):
        night.answer(OTHER, "withdraw")
    night.answer(PLAYER, "withdraw")
    assert (night.rolls, night.counter(pip, "fun")) == ([], 2)


def test_a_player_can_roll_without_waiting_for_the_stunts_award(night):
    pip = night.hero()
    night.move(PLAYER, "race", actor=pip, stunt="On a tray")
    [rolled] = contests(night.answer(PLAYER, "no-stunt", [4]))
    assert (rolled.stunt, rolled.outcome, night.rolls) == ("", "success", [])


def test_a_stunt_on_a_foregone_hide_reaches_the_log(night):
    pip, gloop = night.hero(), night.grinch(SEN=1)
    event = night.move(PLAYER, "hide", actor=pip, target=gloop, stunt="Under the tree")[-1]
    assert (event.stunt, "“Under the tree”" in event.line) == ("Under the tree", True)


def set_dice(night, figure, gadget, before, after):
    night.send(
        PLAYER, "sheet.edit", figure=figure, path=f"gadgets.{gadget}.dice", expected=before, value=after
    )


def test_a_slip_on_a_gadgets_dice_can_be_stepped_back_but_no_further(night):
    pip = night.hero(ETech=2, gadgets=GADGETS)
    night.move(PLAYER, "race", [4], actor=pip)
    set_dice(night, pip, "a", 1, 2)
    set_dice(night, pip, "a", 2, 1)
    with pytest.raises(Illegal, match="tinkering"):
        set_dice(night, pip, "a", 1, 0)


def test_gadget_dice_that_were_rolled_in_defence_cannot_be_stepped_back(night):
    pip, gloop = night.hero(ETech=2, gadgets=GADGETS), night.grinch()
    night.move(PLAYER, "race", [4], actor=pip)
    set_dice(night, pip, "b", 1, 2)
    night.move(GM, "attack", [2, 5, 5, 5], actor=gloop, target=pip)
    with pytest.raises(Illegal, match="tinkering"):
        set_dice(night, pip, "b", 2, 1)


def test_no_two_foes_share_a_name_and_the_numbers_in_view_give_nothing_away(night):
    for place in ("offstage", "table"):
        night.send(GM, "sheet.create", kind="grinch", sheet={"name": "Gloop"}, count=2, place=place)
    names = {place: [f.name for f in night.table.figures(place=place)] for place in ("table", "offstage")}
    assert names == {"table": ["Gloop 1", "Gloop 2"], "offstage": ["Gloop 3", "Gloop 4"]}
    assert "offstage" not in str(night.seen_by(PLAYER))


def test_the_table_says_that_the_game_has_ended_until_the_next_begins(night):
    def ended():
        table = night.table
        return game_over(Look(table, table.seat(PLAYER).viewer))["ended"]

    night.hero()
    seen = [ended()]
    for command in ("night.start", "night.end", "night.start"):
        night.send(GM, command)
        seen.append(ended())
    assert seen == [0, 0, 1, 0]


def test_a_sheet_that_a_player_brings_keeps_its_ep_and_the_log_says_so(night):
    sheet = {"name": "Pip", "counters": {"ep": 4, "fun": 3, "damage": 2}}
    placed, counted = night.send(PLAYER, "sheet.create", kind="character", sheet=sheet)
    assert night.sheet(placed.figures[0]).counters == {"ep": 4, "fun": 0, "damage": 0}
    assert counted.line == "Pip: +4 EP, now 4 (brought to the table)."
