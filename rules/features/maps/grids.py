"""Lining a grid up from what is known of its picture: its columns and rows, or its file's name."""

import math
import re

from rules.errors import Illegal
from rules.features.maps.records import Grid, Map

SMALLEST, LARGEST = 8, 1000  # a cell's pixels, as `Grid` has them
_DIMENSIONS = re.compile(r"(?<![0-9.])([0-9]{1,3})\s?[xX×]\s?([0-9]{1,3})(?![0-9])")


def from_corner(grid: Grid, size: float, offset: tuple[float, float] = (0, 0)) -> Grid:
    """With cells of that size, the first of which starts `offset` cells before the picture's corner."""
    if not SMALLEST <= size <= LARGEST:
        raise Illegal(
            f"That makes cells of {size:.0f} pixels here, and they can have {SMALLEST} to {LARGEST}."
        )
    x, y = ((0.5 - part % 1) * size for part in offset)
    return grid.model_copy(
        update={"form": "square" if grid.form == "none" else grid.form, "size": size, "x": x, "y": y}
    )


def cell_size(map: Map, columns: int | None, rows: int | None) -> float:
    """Hexes overlap across their rows or columns, so there a step is shorter than a cell."""
    if columns:
        return map.width / columns / (math.sqrt(3) / 2 if map.grid.form == "hex-columns" else 1)
    return map.height / (rows or 1) / (math.sqrt(3) / 2 if map.grid.form == "hex-rows" else 1)


def named_grid(name: str, width: int, height: int) -> Grid | None:
    """From a name such as `Mall [30x20]`, if that fits the picture's shape, either way round."""
    for match in _DIMENSIONS.finditer(name):
        for columns, rows in (match.groups(), match.groups()[::-1]):
            size = width / max(1, int(columns))
            if SMALLEST <= size <= LARGEST and abs(height / size - int(rows)) <= 0.5:
                return from_corner(Grid(), size)
    return None
