"""Dice notation, such as `4d6kh3 + 2 for strength`. A line is read in full or refused.

    formula = notation.read("2d6 + 1")
    terms = formula.roll(lambda sides: table.roll(sides, table.sender.id))
    notation.total(terms)

`docs/dice.md` lists the notation, and says which module does what.
"""

from rules.notation.formula import Formula, RolledTerm, total
from rules.notation.limits import MAX_DICE, MAX_NUMBER, MAX_SIDES, MAX_TERMS
from rules.notation.readings import cause, read

__all__ = [
    "MAX_DICE",
    "MAX_NUMBER",
    "MAX_SIDES",
    "MAX_TERMS",
    "Formula",
    "RolledTerm",
    "cause",
    "read",
    "total",
]
