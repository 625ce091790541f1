"""Rolls inside a sentence: `I leap [[2d6]]`."""

import re

from pydantic import Field

from rules import notation
from rules.dice import Die
from rules.errors import Malformed
from rules.model import Model
from rules.table import Table
from rules.words import clipped

MAX_ROLLS = 20
SHOWN = 12
BRACKETED = re.compile(r"\[\[((?:[^\[\]\n]|\[[^\[\]\n]{0,60}\]){1,200})\]\]")
# Other words in double brackets, such as [[Badger]] or [[Crowded Docks d8]], stay words.
STARTS_AS_DICE = re.compile(r"[\s\d()+*/{−-]*d(?:\d|%|f\b|f[+-])", re.I)


class InlineRoll(Model):
    typed: str = Field(description="As it stands in the text, brackets and all.")
    formula: str
    dice: list[Die]
    total: int

    @property
    def faces(self) -> str:
        """As many as fit in a sentence, with those that do not count in brackets."""
        shown = [f"({die.face})" if "removed" in die.marks else str(die.face) for die in self.dice[:SHOWN]]
        return ", ".join([*shown, "…"] if len(self.dice) > SHOWN else shown)


def _found(text: str) -> list[re.Match[str]]:
    return [found for found in BRACKETED.finditer(text) if STARTS_AS_DICE.match(found[1])]


def typed_in(text: str) -> list[str]:
    return [found[0] for found in _found(text)]


def roll(table: Table, text: str) -> list[InlineRoll]:
    typed = typed_in(text)
    if len(typed) > MAX_ROLLS:
        raise Malformed(f"A line may have at most {MAX_ROLLS} rolls in it.", "text")
    formulas = [notation.read(each[2:-2]) for each in typed]
    if sum(formula.dice_count for formula in formulas) > notation.MAX_DICE:
        raise Malformed(f"A line may have at most {notation.MAX_DICE:,} dice.", "text")
    rolls = []
    for each, formula in zip(typed, formulas, strict=True):
        table.running.name_roll(clipped(str(formula)))
        terms = formula.roll(lambda sides: table.roll(sides, table.sender.id))
        dice, total = [die for term in terms for die in term.dice], notation.total(terms)
        rolls.append(InlineRoll(typed=each, formula=str(formula), dice=dice, total=total))
    return rolls


def with_each_replaced(text: str, replacements: list[str]) -> str:
    """Those that the text has no place for, as when its words are deleted, go at its end."""
    places = _found(text)
    for found, replacement in reversed(list(zip(places, replacements, strict=False))):
        text = text[: found.start()] + replacement + text[found.end() :]
    return " ".join([text, *replacements[len(places) :]]).strip() if replacements else text
