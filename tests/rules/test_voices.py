"""Speaking as somebody, calling a seat, rolling within a sentence, and editing what was said."""

import pytest

from rules.errors import Forbidden, Illegal, Malformed, Stale, Unknown
from tests.rules.cast import GM, OTHER, PLAYER, SPECTATOR


@pytest.fixture
def spruce(night):
    return night.create(PLAYER, "character", name="Spruce O'Malley")


def say(night, sender, text, dice=(), **more):
    """Gives the line and its number."""
    [said] = night.send(sender, "chat", dice, text=text, **more)
    return said, night.store.last_seq


def test_a_player_speaks_as_their_own_figure_and_nobody_elses(night, spruce):
    said, _ = say(night, PLAYER, "Hello", speaker=spruce)
    assert (said.line, said.by, said.speaker.figure) == ("Spruce O'Malley: Hello", "Pat", spruce)
    assert say(night, GM, "Dusk falls.", speaker="narrator")[0].line == "Narrator: Dusk falls."
    for sender, speaker in [(OTHER, spruce), (SPECTATOR, spruce), (PLAYER, "narrator"), (PLAYER, "f999-1")]:
        with pytest.raises(Forbidden):
            say(night, sender, "Hello", speaker=speaker)


def test_an_offstage_speaker_gives_away_only_its_name(night):
    lurker = night.create(GM, "grinch", place="offstage", name="Lurker")
    night.send(GM, "sheet.portrait", figures=[lurker], drawn_portrait=next(iter(night.game.portraits)))
    hidden, _ = say(night, GM, "Boo", speaker=lurker)
    assert {key for key, value in hidden.speaker.dump().items() if value} == {"name"}
    night.send(GM, "sheet.move", figure=lurker, place="table")
    assert say(night, GM, "Boo", speaker=lurker)[0].speaker.portrait_file


@pytest.mark.parametrize("name", ["Spruce O'Malley", "spruce o’malley:", '"Spruce O\'Malley"', "spruce"])
def test_as_with_words_speaks_once_and_alone_is_remembered(night, spruce, name):
    assert say(night, PLAYER, f"/as {name} /me ducks")[0].line == "Spruce O'Malley ducks"
    assert say(night, PLAYER, "Me again")[0].line == "Pat: Me again"
    say(night, PLAYER, f"/as {name}")
    assert night.seen_by(GM)[-1]["line"] == "Pat: Me again"
    assert say(night, PLAYER, "/me ducks")[0].line == "Spruce O'Malley ducks"
    assert say(night, PLAYER, "/w gm psst")[0].line.startswith("Spruce O'Malley whispers to the ")
    assert say(night, PLAYER, "Aside", speaker="me")[0].line == "Pat: Aside"
    night.send(GM, "sheet.hand", figure=spruce, seat=OTHER)
    assert say(night, PLAYER, "Who am I?")[0].line == "Pat: Who am I?"


def test_a_refusal_of_as_lists_only_whom_the_sender_may_speak_as(night, spruce):
    night.create(GM, "grinch", place="offstage", name="Lurker")
    with pytest.raises(Malformed, match=r"/as: me, Spruce O'Malley\.$"):
        say(night, PLAYER, "/as Lurker boo")


@pytest.mark.parametrize(
    ("text", "called"),
    [
        ("@olive, your move", [SPECTATOR]),
        ("(@Olive Ann's turn) @GM!", [GM, OTHER]),
        ("olive@olive.example @olives @pat https://example.org/@olive", []),
        ("/w gm ask @Olive, @gale", [GM]),
    ],
)
def test_an_at_calls_the_longest_name_among_those_who_may_read_it(night, text, called):
    night.send(OTHER, "seat.rename", name="Olive Ann")
    night.send(SPECTATOR, "seat.rename", name="Olive")
    assert say(night, PLAYER, text)[0].called == called


def test_dice_in_double_brackets_are_rolled_and_other_words_there_stay_words(night):
    said, _ = say(night, PLAYER, "I leap [[2d6+1]] at [[Badger]], [[Docks d8]] and [[ d4 ]]", [3, 4, 2])
    assert said.line == "Pat: I leap [2d6 + 1 = 8] at [[Badger]], [[Docks d8]] and [1d4 = 2]"
    for text in ("[[2d6+]]", "[[d6]]" * 21, "[[600d6]] [[600d6]]"):
        with pytest.raises(Malformed):
            say(night, PLAYER, text)


def test_an_edit_leaves_the_old_words_in_no_event(night):
    _, seq = say(night, PLAYER, "first-draft")
    night.send(PLAYER, "chat.edit", seq=seq, text="second-draft", revision=0)
    with pytest.raises(Stale):
        night.send(PLAYER, "chat.edit", seq=seq, text="from another tab", revision=0)
    [edit] = night.send(PLAYER, "chat.edit", seq=seq, text="final @olive")
    assert (edit.changed, edit.said.line, edit.said.called) == (seq, "Pat: final @olive", [OTHER])
    assert "draft" not in str(night.seen_by(OTHER))
    night.send(GM, "chat.delete", seq=seq)
    assert "final" not in str(night.seen_by(OTHER))
    for again in ({"type": "chat.delete"}, {"type": "chat.edit", "text": "back"}):
        with pytest.raises(Stale, match="deleted"):
            night.send(PLAYER, again.pop("type"), seq=seq, **again)


def test_a_whispers_edit_reaches_its_readers_alone_and_no_gm_can_touch_it(night):
    _, seq = say(night, PLAYER, "/w Olive the butler")
    seen = night.seen_by(GM)
    night.send(PLAYER, "chat.edit", seq=seq, text="the cook")
    assert night.seen_by(OTHER)[-1]["said"]["line"] == "Pat whispers to Olive: the cook"
    assert night.seen_by(GM) == seen
    with pytest.raises(Unknown):
        night.send(GM, "chat.delete", seq=seq)


def test_a_roll_is_never_edited(night):
    _, rolled = say(night, PLAYER, "/roll d6", [1])
    with pytest.raises(Illegal):
        night.send(GM, "chat.delete", seq=rolled)
    _, seq = say(night, PLAYER, "I leap [[d6]]", [1])
    for text in ("I leap", "I leap [[d6+5]]", "I leap [[d6]] [[d6]]"):
        with pytest.raises(Illegal, match="never edited"):
            night.send(PLAYER, "chat.edit", seq=seq, text=text)
    assert (
        night.send(PLAYER, "chat.edit", seq=seq, text="[[d6]] I trip")[0].said.line == "Pat: [1d6 = 1] I trip"
    )
    assert night.send(PLAYER, "chat.delete", seq=seq)[0].said.line == "Pat: (deleted) [1d6 = 1]"
