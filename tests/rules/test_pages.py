"""Handouts, the journal, private notes and the safety card."""

import json

import pytest

from rules.errors import Forbidden, Illegal, Stale, Unknown
from rules.features.pages.commands import Page
from rules.features.safety import Paused
from tests.rules.cast import GM, OTHER, PLAYER, SPECTATOR, Play


@pytest.fixture
def play():
    return Play("black-christmas")


def write(play, seat, book, **more):
    return play.send(seat, "page.create", book=book, title="Sooty", **more)[0].page


def readers(play, page):
    table = play.table
    return {seat.id for seat in table.seats() if table.find(Page, page).audience.admits(seat.viewer)}


def test_a_private_note_is_not_the_gms_to_read_change_or_undo(play):
    page = write(play, PLAYER, "notes")
    assert readers(play, page) == {PLAYER}
    assert "Sooty" not in json.dumps(play.seen_by(GM))
    with pytest.raises(Illegal, match="nothing to undo"):
        play.send(GM, "undo", seq=play.store.last_seq)
    for type in ("page.remove", "handout.show"):
        with pytest.raises(Unknown):
            play.send(GM, type, page=page)


def test_a_handout_is_shown_to_chosen_seats_or_all_and_taken_back(play):
    page = write(play, GM, "handouts")
    assert readers(play, page) == {GM}
    play.send(GM, "handout.show", page=page, seats=[PLAYER])
    assert readers(play, page) == {GM, PLAYER}
    assert "Sooty" not in json.dumps(play.seen_by(OTHER))
    with pytest.raises(Forbidden):
        play.send(PLAYER, "page.edit", page=page, title="Mine", revision=1)
    play.send(GM, "handout.show", page=page, everyone=True)
    assert readers(play, page) == {GM, PLAYER, OTHER, SPECTATOR}
    play.send(GM, "handout.show", page=page)
    assert readers(play, page) == {GM}


def test_any_player_writes_in_the_journal_but_nobody_overwrites_unread_words(play):
    page = write(play, PLAYER, "journal")
    play.send(OTHER, "page.edit", page=page, title="Sooty", text="We ran.", revision=1)
    with pytest.raises(Stale):
        play.send(PLAYER, "page.edit", page=page, title="Sooty", text="We hid.", revision=1)
    with pytest.raises(Forbidden):
        play.send(OTHER, "page.remove", page=page)
    with pytest.raises(Forbidden):
        write(play, SPECTATOR, "journal")
    assert play.table.find(Page, page).text == "We ran."


def test_the_safety_card_leaves_the_same_trace_whoever_taps_it():
    stores = []
    for seat in (GM, PLAYER, SPECTATOR):
        play = Play("black-christmas")
        play.send(seat, "safety.pause")
        stores.append(play.store)
    assert stores[0] == stores[1] == stores[2]
    assert "paused" in stores[0].log[-1].event.line


def test_a_pause_stops_play_but_not_talk(play):
    hero = play.create(PLAYER, "character", name="Pepper")
    play.send(SPECTATOR, "safety.pause")
    assert play.send(OTHER, "safety.pause") == []
    with pytest.raises(Paused):
        play.send(PLAYER, "sheet.remove", figure=hero)
    with pytest.raises(Paused):
        play.send(GM, "turns.start")
    play.send(PLAYER, "chat", text="Thank you")
    play.send(GM, "sheet.move", figure=hero, place="offstage")
    assert play.send(OTHER, "safety.resume")[0].by == ""
    play.send(PLAYER, "sheet.remove", figure=hero)
