"""A roll that has been read, and what it came to."""

from dataclasses import dataclass

from pydantic import Field

from rules.dice import Die
from rules.model import Model, is_none
from rules.notation.describing import describe
from rules.notation.rolling import Roller, Throw
from rules.notation.tree import Group, Node, Pool, Sum, Term


class RolledTerm(Model):
    """One part of a roll's sum. The total is the sum of each `sign` times its `value`."""

    sign: int
    text: str
    dice: list[Die]
    value: int
    label: str | None = Field(None, exclude_if=is_none, description="The term's own label.")
    working: str | None = Field(None, exclude_if=is_none, description="Its arithmetic, such as (7 + 1) × 2.")
    successes: bool | None = Field(None, exclude_if=is_none, description="Its value is a count of successes.")


def total(terms: list[RolledTerm]) -> int:
    return sum(term.sign * term.value for term in terms)


def _counts(node: Node) -> bool:
    if isinstance(node, Pool) and node.success:
        return True
    return isinstance(node, Group | Sum) and any(map(_counts, node.children()))


@dataclass
class Formula:
    """`str` gives its standard spelling, without the label."""

    sum: Sum
    label: str

    def __str__(self) -> str:
        return str(self.sum)

    @property
    def terms(self) -> list[Term]:
        return self.sum.terms

    @property
    def dice_count(self) -> int:
        """Before rerolls and explosions."""
        return sum(dice.count for dice in self.sum.all_dice())

    @property
    def counts_successes(self) -> bool:
        return _counts(self.sum)

    def describe(self) -> str:
        """Such as "4d6, keeping the highest 3, plus 2". The label is left out."""
        return describe(self.sum)

    def roll(self, throw: Throw) -> list[RolledTerm]:
        """`throw` turns sides into faces: `lambda sides: table.roll(sides, table.sender.id)`."""
        roller = Roller(throw)
        rolled = []
        for term in self.terms:
            result = roller.roll(term.node)
            rolled.append(
                RolledTerm(
                    sign=term.sign,
                    text=term.node.spelling(),
                    dice=result.dice,
                    value=result.value,
                    label=term.node.label or None,
                    working=result.working if " " in result.working else None,
                    successes=_counts(term.node) or None,
                )
            )
        return rolled
