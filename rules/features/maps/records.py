"""What is stored of maps. Only a GM may see these whole; players get what `visibility` picks from them."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from rules.features.maps.fog import MAX_SIDE, Fog, Point
from rules.figures import Figure
from rules.model import Id, Json, Model, Name, Short
from rules.records import Record
from rules.seats import GM_ONLY, Audience

Colour = Literal["red", "gold", "green", "blue", "white", "black"]
Offset = Annotated[float, Field(ge=-MAX_SIDE, le=2 * MAX_SIDE)]
TokenSize = Annotated[float, Field(ge=0.5, le=8)]


class Grid(Model):
    """`size` is from one cell's middle to the next, and `x`, `y` is the middle of any cell."""

    form: Literal["none", "square", "hex-rows", "hex-columns"] = "none"
    size: Annotated[float, Field(ge=8, le=1000)] = 70
    x: Offset = 35
    y: Offset = 35
    distance: Annotated[float, Field(gt=0, le=1_000_000)] = 1  # across a cell, in `unit`
    unit: Annotated[str, StringConstraints(max_length=12)] = ""


class ShownMap(Record, kind="shown-map"):
    map: Id | None = None

    def parents(self) -> list[tuple[str, str]]:
        return [(Map.kind, self.map)] if self.map else []


class GmRecord(Record):
    @property
    def audience(self) -> Audience:
        return GM_ONLY


class Map(GmRecord, kind="map"):
    name: Name
    picture: Id | None = None
    width: Annotated[int, Field(ge=1, le=MAX_SIDE)]
    height: Annotated[int, Field(ge=1, le=MAX_SIDE)]
    scale: Annotated[float, Field(gt=0, le=1)] = 1  # its width over its picture's original width
    grid: Grid = Grid()
    fog: Fog = Fog()

    @classmethod
    def load(cls, data: Json) -> "Map":
        return cls.model_validate({**data, "fog": Fog.load(data.get("fog", {}))})

    def dump(self) -> Json:
        return self.model_dump(mode="json", exclude={"fog"}) | {"fog": self.fog.dump()}

    def picture_keys(self) -> list[str]:
        return [self.picture] if self.picture else []

    def nearest(self, x: int, y: int) -> tuple[int, int]:
        """The nearest place that is on the map."""
        return min(max(x, 0), self.width), min(max(y, 0), self.height)


class Token(GmRecord, kind="token"):
    """A figure on a map. It outlasts the figure unseen, so that undoing a removal brings it back too."""

    map: Id
    figure: Id
    at: Point
    size: TokenSize = 1  # in cells
    hidden: bool = False
    until_fogged: bool = False  # it was hidden only to keep an offstage foe secret, which fog does too

    def parents(self) -> list[tuple[str, str]]:
        return [(Map.kind, self.map), (Figure.kind, self.figure)]

    @staticmethod
    def id_for(map: str, figure: str) -> str:
        return f"{map}_{figure}"


class Mark(GmRecord, kind="mark"):
    """A freehand line, or with `text` a label."""

    map: Id
    seat: Id
    by_gm: bool  # fog hides a GM's marks; a player's hold no secret
    colour: Colour
    points: list[Point]
    text: Short = ""

    def parents(self) -> list[tuple[str, str]]:
        return [(Map.kind, self.map)]
