"""Exact odds, before any Plot Point is spent."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import comb

Totals = dict[int, float]


def totals(sides: Sequence[int], keep: int) -> Totals:
    """The chance of each total."""
    return _totals(tuple(sorted(sides)), min(keep, len(sides)))


@lru_cache(maxsize=512)
def _totals(sides: tuple[int, ...], keep: int) -> Totals:
    # Faces are dealt from the top down. A die that could show `face` and has shown nothing higher
    # shows it one time in `face`, whatever its size, so only the number of such dice matters.
    states = {(0, 0): 1.0}
    for face in range(12, 1, -1):
        able = sum(size >= face for size in sides)
        ways = [_binomial(max(0, able - kept) if kept < keep else 0, 1 / face) for kept in range(keep + 1)]
        following: dict[tuple[int, int], float] = defaultdict(float)
        for (kept, total), chance in states.items():
            for showing, share in enumerate(ways[kept]):
                taken = min(showing, keep - kept)
                following[kept + taken, total + taken * face] += chance * share
        states = following
    found: Totals = defaultdict(float)
    for (_, total), chance in states.items():
        found[total] += chance
    return dict(found)


def _binomial(count: int, chance: float) -> list[float]:
    return [comb(count, hits) * chance**hits * (1 - chance) ** (count - hits) for hits in range(count + 1)]


def beats(action: Totals, stakes: Totals) -> float:
    return min(1.0, sum(p * q for ours, p in action.items() for theirs, q in stakes.items() if ours > theirs))
