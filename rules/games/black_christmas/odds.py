"""The chance that one pool beats another.

The exact sum has about 10^8 terms for 12 dice against 10, so this samples, from a fixed seed. The standard
error is at most 0.001. The cost barely depends on the pools, and NumPy frees the GIL while it works.
"""

import threading
from functools import lru_cache
from typing import Any

from rules.games.black_christmas.lineup import BotchRule

TRIALS = 250_000
MAX_POOL = 100

_one_at_a_time = threading.Lock()  # each run holds some 30 MB, and anyone may ask


@lru_cache(maxsize=4096)
def chance(action: int, opposition: int, botch: BotchRule = "as rolled") -> float:
    with _one_at_a_time:
        return _sample(action, opposition, botch)


def _sample(action: int, opposition: int, botch: BotchRule) -> float:
    import numpy as np  # on first use: most processes never need it

    random = np.random.default_rng(1225)

    def at_least(pool: int) -> Any:
        """Row k counts, for each trial, the dice showing more than k once the 1s have struck."""
        faces = np.zeros((7, TRIALS), np.int16)
        if pool:
            # Every die ends on 1 to 5, after a run of 6s.
            faces[:5] = random.multinomial(pool, [0.2] * 5, TRIALS).T
            faces[5] = random.negative_binomial(pool, 5 / 6, TRIALS)
        return np.maximum(faces[::-1].cumsum(0, np.int16)[::-1] - faces[0], 0)

    def wins(ours: Any, theirs: Any) -> Any:
        return np.maximum(ours[:-1] - np.maximum(ours[1:], theirs[:-1]), 0).sum(0)

    ours, theirs = at_least(action), at_least(opposition)
    lead = wins(ours, theirs) - wins(theirs, ours)
    success = (lead > 0) | ((lead == 0) & (ours.sum(0) > theirs.sum(0)))
    if botch == "on what is left":
        success &= ours[1] > 0
    return round(float(success.mean()), 4)
