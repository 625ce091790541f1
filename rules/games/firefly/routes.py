"""`resolve` and `odds`, for use without a table. The player acts, and the GM has set the stakes."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.dice import StepDie
from rules.game import Chance, Route
from rules.games.firefly import odds, throws
from rules.games.firefly.throws import PoolDie, Throw
from rules.model import Model

MAX_PLANNED = 16  # keeping every die of a larger pool is slow to work out

Keep = Annotated[int, Field(ge=1, le=100, strict=True)]


class ShownFace(Model):
    sides: StepDie
    face: Annotated[int, Field(strict=True)]

    @model_validator(mode="after")
    def _could_be_rolled(self) -> Self:
        if not 1 <= self.face <= self.sides:
            raise ValueError(f"a d{self.sides} cannot show that face")
        return self


class RolledPool(Model):
    dice: Annotated[list[ShownFace], Field(min_length=1, max_length=100)]
    keep: Keep = 2

    def throw(self, player: bool) -> Throw:
        return Throw(dice=[PoolDie(**die.dump()) for die in self.dice], keep=self.keep, player=player)


class RolledAction(Model):
    action: RolledPool
    stakes: RolledPool


class JudgedAction(Model):
    outcome: throws.Outcome
    total: int
    against: int
    jinxes: int
    opportunities: int
    extraordinary: bool
    hero_die: int | None


class PlannedPool(Model):
    dice: Annotated[list[StepDie], Field(min_length=1, max_length=MAX_PLANNED)]
    keep: Keep = 2


class PlannedAction(Model):
    action: PlannedPool
    stakes: PlannedPool


def resolve(rolled: RolledAction) -> JudgedAction:
    action, stakes = rolled.action.throw(player=True), rolled.stakes.throw(player=False)
    verdict = throws.judge(action, stakes)
    return JudgedAction(
        outcome=verdict.outcome,
        total=action.total,
        against=stakes.total,
        jinxes=action.ones,
        opportunities=stakes.ones,
        extraordinary=verdict.extraordinary,
        hero_die=stakes.highest if verdict.extraordinary and verdict.outcome == "success" else None,
    )


def chance(planned: PlannedAction) -> Chance:
    action, stakes = (odds.totals(pool.dice, pool.keep) for pool in (planned.action, planned.stakes))
    return Chance(success=odds.beats(action, stakes))


ROUTES = {
    "resolve": Route(RolledAction, JudgedAction, resolve),
    "odds": Route(PlannedAction, Chance, chance),
}
