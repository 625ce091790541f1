import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import notation
from rules.dice import RandomDice
from rules.errors import Malformed
from tests.rules.cast import PLAYER, Play


def roll(text, *faces):
    [event] = Play("black-christmas").send(PLAYER, "chat", faces, text=text)
    return event


@pytest.mark.parametrize(
    ("text", "faces", "total", "label"),
    [
        ("/roll 2d6+1", [3, 4], 8, ""),
        ("/r d20 - 2 + 1d4", [10, 3], 11, ""),
        ("/ROLL  2 D 6 − 1 ", [3, 4], 6, ""),
        ("/r2d6", [1, 2], 3, ""),
        ("/r -d4+10", [3], 7, ""),
        ("/r d%", [100], 100, ""),
        ("/r 3d1", [1, 1, 1], 3, ""),
        ("/r 4d6kh3", [1, 5, 3, 6], 14, ""),
        ("/r 4d6 KH 3 strength", [1, 5, 3, 6], 14, "strength"),
        ("/r 2d20kl", [12, 7], 7, ""),
        ("/r 2d20k1", [12, 7], 12, ""),
        ("/r 4d6dl1", [2, 2, 3, 6], 11, ""),
        ("/r 4d6d1", [2, 2, 3, 6], 11, ""),
        ("/r 3d6dh2", [2, 3, 6], 2, ""),
        ("/r 2d6!", [6, 2, 6, 1], 15, ""),
        ("/r 2d6!kh1+1", [6, 2, 3], 7, ""),
        ("/r 1d20 khan's axe", [4], 4, "khan's axe"),
        ("/r 1d20 dlorah strikes", [4], 4, "dlorah strikes"),
        ("/r 1d8+2 damage", [4], 6, "damage"),
        ("/r 1d8 + 2 dragon's breath", [4], 6, "dragon's breath"),
        ("/r d20 2nd attack", [4], 4, "2nd attack"),
        ("/r d20 vs AC 15", [4], 4, "vs AC 15"),
        ("/r d20 (sneaking)", [4], 4, "(sneaking)"),
        ("/r d20[fire]", [4], 4, "fire"),
        ("/r d20 # with my +1 sword", [4], 4, "with my +1 sword"),
        ("/r 2d6*2", [1, 2], 6, ""),
        ("/r 2d6 * 2", [1, 2], 6, ""),
        ("/r 4d6r1", [1, 2, 2, 2, 3], 9, ""),
        ("/r 4d6 r1", [1, 2, 2, 2, 3], 9, ""),
        ("/r 4d6!!", [6, 1, 1, 1, 2], 11, ""),
        ("/r 2d6 [fire] + 1d4", [1, 2, 3], 6, ""),
        ("/r d6 宁 🎄", [4], 4, "宁 🎄"),
    ],
)
def test_notation_is_read_as_people_type_it(text, faces, total, label):
    event = roll(text, *faces)
    assert (event.total, event.label) == (total, label)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("/roll", "Say what to roll"),
        ("/r fireball", "Expected dice"),
        ("/r 2d6+", "ends in a sign"),
        ("/r 2d6 + fire", "Expected dice"),
        ("/r 2d6++1", "Expected dice"),
        ("/r 2d", "Cannot read"),
        ("/r 2d6 x2", "Cannot read"),
        ("/r 2d6 3", "Cannot read"),
        ("/r 2d6 d8", "Cannot read"),
        ("/r 2d6 1d8", "Cannot read"),
        ("/r 1.5d6", "Cannot read"),
        ("/r 4d6>4", "Cannot read"),
        ("/r 5", "at least one die"),
        ("/r 0d6", "at least one die"),
        ("/r d0", "at least one side"),
        ("/r d1!", "for ever"),
        ("/r 2d6kh3", "cannot keep 3"),
        ("/r 2d6dl2", "cannot drop 2"),
        ("/r 4d6kh3dl1", "only one of"),
        ("/r 1001d6", "1,000 dice"),
        ("/r 600d6+600d6", "1,000 dice"),
        ("/r " + "9" * 5000 + "d6", "1,000 dice"),
        ("/r d1000001", "1,000,000 sides"),
        ("/r d6" + "+1" * 100, "100 terms"),
        ("/r d6 " + "x" * 10_000, "10000 characters"),
        ("/rol 2d6", "not a command"),
        ("  /secret plan", "not a command"),
        ("/w", "Nobody here"),
        ("/w Olive", "Say what to whisper"),
        ("/w Oliver hello", "Nobody here"),
    ],
)
def test_what_cannot_be_read_in_full_is_refused_with_its_cause(text, cause):
    with pytest.raises(Malformed, match=cause):
        roll(text)


def test_a_thousand_dice_are_allowed():
    assert roll("/r 1000d1", *[1] * 1000).total == 1000


@given(st.text("0123456789dDkhl!%+- #[]x", max_size=20))
def test_a_formula_that_is_read_reads_back_the_same_and_rolls(text):
    try:
        formula = notation.read(text)
    except Malformed:
        return
    assert notation.read(str(formula)).terms == formula.terms
    dice = RandomDice(1)
    assert len(formula.roll(lambda sides: [dice.roll(size) for size in sides])) == len(formula.terms)
