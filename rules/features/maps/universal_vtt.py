"""Map makers' Universal VTT files: JSON with a picture and its grid. Their walls and lights are not used."""

import base64
import json
from typing import Annotated

from pydantic import BaseModel, Field

from rules.errors import Malformed
from rules.features.maps import grids
from rules.features.maps.records import Grid
from rules.model import parse

NOT_USED = "Its walls, doors and lights are not used."

Number = Annotated[float, Field(allow_inf_nan=False)]


class Origin(BaseModel):
    x: Number = 0
    y: Number = 0


class Size(BaseModel):
    x: Annotated[Number, Field(gt=0, title="The map's width in squares")]


class Resolution(BaseModel):
    map_size: Size
    map_origin: Origin = Origin()


class UniversalVtt(BaseModel):
    """Only the fields that formats 0.2, 0.3 and 1.0 share."""

    resolution: Resolution
    image: str

    def picture(self) -> bytes:
        try:
            return base64.b64decode(self.image.rpartition(",")[2])
        except ValueError:
            raise Malformed("The picture inside that Universal VTT file is damaged or cut short.") from None

    def grid(self, width: int) -> Grid:
        """For its picture as stored. The squares across decide, so `pixels_per_grid` need not be true."""
        origin = self.resolution.map_origin
        return grids.from_corner(Grid(), width / self.resolution.map_size.x, (origin.x, origin.y))


def looks_like_one(data: bytes) -> bool:
    return data[:200].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")


def read(data: bytes) -> UniversalVtt:
    try:
        found = json.loads(data)
    except (ValueError, RecursionError):
        raise Malformed("That Universal VTT file is damaged or cut short: it is not whole JSON.") from None
    if not isinstance(found, dict) or "resolution" not in found:
        raise Malformed("That JSON is not a Universal VTT file: it has no `resolution`.")
    if not found.get("image"):
        raise Malformed("That Universal VTT file holds no picture. Export it again, with its image.")
    return parse(UniversalVtt, found)
