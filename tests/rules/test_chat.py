import pytest

from rules.errors import Illegal, Malformed
from tests.rules.cast import GM, OTHER, PLAYER, SPECTATOR


def hearers(night):
    audience = night.store.log[-1].audience
    return {seat.id for seat in night.table.seats() if audience.admits(seat.viewer)}


@pytest.mark.parametrize(
    ("line", "text", "heard_by"),
    [
        ("/w olive hello", "hello", {PLAYER, SPECTATOR}),
        ("/w Olive Ann hello", "hello", {PLAYER, OTHER}),
        ("/W  OLIVE   ann: hello", "hello", {PLAYER, OTHER}),
        ('/w "Olive" Ann is lying', "Ann is lying", {PLAYER, SPECTATOR}),
        ("/whisper gm hello", "hello", {PLAYER, GM}),
    ],
)
def test_a_whisper_goes_to_the_longest_name_that_fits(night, line, text, heard_by):
    night.send(OTHER, "seat.rename", name="Olive Ann")
    night.send(SPECTATOR, "seat.rename", name="Olive")
    [said] = night.send(PLAYER, "chat", text=line)
    assert (said.text, hearers(night)) == (text, heard_by)


def test_a_gm_roll_is_for_its_sender_and_every_gm(night):
    night.send(GM, "seat.role", seat=OTHER, role="gm")
    night.send(PLAYER, "chat", [4], text="/gmroll d6")
    assert hearers(night) == {PLAYER, GM, OTHER}


@pytest.mark.parametrize("name", ["olive", " OLIVE ", "Ｏｌｉｖｅ", "Ol\u200bive", "gm", "GM Junior"])
def test_a_name_is_taken_whatever_its_case_or_form(night, name):
    with pytest.raises(Illegal, match="another name"):
        night.send(PLAYER, "seat.rename", name=name)


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "two\nlines", "x" * 61])
def test_a_name_must_be_one_visible_line(night, name):
    with pytest.raises(Malformed):
        night.send(PLAYER, "seat.rename", name=name)
