"""Undo knows what depends on it, and can be undone."""

import pytest

from rules.errors import Forbidden, Illegal, Stale
from rules.features.maps.records import Map, Token
from rules.features.pages.commands import Page
from rules.features.undo import TakenBack
from rules.features.undo.panels import undo_panel
from rules.panels import Look
from tests.rules.cast import GM, OTHER, PLAYER, Play
from tests.rules.firefly.crew import Job

GADGETS = [{"id": "jet", "name": "Jetpack", "attribute": "MOV", "dice": 1}, {"id": "zap", "dice": 3}]


def offered(play, seat):
    return undo_panel(Look(play.table, play.table.seat(seat).viewer))


def edit(play, sender, figure, path, value):
    was = getattr(play.sheet(figure), path)
    play.send(sender, "sheet.edit", figure=figure, path=path, value=value, expected=was)
    return play.store.last_seq


def tinker(night, elf):
    night.move(PLAYER, "tinker", figure=elf, shares={"jet": 2, "zap": 2}, lose="zap")
    return night.store.last_seq


def test_b25_a_player_cannot_undo_tinkering_that_a_race_has_used(night):
    elf = night.hero(ETech=2, gadgets=GADGETS)
    tinkered = tinker(night, elf)
    [*_, raced] = night.move(PLAYER, "race", [5, 5, 2], actor=elf, difficulty=1)
    with pytest.raises(Forbidden, match="A roll has used that since"):
        night.send(PLAYER, "undo", seq=tinkered)
    night.send(GM, "roll.void", roll=raced.roll)
    night.send(PLAYER, "undo", seq=tinkered)
    assert night.sheet(elf).play.lost_dice == 0


def test_nor_when_the_gadget_was_rolled_in_a_friends_hands(night):
    elf, friend = night.hero(ETech=2, gadgets=GADGETS), night.hero(OTHER, name="Ivy")
    night.move(PLAYER, "hand_gadget", figure=elf, gadget="jet", to=friend)
    tinkered = tinker(night, elf)
    night.move(OTHER, "race", [5, 5, 2], actor=friend, difficulty=1)
    with pytest.raises(Forbidden):
        night.send(PLAYER, "undo", seq=tinkered)
    night.send(GM, "undo", seq=tinkered)


def test_b27_nor_a_rating_that_was_bought(night):
    hero = night.hero(ep=3)
    night.move(PLAYER, "buy", figure=hero, trait="PHY")
    bought = night.store.last_seq
    night.move(PLAYER, "roll", [5, 5, 2], actor=hero, traits=["PHY"], difficulty=1)
    with pytest.raises(Forbidden):
        night.send(PLAYER, "undo", seq=bought)


def test_v15_nor_the_pip_that_got_a_hero_back_on_their_feet():
    play = Play("valiant")
    hero = play.create(PLAYER, "dossier", counters={"armor_damage": 10, "health_damage": 10})
    play.send(GM, "scene.start")
    play.send(PLAYER, "valiant.restore", figure=hero, track="health")
    restored = play.store.last_seq
    play.send(PLAYER, "valiant.challenge", [1, 1, 20], actor=hero)
    with pytest.raises(Forbidden):
        play.send(PLAYER, "undo", seq=restored)


def test_notes_and_other_peoples_rolls_do_not_stand_in_the_way(night):
    elf, friend = night.hero(ETech=2, gadgets=GADGETS, MOV=1), night.hero(OTHER, name="Ivy", MOV=1)
    tinkered = tinker(night, elf)
    noted = edit(night, OTHER, friend, "notes", "Likes snow")
    night.move(OTHER, "race", [5, 2], actor=friend, difficulty=1)
    night.send(PLAYER, "undo", seq=tinkered)
    night.send(OTHER, "undo", seq=noted)
    assert (night.sheet(elf).play.lost_dice, night.sheet(friend).notes) == (0, "")


@pytest.mark.parametrize("later", ["token.place", "mark.add", "map.show"])
def test_making_a_map_is_not_undone_while_later_changes_depend_on_it(night, later):
    hero = night.hero()
    [made] = night.send(GM, "map.create")
    seq = night.store.last_seq
    fields = {"token.place": {"places": {hero: [9, 9]}}, "mark.add": {"points": [[1, 1]]}, "map.show": {}}
    night.send(GM, later, map=made.map, **fields[later])
    with pytest.raises(Stale, match="later changes depend on it"):
        night.send(GM, "undo", seq=seq)
    night.send(GM, "undo")
    night.send(GM, "undo")
    assert night.table.all(Map) == []


def test_a_token_does_not_come_back_to_a_map_that_is_gone(night):
    hero = night.hero()
    [made] = night.send(GM, "map.create")
    night.send(GM, "token.place", map=made.map, places={hero: [9, 9]})
    night.send(GM, "token.remove", map=made.map, figures=[hero])
    removed = night.store.last_seq
    night.send(GM, "map.remove", map=made.map)
    with pytest.raises(Stale):
        night.send(GM, "undo", seq=removed)
    assert night.table.all(Token) == []


def test_bringing_a_gmc_is_not_undone_from_under_its_complication():
    job = Job()
    thug = job.create(GM, "minor", name="Thug")
    brought = job.store.last_seq
    job.deal(owner=thug)
    with pytest.raises(Stale, match="later changes depend on it"):
        job.send(GM, "undo", seq=brought)


def test_redo_brings_back_a_private_note_that_one_undo_too_many_deleted(night):
    [written] = night.send(PLAYER, "page.create", book="notes", title="Plan", text="One")
    night.send(PLAYER, "page.edit", page=written.page, title="Plan", text="Two", revision=1)
    for _ in range(2):
        night.send(PLAYER, "undo")
    assert night.table.all(Page) == []
    night.send(PLAYER, "chat", text="Oops")
    for text in ("One", "Two"):
        night.send(PLAYER, "redo")
        assert night.table.find(Page, written.page).text == text
    assert "Plan" not in str(night.seen_by(GM))
    with pytest.raises(Illegal, match="nothing to redo"):
        night.send(PLAYER, "redo")
    night.send(PLAYER, "undo")
    assert night.table.find(Page, written.page).text == "One"


def test_redo_is_for_whoever_undid_and_only_once_and_only_while_it_fits(night):
    hero = night.hero()
    edit(night, PLAYER, hero, "concept", "Brave")
    night.send(GM, "undo", seq=night.store.last_seq)
    undone = night.store.last_seq
    with pytest.raises(Forbidden, match="Only Gale"):
        night.send(PLAYER, "redo", seq=undone)
    edit(night, PLAYER, hero, "concept", "Bold")
    with pytest.raises(Stale, match="no longer be redone"):
        night.send(GM, "redo", seq=undone)
    night.send(PLAYER, "undo")
    night.send(GM, "redo", seq=undone)
    with pytest.raises(Stale, match="redone already"):
        night.send(GM, "redo", seq=undone)
    assert night.sheet(hero).concept == "Brave"


def test_an_ending_is_not_redone_over_a_roll_that_was_made_meanwhile():
    job = Job()
    job.send(GM, "scene.end")
    job.send(GM, "undo")
    job.roll([])
    with pytest.raises(Stale, match="play has gone on"):
        job.send(GM, "redo")


def test_the_log_knows_what_stands_after_undo_and_redo(night):
    seq = edit(night, PLAYER, night.hero(), "concept", "Brave")

    def gone():
        taken_back = TakenBack(logged.event for logged in night.store.log)
        return [each.seq - seq for each in night.store.log if taken_back.holds(each.seq, each.event)]

    for command, expected in (("undo", [0]), ("redo", [1]), ("undo", [0, 1])):
        night.send(PLAYER, command)
        assert gone() == expected


def test_undo_passes_over_a_change_that_somebody_else_has_changed_again(night):
    hero = night.hero()
    first = edit(night, PLAYER, hero, "notes", "Likes snow")
    edit(night, PLAYER, hero, "concept", "Brave")
    edit(night, GM, hero, "concept", "Rash")
    assert offered(night, PLAYER)["undo"] == {"seq": first, "line": "Pip: notes → “Likes snow”."}
    night.send(PLAYER, "undo")
    assert (night.sheet(hero).notes, night.sheet(hero).concept) == ("", "Rash")
    assert offered(night, PLAYER)["redo"]["line"] == "Pip: notes → “Likes snow”."


def test_undo_stops_at_a_roll_and_says_so(night):
    hero = night.hero(MOV=1)
    edit(night, PLAYER, hero, "notes", "Likes snow")
    night.move(PLAYER, "race", [5, 2], actor=hero, difficulty=1)
    assert offered(night, PLAYER)["undo"] is None
    assert "Ask the GM to void it" in offered(night, PLAYER)["obstacle"]


@pytest.mark.parametrize(
    ("command", "line"),
    [
        ("night.end", "Game 1 ends."),
        ("scene.start", "Scene 2 begins."),
        ("turns.stop", "The turn order ends."),
    ],
)
def test_undo_names_the_command_and_not_its_first_side_effect(night, command, line):
    night.hero()
    night.send(GM, "turns.start")
    night.send(GM, command)
    assert offered(night, GM)["undo"]["line"] == line


def test_undo_names_a_purchase_and_not_its_price():
    job = Job()
    job.do(PLAYER, "asset", figure=job.wren, name="Rope")
    assert offered(job, PLAYER)["undo"]["line"].startswith("New Asset for the whole crew: “Rope”")


def test_undo_never_winds_a_pages_revision_back(night):
    [written] = night.send(PLAYER, "page.create", book="journal", title="Day", text="One")
    page = {"page": written.page, "title": "Day"}
    night.send(PLAYER, "page.edit", **page, text="Two", revision=1)
    night.send(PLAYER, "undo")
    night.send(GM, "page.edit", **page, text="Three", revision=3)
    with pytest.raises(Stale):
        night.send(OTHER, "page.edit", **page, text="Stale words", revision=2)
    assert night.table.find(Page, written.page).text == "Three"


def test_a_foe_whose_move_is_undone_into_fog_goes_offstage(night):
    foe, [made] = night.grinch(), night.send(GM, "map.create")
    night.send(GM, "map.show", map=made.map)
    night.send(GM, "token.place", map=made.map, places={foe: [50, 50]})
    night.send(GM, "token.move", map=made.map, places={foe: [500, 500]})
    moved = night.store.last_seq
    fog = {"covers": True, "form": "rectangle", "points": [[0, 0], [100, 100]]}
    night.send(GM, "fog.paint", map=made.map, shape=fog)
    night.send(GM, "undo", seq=moved)
    assert night.table.figure(foe).place == "offstage"
    night.send(GM, "redo")
    assert night.table.figure(foe).place == "table"
