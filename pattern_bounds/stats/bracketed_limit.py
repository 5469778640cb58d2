"""Losses at one threshold in, a limit on their mean that holds at every threshold at once out.

The losses must be monotone in the threshold. docs/theory/any-class.md has the proof.
"""

import math
from functools import lru_cache

import numpy as np
from scipy.special import betainccinv

from pattern_bounds.arrays import Floats
from pattern_bounds.stats.limits import Limit


@lru_cache(maxsize=8)
def risk_grid(n: int, delta: float) -> tuple[Floats, Floats]:
    """Means θⱼ about 2/3 of a standard error apart, and their levels, which sum to less than δ."""
    j = np.arange(1, math.ceil(1.5 * math.pi * math.sqrt(n)))
    levels = delta * 4 / ((j + 3.0) * (j + 4.0))
    # Each is the Clopper–Pearson limit of a count, so that no point is too low to be reached.
    counts = n * np.sin(j / (3 * math.sqrt(n))) ** 2
    return betainccinv(counts + 1, n - counts, levels), levels


def bracketed_limit(values: Floats, delta: float, limit: Limit) -> float:
    """G(x, δ): the first θⱼ that is above the `limit` at its own level, or 1."""
    means, levels = risk_grid(len(values), delta)
    j, reached = -1, float(values.mean())
    # The levels fall, so a point that one limit reaches is reached by its own limit too.
    while (following := int(np.searchsorted(means, reached, side="right"))) > j:
        if (j := following) == len(means):
            return 1.0
        reached = limit(values, float(levels[j]))
    return float(means[j])
