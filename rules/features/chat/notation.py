"""Dice notation, such as `4d6kh3 + 2 for strength`. A line is read in full or refused."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.dice import Die
from rules.errors import Malformed
from rules.model import Model
from rules.words import clipped

MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_TERMS = 100
MAX_NUMBER = 1_000_000_000

_SIGN = re.compile(r"\s*([+\-−–])")
_DICE = re.compile(r"\s*(?:([0-9]+)\s*)?d\s*([0-9]+|%)", re.I)
_NUMBER = re.compile(r"\s*([0-9]+)")
_EXPLODE = re.compile(r"\s*!")
# After a space, only a whole word is a modifier: `4d6 kh3` keeps three, and `1d20 khan` has a label.
_KEEP = re.compile(r"(?:\s*(k[hl]?|d[hl])|(d)(?=[0-9]))(?:\s*([0-9]+))?(?![^\W\dkd]|[kd][^\W\dhl])", re.I)
_MORE_NOTATION = re.compile(
    r"""[*/^<>=%×÷!.,)]                 # arithmetic that we do not do
      | \(?\s*[0-9]*\s*d\s*(?:[0-9]|%)  # more dice with no sign before them
      | \(?[0-9]+(?![^\W\d]|[0-9])      # a bare number
      | (?:x\s*|[a-z]{1,2}[<>=]*)[0-9]+\b  # another tabletop's modifier
    """,
    re.I | re.X,
)
_SUM_IN_LABEL = re.compile(r"[\s\])][+\-−]\s*(?:[0-9]|d[0-9%])|\+\s*[0-9]*d[0-9%]", re.I)


@dataclass
class Term:
    sign: int
    count: int
    sides: int = 0  # 0 for a plain number, which is then `count`
    explodes: bool = False
    keep: tuple[str, int] | None = None

    def __str__(self) -> str:
        if not self.sides:
            return str(self.count)
        keep = "".join(map(str, self.keep or ()))
        return f"{self.count}d{self.sides}{'!' * self.explodes}{keep}"


class RolledTerm(Model):
    sign: int
    text: str
    dice: list[Die]
    value: int


@dataclass
class Formula:
    terms: list[Term]
    label: str

    def __str__(self) -> str:
        text = " ".join(f"{'+' if term.sign > 0 else '-'} {term}" for term in self.terms)
        return text.removeprefix("+ ")

    def roll(self, throw: Callable[[Sequence[int]], list[int]]) -> list[RolledTerm]:
        return [_roll_term(term, throw) for term in self.terms]


def read(text: str) -> Formula:
    text = text.strip()
    if not text:
        raise _refuse("Say what to roll, such as /roll 2d6+1.")
    terms: list[Term] = []
    at = 0
    while (sign := _SIGN.match(text, at)) or not terms:
        if len(terms) == MAX_TERMS:
            raise _refuse(f"A roll may have at most {MAX_TERMS} terms.")
        term, at = _read_term(text, sign.end() if sign else at, -1 if sign and sign[1] != "+" else 1)
        terms.append(term)
    label = _read_label(text[at:])
    count = sum(term.count for term in terms if term.sides)
    if not count:
        raise _refuse("A roll needs at least one die, such as d6.")
    if count > MAX_DICE:
        raise _refuse(f"A roll may have at most {MAX_DICE:,} dice.")
    return Formula(terms, label)


def _refuse(message: str) -> Malformed:
    return Malformed(message, "text")


def _number(digits: str, limit: int, too_many: str) -> int:
    if len(digits) > 18 or int(digits) > limit:
        raise _refuse(too_many.format(f"{limit:,}"))
    return int(digits)


def _read_term(text: str, at: int, sign: int) -> tuple[Term, int]:
    if found := _DICE.match(text, at):
        count = _number(found[1] or "1", MAX_DICE, "A roll may have at most {} dice.")
        sides = _number(found[2].replace("%", "100"), MAX_SIDES, "A die may have at most {} sides.")
        if not count or not sides:
            raise _refuse(f"{found[0].strip()} needs at least one die, of at least one side.")
        term = Term(sign, count, sides)
        return term, _read_modifiers(term, text, found.end())
    if found := _NUMBER.match(text, at):
        return Term(sign, _number(found[1], MAX_NUMBER, "A number in a roll may be at most {}.")), found.end()
    if rest := text[at:].strip():
        raise _refuse(f"Expected dice or a number at “{clipped(rest, 20)}”. Try /roll 2d6+1.")
    raise _refuse("The roll ends in a sign, with no dice or number after it.")


def _read_modifiers(term: Term, text: str, at: int) -> int:
    while True:
        if not term.explodes and (found := _EXPLODE.match(text, at)):
            if term.sides == 1:
                raise _refuse("A one-sided die would explode for ever.")
            term.explodes = True
        elif found := _KEEP.match(text, at):
            if term.keep:
                raise _refuse(f"{term} already keeps or drops dice; use only one of kh, kl, dh and dl.")
            how = (found[1] or found[2]).lower()
            how = {"k": "kh", "d": "dl"}.get(how, how)
            count = _number(found[3] or "1", MAX_DICE, "At most {} dice can be kept or dropped.")
            verb, most = ("keep", term.count) if how[0] == "k" else ("drop", term.count - 1)
            if count > most or (verb == "keep" and not count):
                raise _refuse(f"{term} cannot {verb} {count} of its dice.")
            term.keep = (how, count)
        else:
            return at
        at = found.end()


def _read_label(rest: str) -> str:
    label = rest.strip()
    if not label or label[0] == "#":
        return label[1:].strip()
    attached = not rest[0].isspace() and label[0] != "["
    if attached or _MORE_NOTATION.match(label) or _SUM_IN_LABEL.search(label):
        raise _refuse(f"Cannot read “{clipped(label, 20)}” as dice. If it is a label, put # before it.")
    return label[1:-1].strip() if re.fullmatch(r"\[[^\]]*\]", label) else label


def _roll_term(term: Term, throw: Callable[[Sequence[int]], list[int]]) -> RolledTerm:
    if not term.sides:
        return RolledTerm(sign=term.sign, text=str(term), dice=[], value=term.count)
    dice: list[Die] = []
    count = term.count
    while count:
        faces = throw([term.sides] * count)
        dice += [Die(sides=term.sides, face=face, marks=["extra"] if dice else []) for face in faces]
        count = faces.count(term.sides) if term.explodes else 0
    if term.keep:
        how, count = term.keep
        ranked = sorted(dice, key=lambda die: die.face, reverse=how[1] == "h")
        for die in ranked[count:] if how[0] == "k" else ranked[:count]:
            die.marks.append("removed")
    value = sum(die.face for die in dice if "removed" not in die.marks)
    return RolledTerm(sign=term.sign, text=str(term), dice=dice, value=value)
