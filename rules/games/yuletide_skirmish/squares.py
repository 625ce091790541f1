"""The board's geometry. Squares are named as in chess, and Red's home is rank 1."""

from typing import Annotated, Literal

from pydantic import StringConstraints

Square = Annotated[str, StringConstraints(pattern=r"^[a-h][1-8]$")]
Colour = Literal["red", "green"]
Way = Literal["straight", "diagonal", "any", "leap"]

COLOURS: tuple[Colour, Colour] = ("red", "green")
OTHER: dict[Colour, Colour] = {"red": "green", "green": "red"}
FILES = "abcdefgh"
PLACES = {f"{file}{rank}": (x, rank) for rank in range(1, 9) for x, file in enumerate(FILES, 1)}
SQUARES = {place: square for square, place in PLACES.items()}

_STRAIGHT = [(0, 1), (1, 0), (0, -1), (-1, 0)]
_DIAGONAL = [(1, 1), (1, -1), (-1, -1), (-1, 1)]
_LEAPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
_STEPS: dict[Way, list[tuple[int, int]]] = {
    "straight": _STRAIGHT,
    "diagonal": _DIAGONAL,
    "any": _STRAIGHT + _DIAGONAL,
    "leap": _LEAPS,
}


def _rays(square: str, way: Way) -> list[list[str]]:
    x, y = PLACES[square]
    rays = [[(x + dx * n, y + dy * n) for n in range(1, 8)] for dx, dy in _STEPS[way]]
    return [[SQUARES[place] for place in ray if place in SQUARES] for ray in rays if ray[0] in SQUARES]


# The squares in each direction, nearest first.
RAYS = {way: {square: _rays(square, way) for square in PLACES} for way in _STEPS}
ADJACENT = {square: [ray[0] for ray in RAYS["any"][square]] for square in PLACES}


def between(start: str, end: str) -> list[str]:
    """The squares strictly between two on a rank, file or diagonal; none for any other pair."""
    return next((ray[: ray.index(end)] for ray in RAYS["any"][start] if end in ray), [])


def distance(start: str, end: str) -> int:
    (x1, y1), (x2, y2) = PLACES[start], PLACES[end]
    return max(abs(x1 - x2), abs(y1 - y2))


def depth(square: str, side: Colour) -> int:
    """The rank as that side counts it: 1 is its home edge."""
    rank = PLACES[square][1]
    return rank if side == "red" else 9 - rank


def seen_from(side: Colour, square: str) -> str:
    """One of Red's squares, turned about for Green."""
    x, y = PLACES[square]
    return square if side == "red" else SQUARES[9 - x, 9 - y]
