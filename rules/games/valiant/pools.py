"""One side's dice, what they add up to, and who won (V5 to V9, V11)."""

from dataclasses import dataclass
from typing import Literal

from rules.dice import Die, Mark
from rules.model import Model

PowerType = Literal["replace", "discard-lowest", "keep-both", "add"]
Outcome = Literal["success", "push", "failure"]
Tier = Literal["standard", "plus-5", "plus-10"]

CHALLENGE_BASE = 12
CHALLENGE_DIE = 20


@dataclass(frozen=True)
class Pool:
    """Dice as (label, sides), the base die first. With `discards`, only the higher of the last two counts."""

    luck: int
    dice: tuple[tuple[str, int], ...]
    discards: bool = False
    modifiers: tuple[tuple[str, int], ...] = ()

    @property
    def modifier(self) -> int:
        return sum(amount for _, amount in self.modifiers)

    def spelled(self) -> str:
        terms = [f"{label} d{sides}" for label, sides in self.dice]
        if self.discards:
            terms[1:] = [f"the higher of {terms[1]} and {terms[2]}"]
        return " + ".join(terms) + "".join(f" {signed(n)} {label}" for label, n in self.modifiers)


class Chain(Model):
    """A die's first roll and the rolls that Luck added."""

    label: str
    sides: int
    faces: list[int]
    discarded: bool = False

    @property
    def total(self) -> int:
        return sum(self.faces)

    @property
    def caption(self) -> str:
        notes = [self.label, "Luck!" * (len(self.faces) > 1), "discarded" * self.discarded]
        return " · ".join(filter(None, notes))

    @property
    def dice(self) -> list[Die]:
        removed: list[Mark] = ["removed"] if self.discarded else []
        *lucky, last = self.faces
        chain = [Die(sides=self.sides, face=face, marks=["lucky", *removed]) for face in lucky]
        return [*chain, Die(sides=self.sides, face=last, marks=removed)]


class Throw(Model):
    """One side of a roll, as it fell."""

    name: str
    chains: list[Chain]
    modifiers: list[tuple[str, int]] = []

    @property
    def total(self) -> int:
        kept = sum(chain.total for chain in self.chains if not chain.discarded)
        return kept + sum(amount for _, amount in self.modifiers)

    def arithmetic(self) -> str:
        kept = [str(face) for chain in self.chains if not chain.discarded for face in chain.faces]
        terms = " + ".join(kept) + "".join(f" {signed(amount)}" for _, amount in self.modifiers)
        return terms if terms.isdigit() else f"{terms} = {self.total}"


def signed(amount: int) -> str:
    return f"{'−' if amount < 0 else '+'} {abs(amount)}"


def rolled_parts(power: PowerType | None) -> tuple[bool, bool]:
    """Whether the stat die and the power die are rolled."""
    return power != "replace", power not in (None, "add")


def read(name: str, pool: Pool, faces: list[list[int]]) -> Throw:
    """Lay each die's faces out. Luck has been added already, so a discard compares the two sums."""
    chains = [
        Chain(label=label, sides=sides, faces=fell)
        for (label, sides), fell in zip(pool.dice, faces, strict=True)
    ]
    if pool.discards:
        min(chains[1:], key=lambda chain: chain.total).discarded = True
    return Throw(name=name, chains=chains, modifiers=list(pool.modifiers))


def outcome(margin: int) -> Outcome:
    return "success" if margin > 0 else "failure" if margin < 0 else "push"


def tier(margin: int) -> Tier | None:
    return "plus-10" if margin >= 10 else "plus-5" if margin >= 5 else "standard" if margin > 0 else None
