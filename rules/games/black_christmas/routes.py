"""`resolve` and `odds`, for use without a table."""

from typing import Annotated

from pydantic import AfterValidator, Field

from rules.game import Chance, Route
from rules.games.black_christmas import lineup, odds
from rules.model import Model


def _could_be_rolled(faces: list[int]) -> list[int]:
    if set(faces) == {6}:
        raise ValueError("each 6 adds a die, so a finished roll cannot be all 6s")
    return faces


Face = Annotated[int, Field(ge=1, le=6, strict=True)]
Faces = Annotated[list[Face], Field(max_length=1000), AfterValidator(_could_be_rolled)]
Size = Annotated[int, Field(ge=0, le=odds.MAX_POOL, strict=True)]


class RolledPools(Model):
    action: Faces
    opposition: Faces = []


class JudgedPools(Model):
    outcome: lineup.Verdict
    successes: int
    action: list[int]
    opposition: list[int]


class PoolSizes(Model):
    action: Size
    opposition: Size = 0


def resolve(rolled: RolledPools) -> JudgedPools:
    judged = lineup.judge(rolled.action, rolled.opposition)
    return JudgedPools(
        outcome=judged.outcome, successes=judged.successes, action=judged.action, opposition=judged.opposition
    )


def chance(sizes: PoolSizes) -> Chance:
    return Chance(success=odds.chance(sizes.action, sizes.opposition, "as rolled"))


ROUTES = {"resolve": Route(RolledPools, JudgedPools, resolve), "odds": Route(PoolSizes, Chance, chance)}
