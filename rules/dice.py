"""Where faces come from, and how a rolled die is recorded."""

import random
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal, Protocol

from pydantic import BeforeValidator, StringConstraints

from rules.errors import Malformed, NeedFaces
from rules.model import Model
from rules.words import listed

STEPS = (4, 6, 8, 10, 12)


def _digits_as_number(value: Any) -> Any:
    is_digits = isinstance(value, str) and value.isascii() and value.isdigit()
    return int(value) if is_digits and len(value) < 10 else value


StepDie = Annotated[Literal[4, 6, 8, 10, 12], BeforeValidator(_digits_as_number)]

# Shared code draws "removed" and "extra". A game names its own in `Game.marks`, and draws them in marks.css.
Mark = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z-]{0,29}$")]


class Die(Model):
    sides: int
    face: int
    marks: list[Mark] = []
    label: str = ""


def stepped(sides: int, steps: int) -> Any:
    """The `StepDie` that many steps up or down, stopping at d4 and d12."""
    return STEPS[max(0, min(len(STEPS) - 1, STEPS.index(sides) + steps))]


def describe(sides: Iterable[int]) -> str:
    return listed(f"{count}d{size}" for size, count in Counter(sides).items())


class Dice(Protocol):
    def roll(self, sides: int) -> int: ...


class RandomDice:
    """System randomness, or a repeatable stream when given a seed."""

    def __init__(self, seed: int | bytes | None = None) -> None:
        self._random = random.SystemRandom() if seed is None else random.Random(seed)

    def roll(self, sides: int) -> int:
        return self._random.randint(1, sides)


class TypedFaces:
    """Faces read off real dice, used in the order in which they were asked for."""

    def __init__(self, faces: Iterable[int], pause: bool = False) -> None:
        self.left = deque(faces)
        self.pause = pause

    @property
    def put_down(self) -> bool:
        """The sender wants to stop here, if the rules can wait for the next throw."""
        return self.pause and not self.left

    def take(self, sides: Sequence[int], why: str, title: str = "") -> list[int]:
        faces = []
        for index, size in enumerate(sides):
            if not self.left:
                wanted = list(sides[index:])
                message = f"Roll {describe(wanted)} {why}".strip() + "."
                raise NeedFaces(message, "faces", sides=wanted, title=title)
            face = self.left.popleft()
            if not 1 <= face <= size:
                raise Malformed(f"A d{size} cannot show {face}.", "faces")
            faces.append(face)
        return faces
