"""Fog: shapes that cover and uncover, each laid over the ones before it."""

from collections.abc import Sequence
from functools import cached_property
from threading import Lock
from typing import Annotated, Any, Literal, Self

import numpy as np
from cachetools import LRUCache
from pydantic import ConfigDict, Field, model_validator

from rules.model import Json, Model

MAX_SIDE = 4096
MAX_STROKE = 500

Coordinate = Annotated[int, Field(ge=-MAX_SIDE, le=2 * MAX_SIDE)]
Point = tuple[Coordinate, Coordinate]
Stroke = Annotated[list[Point], Field(min_length=1, max_length=MAX_STROKE)]


class Shape(Model):
    """A rectangle by two opposite corners, or the path of a round brush."""

    model_config = ConfigDict(frozen=True)

    covers: bool
    form: Literal["rectangle", "brush"]
    points: Stroke
    radius: Annotated[int, Field(ge=1, le=1000)] = 50

    @model_validator(mode="after")
    def _two_corners(self) -> Self:
        if self.form == "rectangle" and len(self.points) != 2:
            raise ValueError("a rectangle takes two corners")
        return self

    @cached_property
    def stored(self) -> Json:
        return self.dump()

    @cached_property
    def box(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom."""
        xs, ys = zip(*self.points, strict=True)
        reach = self.radius * (self.form == "brush")
        return min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach

    def buries(self, other: "Shape") -> bool:
        (left, top, right, bottom), inner = self.box, other.box
        inside = left <= inner[0] and top <= inner[1] and right >= inner[2] and bottom >= inner[3]
        return self.form == "rectangle" and inside

    def holds(self, points: np.ndarray) -> np.ndarray:
        box = self.box
        held = np.asarray(((points >= box[:2]) & (points <= box[2:])).all(axis=1))
        if self.form == "brush" and held.any():
            held[held] = _distances(points[held], np.array(self.points, float)) <= self.radius
        return held


class Fog(Model):
    """It never changes, so commands share it, and one that moves a token need not read every stroke."""

    model_config = ConfigDict(frozen=True)

    everywhere: bool = False  # what lies under the shapes
    shapes: list[Shape] = []

    @classmethod
    def load(cls, data: Any) -> "Fog":
        """At no cost if the list of shapes is the very one that a recent fog was loaded from or dumped to."""
        shapes = data.get("shapes") if isinstance(data, dict) else None
        with _lock:
            _, fog = _recent.get(id(shapes), (None, None))
        if fog is None or data != {"everywhere": fog.everywhere, "shapes": shapes}:
            fog = cls.model_validate(data)
            fog._remember(shapes)
        return fog

    def dump(self) -> Json:
        return {"everywhere": self.everywhere, "shapes": self._stored}

    @cached_property
    def _stored(self) -> list[Json]:
        self._remember(shapes := [shape.stored for shape in self.shapes])
        return shapes

    def _remember(self, shapes: object) -> None:
        if 0 < self.point_count < _recent.maxsize / 2:
            with _lock:
                _recent[id(shapes)] = shapes, self  # holding the list keeps its id from being used again

    @cached_property
    def _boxes(self) -> np.ndarray:
        return np.array([shape.box for shape in self.shapes]).reshape(-1, 4)

    @cached_property
    def is_clear(self) -> bool:
        return not self.everywhere and not any(shape.covers for shape in self.shapes)

    @cached_property
    def point_count(self) -> int:
        return sum(len(shape.points) for shape in self.shapes)

    def covers(self, points: Sequence[tuple[int, int]]) -> list[bool]:
        if self.is_clear or not points:
            return [False] * len(points)
        places, covered = np.array(points, float), np.full(len(points), self.everywhere)
        near = (self._boxes[:, :2] <= places.max(axis=0)) & (self._boxes[:, 2:] >= places.min(axis=0))
        left = np.arange(len(points))  # those that no later shape holds
        for index in np.flatnonzero(near.all(axis=1))[::-1]:
            held = self.shapes[index].holds(places[left])
            covered[left[held]], left = self.shapes[index].covers, left[~held]
            if not left.size:
                break
        return covered.tolist()


_recent: LRUCache[int, tuple[object, Fog]] = LRUCache(
    200_000, getsizeof=lambda kept: kept[1].point_count + 100
)
_lock = Lock()


def _distances(points: np.ndarray, path: np.ndarray) -> np.ndarray:
    """From each point to the nearest place on the path."""
    steps = np.diff(path, axis=0, append=path[-1:])
    offsets = points[:, None] - path
    along = (offsets * steps).sum(axis=2) / np.maximum((steps**2).sum(axis=1), 1)
    return np.linalg.norm(offsets - along.clip(0, 1)[..., None] * steps, axis=2).min(axis=1)
