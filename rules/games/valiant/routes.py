"""`resolve` and `odds`, for use without a table."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.game import Chance, Route
from rules.games.valiant import odds, pools
from rules.games.valiant.pools import Outcome, Pool, PowerType, Tier
from rules.model import Model

Sides = Literal[4, 6, 8, 10, 12]
Face = Annotated[int, Field(ge=1, le=12, strict=True)]
Faces = Annotated[list[Face], Field(min_length=1, max_length=200)]


class SizedDie(Model):
    sides: Sides


class RolledDie(SizedDie):
    faces: Faces


class SizedPower(Model):
    type: PowerType
    sides: Sides | None = None
    bonus: Annotated[int, Field(ge=0, le=100, strict=True)] | None = None

    @model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        if self.type == "add" and self.bonus is None:
            raise ValueError("an add power needs a bonus")
        if self.type != "add" and (self.sides is None or self.bonus):
            raise ValueError(f"a {self.type} power has sides, and no bonus")
        return self


class RolledPower(SizedPower):
    faces: Faces | None = None

    @model_validator(mode="after")
    def _is_rolled_unless_it_adds(self) -> Self:
        if (self.type == "add") != (self.faces is None):
            raise ValueError("an add power has no faces, and every other type needs them")
        return self


class SizedSide(Model):
    luck: Face
    base: SizedDie
    stat: SizedDie | None = None
    power: SizedPower | None = None
    modifier: Annotated[int, Field(ge=-1000, le=1000, strict=True)] = 0

    @model_validator(mode="after")
    def _has_its_stat(self) -> Self:
        if self.stat is None and not (self.power and self.power.type == "replace"):
            raise ValueError("stat is needed, unless a replace power stands in for it")
        return self

    def pool(self) -> Pool:
        power = self.power
        stat_rolls, power_rolls = pools.rolled_parts(power.type if power else None)
        dice: list[tuple[str, int]] = [("base", self.base.sides)]
        dice += [("stat", self.stat.sides)] if stat_rolls and self.stat else []
        dice += [("power", power.sides)] if power_rolls and power and power.sides else []
        flat = self.modifier + (power.bonus or 0 if power else 0)
        discards = power is not None and power.type == "discard-lowest"
        return Pool(self.luck, tuple(dice), discards, (("modifier", flat),))


class RolledSide(SizedSide):
    base: RolledDie
    stat: RolledDie | None = None
    power: RolledPower | None = None

    @model_validator(mode="after")
    def _could_be_rolled(self) -> Self:
        for name in ("base", "stat", "power"):
            if (die := getattr(self, name)) and die.faces:
                *lucky, last = die.faces
                if max(die.faces) > die.sides:
                    raise ValueError(f"the {name} die is a d{die.sides}, which cannot show {max(die.faces)}")
                if set(lucky) - {self.luck}:
                    raise ValueError(f"the {name} die is rolled again only when it shows Luck, {self.luck}")
                if last == self.luck:
                    raise ValueError(f"the {name} die shows Luck, {self.luck}, and must be rolled again")
        return self

    def total(self) -> int:
        pool = self.pool()
        return pools.read("", pool, [getattr(self, name).faces for name, _ in pool.dice]).total


class SizedContest(Model):
    actor: SizedSide
    defender: SizedSide | None = None


class RolledContest(Model):
    actor: RolledSide
    defender: RolledSide | None = None
    d20: Annotated[int, Field(ge=1, le=20, strict=True)] | None = None

    @model_validator(mode="after")
    def _has_one_opponent(self) -> Self:
        if (self.defender is None) == (self.d20 is None):
            raise ValueError("Give either defender, for combat, or d20, for a challenge")
        return self


class JudgedContest(Model):
    outcome: Outcome
    total: int
    against: int
    tier: Tier | None


def resolve(rolled: RolledContest) -> JudgedContest:
    total = rolled.actor.total()
    against = rolled.defender.total() if rolled.defender else rolled.d20 or 0
    tier = pools.tier(total - against) if rolled.defender else None
    return JudgedContest(outcome=pools.outcome(total - against), total=total, against=against, tier=tier)


def chance(sized: SizedContest) -> Chance:
    return Chance(success=odds.chance(sized.actor.pool(), sized.defender.pool() if sized.defender else None))


ROUTES = {
    "resolve": Route(RolledContest, JudgedContest, resolve),
    "odds": Route(SizedContest, Chance, chance),
}
