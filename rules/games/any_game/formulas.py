"""A roll's notation with a sheet's values in it. Only numbers and dice go in, never a field's words."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules import notation
from rules.errors import Malformed
from rules.games.any_game import mentions
from rules.games.any_game.layouts import GAUGES
from rules.games.any_game.sheets import Filled
from rules.words import clipped, folded

USABLE = ("number", "die", "tick", *GAUGES)
TRIAL_VALUES = (1, 5, 20)
# Elsewhere a minus sign would turn `4d6kh@Skill` or `@Pool d6` into a subtraction.
BEFORE_A_TERM = re.compile(r"(?:^|[-+*/({,=−×÷≥≤])\s*$")
DICE_FOLLOW = re.compile(r"\s*(?:d\s*[0-9%f]|@)", re.I)

# By field name: a number, a die such as "d8", or None for a field of words.
Ratings = dict[str, int | str | None]


@dataclass(frozen=True)
class Reading:
    formula: notation.Formula
    used: Ratings  # the fields that went into it
    bonus: int  # to add to the total, because the notation has no place for it

    def __str__(self) -> str:
        bonus = f" {'-' if self.bonus < 0 else '+'} {abs(self.bonus)}" if self.bonus else ""
        return f"{self.formula}{bonus}"

    @property
    def sources(self) -> str:
        return ", ".join(f"{name} {value}" for name, value in self.used.items())


def ratings_of(sheet: Filled) -> Ratings:
    values = sheet.ratings()
    return {field.name.strip(): values.get(field.id) for field in sheet.fields}


def read(text: str, ratings: Ratings, whose: str, bonus: int = 0) -> Reading:
    """`whose` is the sheet's label, for refusals. A field called Bonus comes before the dock's."""
    is_shadowed = folded(mentions.BONUS) in map(folded, ratings)
    known = ratings if is_shadowed else ratings | {mentions.BONUS: bonus}
    used: Ratings = {}
    last_end = -1

    def value_of(name: str | None, mention: re.Match[str]) -> str:
        nonlocal last_end
        if name is None:
            raise Malformed(f"A {whose} has no field called “{clipped(mention[0][1:], 30)}”.")
        _check_place(name, known[name], mention, follows_another=mention.start() == last_end)
        used[name], last_end = known[name], mention.end()
        return str(known[name])

    if not text.strip():
        raise Malformed("It has no dice yet.")
    filled = mentions.replaced(text, known, value_of)
    try:
        formula = notation.read(filled)
    except Malformed as refusal:
        came_to = f"It comes to {clipped(filled, 80)}. " if used else ""
        raise Malformed(came_to + refusal.message) from None
    is_placed = not is_shadowed and mentions.BONUS in used
    if is_placed and not bonus:
        del used[mentions.BONUS]
    return Reading(formula, used, 0 if is_placed else bonus)


def _check_place(name: str, value: int | str | None, mention: re.Match[str], follows_another: bool) -> None:
    """Refuse a value that would run together with its neighbours, and so change the roll's shape."""
    before, after = mention.string[: mention.start()], mention.string[mention.end() :]
    if value is None:
        raise Malformed(f"{name} is not a number or a die, so no roll can use it.")
    if isinstance(value, str):
        if re.search(r"[a-z][0-9]+$", before, re.I) and not follows_another:
            raise Malformed(f"Put a sign, such as +, before @{name}.")
    elif follows_another or before[-1:].isdigit():
        raise Malformed(f"Put a sign, such as +, before @{name}.")
    elif value < 0 and (DICE_FOLLOW.match(after) or not BEFORE_A_TERM.search(before)):
        raise Malformed(f"{name} is {value}, and this roll cannot use it below zero.")


def fault(text: str, ratings: Ratings, whose: str) -> str:
    """Why no sheet could make this roll, or "". One that fails only for some numbers is sound."""
    return _fault(text, tuple((name, ratings[name]) for name in mentions.candidates(text, ratings)), whose)


@lru_cache(maxsize=4096)  # the designer checks every roll again after each edit
def _fault(text: str, ratings: tuple[tuple[str, int | str | None], ...], whose: str) -> str:
    faults = []
    for number in TRIAL_VALUES:
        trial = {name: number if isinstance(value, int) else value for name, value in ratings}
        try:
            read(text, trial, whose)
        except Malformed as refusal:
            faults.append(refusal.message)
        else:
            return ""
    return faults[0]
