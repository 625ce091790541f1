"""The chance that one pool beats another, or the d20."""

from functools import lru_cache
from typing import Any

import icepool

from rules.games.valiant.pools import CHALLENGE_DIE, Pool

# Chains longer than this are cut short. The likeliest, on a d4, comes once in 262,144 rolls.
LUCK_DEPTH = 8


def chance(ours: Pool, theirs: Pool | None = None) -> float:
    against = _total(theirs) if theirs else icepool.d(CHALLENGE_DIE)
    return float((_total(ours) > against).probability(True))


@lru_cache(maxsize=512)
def holds(defence: Pool, attack: int) -> float:
    """The chance of reaching a total that is on the table already. A push stops it too."""
    return float((_total(defence) >= attack).probability(True))


def _total(pool: Pool) -> Any:
    return _dice(pool.luck, tuple(sides for _, sides in pool.dice), pool.discards) + pool.modifier


@lru_cache(maxsize=512)
def _dice(luck: int, sizes: tuple[int, ...], discards: bool) -> Any:
    base, *rest = (icepool.d(sides).explode([luck], depth=LUCK_DEPTH) for sides in sizes)
    return base + (icepool.highest(*rest) if discards else sum(rest))
