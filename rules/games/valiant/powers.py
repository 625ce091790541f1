"""A power on a dossier."""

from typing import Annotated

from pydantic import Field

from rules.dice import StepDie
from rules.games.valiant import terms
from rules.games.valiant.pools import PowerType
from rules.games.valiant.terms import Nature, Stat
from rules.model import Item, Line, Short

MAX_X = 10


class Power(Item):
    name: Short = ""
    die: StepDie = 6
    type: PowerType = "replace"
    bonus: Annotated[int, Field(ge=1, le=MAX_X)] = 1  # the X of the type Add
    stat: Stat = "Physical"  # the one that it is rolled with, unless another is picked
    nature: Nature = "force"
    weapon: bool = False
    reconstitution: bool = False
    regeneration: Annotated[int, Field(ge=0, le=MAX_X)] = 0
    description: Line = ""

    @property
    def label(self) -> str:
        return self.name.strip() or "Unnamed power"

    @property
    def type_label(self) -> str:
        return terms.POWER_TYPES[self.type] + f" +{self.bonus}" * (self.type == "add")
