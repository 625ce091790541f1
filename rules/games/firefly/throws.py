"""Totals and verdicts (F9, F10, F14)."""

from dataclasses import dataclass
from typing import Literal

from rules.dice import Die, Mark
from rules.model import Model

EXTRAORDINARY = 5

Outcome = Literal["success", "failure", "botch"]


class PoolDie(Model):
    sides: int
    face: int = 0  # until it is rolled
    label: str = ""
    key: str = ""  # of the trait that gave it
    group: str = ""
    skill: str = ""  # that a helper lent
    vetoed: bool = False


class Throw(Model):
    dice: list[PoolDie] = []
    hero_dice: list[PoolDie] = []
    keep: int = 2
    player: bool = True

    @property
    def pool(self) -> list[PoolDie]:
        return [die for die in self.dice if not die.vetoed]

    @property
    def sizes(self) -> list[int]:
        return [die.sides for die in self.pool]

    @property
    def _ranked(self) -> list[PoolDie]:
        return sorted((die for die in self.pool if die.face > 1), key=lambda die: -die.face)

    @property
    def counted(self) -> list[PoolDie]:
        return self._ranked[: self.keep] + [die for die in self.hero_dice if die.face > 1]

    @property
    def spare(self) -> list[PoolDie]:
        """The dice that a Plot Point could keep, best first."""
        return self._ranked[self.keep :]

    @property
    def total(self) -> int:
        return sum(die.face for die in self.counted)

    @property
    def ones(self) -> int:
        return sum(die.face == 1 for die in self.pool + self.hero_dice)

    @property
    def botched(self) -> bool:
        return self.player and {die.face for die in self.pool} == {1}

    @property
    def highest(self) -> int:
        """The size of the highest-rolling die; the larger on equal faces."""
        return max(((die.face, die.sides) for die in self.pool), default=(0, 4))[1]

    @property
    def arithmetic(self) -> str:
        faces = [str(die.face) for die in self.counted]
        return f"{' + '.join(faces)} = {self.total}" if len(faces) > 1 else str(self.total)

    def shown(self) -> list[Die]:
        counted = [id(die) for die in self.counted]

        def marks(die: PoolDie) -> list[Mark]:
            if die.vetoed:
                return ["removed"]
            applies: dict[Mark, bool] = {
                "hero": die.group == "hero",
                "jinx" if self.player else "opportunity": die.face == 1,
                "kept": id(die) in counted,
            }
            return [mark for mark in applies if applies[mark]]

        dice = sorted(self.dice, key=lambda die: (die.vetoed, -die.face)) + self.hero_dice
        return [Die(sides=die.sides, face=die.face, label=die.label, marks=marks(die)) for die in dice]


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    extraordinary: bool


def by_margin(margin: int) -> Verdict:
    return Verdict("success" if margin > 0 else "failure", abs(margin) >= EXTRAORDINARY)


def explain(action: Throw, stakes: Throw) -> str:
    margin = action.total - stakes.total
    if action.botched or stakes.botched:
        return (
            f"{'The actor' if action.botched else 'The defender'} rolled nothing but 1s, which always fails."
        )
    if not margin:
        return f"{action.total} only ties the stakes, and a tie fails."
    return f"{action.total} {'beats' if margin > 0 else 'falls short of'} {stakes.total} by {abs(margin)}."


def judge(action: Throw, stakes: Throw) -> Verdict:
    verdict = by_margin(action.total - stakes.total)
    if action.botched or stakes.botched:
        return Verdict("botch" if action.botched else "success", verdict.extraordinary)
    return verdict
