"""Exact odds, before any Plot Point is spent."""

from collections.abc import Sequence
from functools import lru_cache

import icepool

Totals = dict[int, float]


def totals(sides: Sequence[int], keep: int) -> Totals:
    """The chance of each total."""
    return _totals(tuple(sorted(sides)), min(keep, len(sides)))


@lru_cache(maxsize=512)
def _totals(sides: tuple[int, ...], keep: int) -> Totals:
    if not keep:
        return {0: 1.0}
    dice = [icepool.Die([0, *range(2, size + 1)]) for size in sides]  # a 1 adds nothing
    # icepool's shared caches, of pools and behind `.sum()`, have no limit, and pools vary without end.
    total = icepool.evaluator.SumEvaluator().evaluate(icepool.Pool(dice).highest(keep))
    icepool.Pool.clear_cache()
    return {outcome: ways / total.denominator() for outcome, ways in total.items()}


def beats(action: Totals, stakes: Totals) -> float:
    return min(1.0, sum(p * q for ours, p in action.items() for theirs, q in stakes.items() if ours > theirs))
