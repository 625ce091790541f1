"""Fog: shapes that cover and uncover, each laid over the ones before it."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from rules.model import Model

MAX_SIDE = 4096
MAX_STROKE = 500

Coordinate = Annotated[int, Field(ge=-MAX_SIDE, le=2 * MAX_SIDE)]
Point = tuple[Coordinate, Coordinate]
Stroke = Annotated[list[Point], Field(min_length=1, max_length=MAX_STROKE)]


class Shape(Model):
    """A rectangle by two opposite corners, or the path of a round brush."""

    covers: bool
    form: Literal["rectangle", "brush"]
    points: Stroke
    radius: Annotated[int, Field(ge=1, le=1000)] = 50

    @model_validator(mode="after")
    def _two_corners(self) -> Self:
        if self.form == "rectangle" and len(self.points) != 2:
            raise ValueError("a rectangle takes two corners")
        return self

    def box(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom."""
        xs, ys = zip(*self.points, strict=True)
        reach = self.radius * (self.form == "brush")
        return min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach

    def buries(self, other: "Shape") -> bool:
        (left, top, right, bottom), inner = self.box(), other.box()
        inside = left <= inner[0] and top <= inner[1] and right >= inner[2] and bottom >= inner[3]
        return self.form == "rectangle" and inside

    def holds(self, points: np.ndarray) -> np.ndarray:
        box = self.box()
        held = np.asarray(((points >= box[:2]) & (points <= box[2:])).all(axis=1))
        if self.form == "brush" and held.any():
            held[held] = _distances(points[held], np.array(self.points, float)) <= self.radius
        return held


class Fog(Model):
    everywhere: bool = False  # what lies under the shapes
    shapes: list[Shape] = []

    @property
    def is_clear(self) -> bool:
        return not self.everywhere and not any(shape.covers for shape in self.shapes)

    def covers(self, points: Sequence[tuple[int, int]]) -> list[bool]:
        if self.is_clear or not points:
            return [False] * len(points)
        places, covered = np.array(points, float), np.full(len(points), self.everywhere)
        for shape in self.shapes:
            covered[shape.holds(places)] = shape.covers
        return covered.tolist()


def _distances(points: np.ndarray, path: np.ndarray) -> np.ndarray:
    """From each point to the nearest place on the path."""
    steps = np.diff(path, axis=0, append=path[-1:])
    offsets = points[:, None] - path
    along = (offsets * steps).sum(axis=2) / np.maximum((steps**2).sum(axis=1), 1)
    return np.linalg.norm(offsets - along.clip(0, 1)[..., None] * steps, axis=2).min(axis=1)
