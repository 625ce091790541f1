"""The parts of a sheet that cost points."""

from typing import Annotated, Literal

from pydantic import Field

from rules.games.black_christmas.attributes import Copyable, Core, Named, Standard
from rules.model import Id, Item, Line, Model, Short

MAX_RATING = 20

Rating = Annotated[int, Field(ge=0, le=MAX_RATING)]


class Rated(Model):
    rating: Rating = 0
    description: Line = ""


class Knack(Item):
    """A Hobby, a Profession or a Make."""

    attribute: Named = "HOB"
    name: Short = ""
    rating: Rating = 1
    description: Line = ""


class Gadget(Item):
    name: Short = ""
    attribute: Literal[Copyable, Core, Standard, Named] = "OFF"
    dice: Annotated[int, Field(ge=0, le=2 * MAX_RATING)] = 0
    holder: Id | None = None  # the figure that it was handed to
