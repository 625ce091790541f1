"""Every mix of the ways that ratings are set out, for every name that a trait goes by."""

import random

import pytest

from rules.engine.registry import games
from rules.features.paste.reading import read
from rules.vocabulary import spelled

JOINS = [
    " ",
    ": ",
    ":",
    " : ",
    " = ",
    "=",
    " - ",
    "-",
    " – ",
    "\t",
    "  ",
    " ..... ",
    "____",
    " | ",
    ",",
    " -> ",
]
BETWEEN = [
    "\n",
    " ",
    ", ",
    ",",
    "; ",
    "\t",
    " | ",
    " / ",
    "/",
    "    ",
    "______",
    " * ",
    " • ",
    " - ",
    ". ",
]
BULLETS = ["", "", "- ", "* ", "*", "• ", "> ", "  ", "\t", "+ ", "[*]", "# ", ": ", "| ", "1. "]
NAMES = ["{}", "{}", "**{}**", "'''{}'''", "[b]{}[/b]", "<b>{}</b>", "_{}_", "[[{}]]", "`{}`"]
RATINGS = ["{}", "{}", "({})", "[{}]", "[ {} ]", "**{}**", "[color=red]{}[/color]", "<i>{}</i>"]
CASES = [str, str.upper, str.lower, str.title]
ENDS = ["\n", "\n\n", "\r\n", "\r"]
LEFT_OUT = {"Engines", "Hull", "Systems", "Action"}  # these change what the rest of the sheet is


def styled(words, pick):
    usable = [trait for trait in words.traits if trait.name not in LEFT_OUT]
    ratings = {trait: pick.choice(list(trait.allowed)[1:]) for trait in pick.sample(usable, 6)}
    join, between, bullet, name, rating, case, end = map(
        pick.choice, (JOINS, BETWEEN, BULLETS, NAMES, RATINGS, CASES, ENDS)
    )
    order, per_line = pick.choice([1, 1, -1]), pick.choice([1, 2, 3, 6])
    pairs = []
    for trait, value in ratings.items():
        spelling = pick.choice(spelled(f"{trait.name},{trait.also}"))
        pair = [name.format(case(spelling)), rating.format(case(trait.shown(value)))]
        pairs.append(join.join(pair[::order]))
    between = between.replace("\n", f"\n{bullet}")
    lines = [bullet + between.join(pairs[at : at + per_line]) for at in range(0, 6, per_line)]
    wanted = {trait.name: value if trait.numbers else f"d{value}" for trait, value in ratings.items()}
    return "\n".join(["Sam Sample", *lines]).replace("\n", end), wanted


@pytest.mark.parametrize("slug", [slug for slug, game in games().items() if game.vocabulary])
def test_ratings_in_mixed_styles(slug):
    words, pick = games()[slug].vocabulary, random.Random(slug)
    misread = []
    for _ in range(500):
        text, wanted = styled(words, pick)
        reading = read(words, text)
        got = {name: reading.sheet.traits()[name] for name in wanted}
        if (got, reading.sheet.name, reading.unread, reading.problems) != (wanted, "Sam Sample", [], []):
            misread.append(text)
    assert misread == []
