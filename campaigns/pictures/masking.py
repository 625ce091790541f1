"""The picture of a map that players get, with all that is under fog painted out."""

import io
import threading
from contextlib import suppress
from itertools import pairwise

from PIL import Image, ImageDraw

from campaigns.models import Upload
from campaigns.pictures import files
from rules.features.maps.fog import Fog
from rules.features.maps.records import Map
from rules.features.pictures import encoding

FOG_COLOUR = (28, 30, 38)
PAPER_COLOUR = (233, 224, 203)

# A whole table asks at the same moment, and all but the first should find the copy made.
_painting = threading.Lock()


def masked(map: Map, upload: Upload | None, version: str) -> bytes:
    """`version` names the fog. The newest copy is kept beside the original; a blank map has neither."""
    if upload is None:
        return blank(map, map.fog)
    copy = upload.path.with_suffix(f".{map.id}.{version}")
    with suppress(FileNotFoundError):
        return copy.read_bytes()
    with _painting:
        with suppress(FileNotFoundError):
            return copy.read_bytes()
        try:
            original = Image.open(io.BytesIO(upload.read()))
            original.load()
        except OSError:  # damaged within, though of the right length
            return blank(map, map.fog)
        data = _paint(original, map.fog)
        for old in copy.parent.glob(f"{upload.key}.{map.id}.*"):
            old.unlink(missing_ok=True)
        files.write(copy, data)
    return data


def blank(map: Map, fog: Fog | None = None) -> bytes:
    return _paint(Image.new("RGB", (map.width, map.height), PAPER_COLOUR), fog or Fog())


def _paint(image: Image.Image, fog: Fog) -> bytes:
    # Opaque, or the outline of a transparent picture would show through.
    image.paste((*FOG_COLOUR, 255)[: len(image.mode)], mask=mask_of(fog, image.size))
    return encoding.encode(image).data


def mask_of(fog: Fog, size: tuple[int, int]) -> Image.Image:
    mask = Image.new("1", size, fog.everywhere)
    pen = ImageDraw.Draw(mask)
    for shape in fog.shapes:
        if shape.form == "rectangle":
            pen.rectangle(shape.box, shape.covers)
            continue
        for point in shape.points:
            pen.circle(point, shape.radius, shape.covers)
        for ends in pairwise(shape.points):
            pen.line(ends, shape.covers, 2 * shape.radius + 1)
    return mask
