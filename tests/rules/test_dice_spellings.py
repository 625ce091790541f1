"""Dice as people type them: each spelling is read rightly, or refused with what it may have meant."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules import notation
from rules.dice import RandomDice
from rules.errors import Illegal, Malformed
from rules.notation.bounds import extremes
from tests.rules.cast import PLAYER, Play
from tests.servers import ROOT

EXAMPLES = Path(__file__).parent / "examples" / "notation.jsonl"


def rolled(text, faces):
    left = list(faces)
    terms = notation.read(text).roll(lambda sides: [left.pop(0) for _ in sides])
    assert not left
    return terms


def refused(text, secret=False):
    with pytest.raises(Malformed) as caught:
        notation.read(text, secret)
    return caught.value.message, [each["text"] for each in caught.value.details.get("readings", [])]


@pytest.mark.parametrize(
    "case", [json.loads(line) for line in EXAMPLES.read_text().splitlines()], ids=lambda c: c["text"]
)
def test_the_examples(case):
    if "refused" in case:
        message, _ = refused(case["text"])
        offered = re.findall(r"(?:offer|and) ([^a-z\s]\S*?|d8\S+)(?:,|\s|$)", case["refused"])
        assert [offer for offer in offered if offer not in message] == []
    else:
        [event] = Play("black-christmas").send(PLAYER, "chat", case["faces"], text=f"/roll {case['text']}")
        assert event.total == case["total"]
        assert sum(len(term.dice) for term in event.terms) == len(case["faces"])


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2+d6*3-1", [2], 7),
        ("(d4-5)/2", [2], -2),
        ("ceil(3d6/2)", [1, 1, 1], 2),
        ("round(d6/4)", [2], 1),
        ("d6*-2", [3], -6),
        ("d20 - -3", [4], 7),
        ("(1+2)d6", [1, 2, 3], 6),
        ("{2d6, d8+1}kl1", [3, 3, 4], 5),
        ("{2d6+2d8}kh3", [1, 6, 2, 8], 16),
        ("max(d4-3, 0)", [1], 0),
        ("4d6dl1dh1", [1, 2, 3, 6], 5),
        ("2d6r<=2", [1, 2, 2, 5, 3], 8),
        ("2d6r1r2", [1, 2, 4, 5], 9),
        ("d6r1!", [1, 6, 1, 2], 8),
        ("2d6!o", [6, 1, 6], 13),
        ("d6!p", [6, 6, 1], 11),
        ("2d6!!kl1", [6, 6, 1, 2], 7),
        ("2d6!!>=6>=8", [6, 5, 2], 1),
        ("3d6max4", [1, 5, 6], 9),
        ("4d10>=8f1", [1, 1, 8, 5], -1),
        ("3d10>=8!+1", [10, 8, 2, 9], 4),
        ("{d6+d8}>=5", [5, 4], 1),
        ("(d20+5)>=15", [10], 1),
        ("4dFkh2", [1, 1, 2, 3], 1),
    ],
)
def test_a_roll_comes_to_what_its_notation_says(text, faces, total):
    assert notation.total(rolled(text, faces)) == total


@pytest.mark.parametrize(
    ("text", "formula", "label"),
    [
        ("d20 Stealth-1", "1d20 - 1", "Stealth"),
        ("d20 +3 dex +2 prof", "1d20 + 3 [dex] + 2 [prof]", ""),
        ("d20 stealth adv", "2d20kh1", "stealth"),
        ("d20+5 with disadvantage", "2d20kl1 + 5", ""),
        ("d20+d4 (adv)", "2d20kh1 + 1d4", ""),
        ("4d6 drop the lowest", "4d6dl1", ""),
        ("4d6+2 keep highest three", "4d6kh3 + 2", ""),
        ("d8+d10+d6 kh2", "{1d8 + 1d10 + 1d6}kh2", ""),
        ("2d6+3d8 kh1", "2d6 + 3d8kh1", ""),
        ("{d8 Mental, d6 Fix}kh1", "{1d8 [Mental], 1d6 [Fix]}kh1", ""),
        ("(2d6 fire + d4 cold) × 2", "(2d6 [fire] + 1d4 [cold]) * 2", ""),
        ("2d6 plus 3", "2d6 + 3", ""),
        ("3d6 x 10 gold", "3d6 * 10", "gold"),
        ("４ｄ６／／２", "4d6 / 2", ""),
        ("[[d20+5]]", "1d20 + 5", ""),
        ("6d10 t7 f1 ie10", "6d10!>=10>=7f1", ""),
        ("4d6mi2", "4d6min2", ""),
        ("4d6 !", "4d6!", ""),
        ("4d6 ! kh3", "4d6!kh3", ""),
        ("4d6! Damage", "4d6!", "Damage"),
        ("4dF+2 create an advantage", "4dF + 2", "create an advantage"),
        ("d20 take advantage of him", "1d20", "take advantage of him"),
        ("d20 find the secret door", "1d20", "find the secret door"),
        ("d20 keep watch, round 1/3 :)", "1d20", "keep watch, round 1/3 :)"),
        ("d20 attack - 2nd try!", "1d20", "attack - 2nd try!"),
        ("d20 keep one eye open", "1d20", "keep one eye open"),
        ("d20 as d1234567-4d56-4abc-8123-123456789012", "1d20", "as d1234567-4d56-4abc-8123-123456789012"),
        ("d20 # adv +5 p", "1d20", "adv +5 p"),
    ],
)
def test_other_spellings_have_one_standard_spelling(text, formula, label):
    read = notation.read(text)
    assert (str(read), read.label) == (formula, label)


@pytest.mark.parametrize(
    ("text", "named", "reading"),
    [
        ("2d6ro<3", "ro<3", "/roll 2d6ro<=2"),
        ("4d6 r2", "r2", "/roll 4d6r<=2"),
        ("2d6 adv", "adv", "/roll 3d6kh2"),
        ("d6+3d8 keep 2", "keep 2", "/roll {1d6 + 3d8}kh2"),
        ("d20+5>=15", ">=15", "/roll (1d20 + 5)>=15"),
        ("3d6<=12", "<=12", "/roll (3d6)<=12"),
        ("2d6x2", "x2", "/roll 2d6 * 2"),
        ("5d10cs>7", "cs>7", "/roll 5d10>=8"),
        ("d20 with my +1 sword", "+1", "/roll d20 # with my +1 sword"),
        ("d20 AK-47", "-47", "/roll d20 # AK-47"),
        ("d20 (+5)", "+5", "/roll d20 +5"),
        ("d20 [adv]", "[adv]", "/roll d20 adv"),
        ("4d6 fire kh3", "kh3", "/roll 4d6 kh3 fire"),
        ("4d6 reroll 1s", "reroll 1s", "/roll 4d6ro1"),
        ("3d6 exploding", "exploding", "/roll 3d6!"),
        ("8d6/2 round up", "round up", "/roll ceil(8d6/2)"),
        ("d20 stealth secret", "secret", "/gmroll d20 stealth"),
        ("d20 -h", "-h", "/gmroll d20"),
        ("6 4d6", "6", "/roll 4d6"),
        ("4d6-L", "L", "/roll 4d6dl1"),
        ("4d6k>=3", "k>=3", "/roll 4d6 # k>=3"),
        ("5d10 target 7", "target 7", "/roll 5d10>=7"),
        ("8d6+2 halved", "halved", "/roll (8d6+2) / 2"),
        ("2W6", "W", "/roll 2d6"),
        ("Stealth: d20+5", "Stealth: d20+5", "/roll d20+5 Stealth"),
    ],
)
def test_a_spelling_in_doubt_is_named_and_its_readings_are_offered(text, named, reading):
    message, readings = refused(text)
    assert f"“{named}”" in message and reading in readings


def test_a_roll_that_is_secret_already_may_say_so_in_its_label():
    assert notation.read("d20 in secret", secret=True).label == "in secret"


def test_the_readings_of_a_secret_roll_are_secret():
    assert refused("5d10>7", secret=True)[1] == ["/gmroll 5d10>=7", "/gmroll 5d10>=8"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("d6/(d2-1)", "division by zero"),
        ("d6r<=3r>=4", "reroll for ever"),
        ("d6r<=5!", "explode for ever"),
        ("d1000000!>=2", "average at most 3,000"),
        ("d6*1000000000*1000000000", "come to at most"),
        ("(" * 2000 + "d6" + ")" * 2000, "nested at most"),
        ("(1-2)d6", "at least one die"),
        ("d6+1.5", "whole numbers"),
        ("(d6}", "does not close"),
    ],
    ids=lambda value: value[:20],
)
def test_a_roll_that_might_not_end_or_fit_is_refused_before_it_is_thrown(text, cause):
    assert cause in refused(text)[0]


def test_dice_that_keep_exploding_are_stopped():
    with pytest.raises(Illegal, match="5,000 dice"):
        notation.read("d6!").roll(list)


def test_a_released_roll_keeps_the_shape_of_its_terms():
    assert [term.dump() for term in rolled("d6-1 hit", [2])] == [
        {"sign": 1, "text": "1d6", "dice": [{"sides": 6, "face": 2, "marks": [], "label": ""}], "value": 2},
        {"sign": -1, "text": "1", "dice": [], "value": 1},
    ]


def test_every_example_in_the_manuals_table_is_read():
    table = (ROOT / "docs/dice.md").read_text().split("\n## ")[1]
    cells = [row.split(" | ")[0] for row in table.splitlines() if row.startswith("| `")]
    examples = [each for cell in cells for each in re.findall("`(.+?)`", cell)]
    assert len([notation.read(each) for each in examples]) > 40


PIECES = [
    *[
        "d6",
        "2d6",
        "4d10",
        "d20",
        "3dF",
        "d%",
        "0",
        "1",
        "2",
        "7",
        "d",
        " ",
        " ",
        " ",
        "+",
        "+",
        "-",
        "*",
        "/",
    ],
    *[
        "(",
        ")",
        "{",
        "}",
        ",",
        "[",
        "]",
        "!",
        "!!",
        "p",
        "o",
        "kh",
        "kl1",
        "dl",
        "r",
        "ro",
        "min",
        "max",
        "f",
    ],
    *[
        ">=",
        "<=",
        ">",
        "=",
        "t",
        "s",
        "x",
        "e",
        " adv",
        " keep 2",
        " fire",
        "[cold]",
        "#",
        "//",
        ";",
        "ceil(",
    ],
    *["\n", "ſ", "İ", "K", "−", "٣", "\x1a"],
]
TEXTS = st.builds(
    lambda first, rest: first + "".join(rest),
    st.sampled_from(["d6", "4d6", "(2d6", "{d8,d4", "4dF", "d20+", ""]),
    st.lists(st.sampled_from(PIECES), max_size=8),
)


def seeded(formula):
    dice = RandomDice(1)
    return formula.roll(lambda sides: [dice.roll(size) for size in sides])


def check_any_text(text):
    try:
        formula = notation.read(text)
    except Malformed as refusal:
        for reading in refusal.details.get("readings", []):
            notation.read(reading["notation"], reading["text"].startswith("/gmroll"))
        return
    terms = seeded(formula)
    low, high = extremes(formula.sum)
    assert low <= notation.total(terms) <= high
    assert formula.describe()
    same = seeded(notation.read(str(formula)))
    assert [(term.dice, term.value) for term in same] == [(term.dice, term.value) for term in terms]


@settings(max_examples=400)
@given(TEXTS)
@example("4dFr")
@example("4d6ſ!!")
@example("4dFr keep 2//s=d20")
def test_any_text_rolls_as_its_standard_spelling_does_or_is_refused_with_readings_that_roll(text):
    check_any_text(text)
