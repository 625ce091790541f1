"""A seat's faces, against what fair dice give."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from rules.events import Throws

ENOUGH_DICE = 10  # for their sum to follow the bell curve
MOST_BARS = 20


@dataclass(frozen=True)
class Bar:
    face: int
    count: int


@dataclass(frozen=True)
class Size:
    sides: int
    faces: Counter[int]

    @property
    def count(self) -> int:
        return self.faces.total()

    @property
    def fair_count(self) -> float:
        """How often each face comes up, in the long run."""
        return self.count / self.sides

    @property
    def bars(self) -> list[Bar]:
        return (
            [Bar(face, self.faces[face]) for face in range(1, self.sides + 1)]
            if self.sides <= MOST_BARS
            else []
        )

    @property
    def tallest(self) -> int:
        return max(self.faces.values(), default=1)


@dataclass(frozen=True)
class Luck:
    name: str
    sizes: list[Size]

    @property
    def count(self) -> int:
        return sum(size.count for size in self.sizes)

    @property
    def average(self) -> float:
        return sum(face * count for size in self.sizes for face, count in size.faces.items()) / self.count

    @property
    def fair(self) -> float:
        return sum(size.count * (size.sides + 1) / 2 for size in self.sizes) / self.count

    @property
    def beats(self) -> int | None:
        """Of 100 fair throws of the same dice, how many come out lower. All sizes weigh the same."""
        if self.count < ENOUGH_DICE:
            return None
        deviations = sum(
            count * (face - (size.sides + 1) / 2) / sqrt((size.sides**2 - 1) / 12)
            for size in self.sizes
            for face, count in size.faces.items()
        )
        return min(99, round(100 * NormalDist().cdf(deviations / sqrt(self.count))))


def tally(throws: Iterable[tuple[str, Throws]]) -> list[Luck]:
    """From throws that each come with their thrower's name."""
    faces: defaultdict[str, defaultdict[int, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))
    for name, thrown in throws:
        if thrown.sides > 1 and thrown.faces:
            faces[name][thrown.sides].update(thrown.faces)
    return [Luck(name, [Size(*each) for each in sorted(sizes.items())]) for name, sizes in faces.items()]
