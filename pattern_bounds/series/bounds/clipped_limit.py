"""The upper limit for independent blocks whose means seldom stray far above the risk."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.stats.upper_limit import in_unit_range, ratio_quantile

MOST_ROUNDS = 8
SETTLED = 1e-4


@dataclass(frozen=True)
class ClippedLimit:
    bound: float
    ceiling: float


def clipped_limit(
    totals: Floats,
    weights: Floats,
    level: float,
    ceiling_at: Callable[[float], float],
    allowance: float,
) -> ClippedLimit:
    """Theorem 4 of docs/theory/series.md. With a ceiling of 1 and no allowance, it is U.

    `totals` are the block means times their weights. A bound on the risk lowers the ceiling, and a
    lower ceiling lowers the bound. Every round holds on the same event, so none spends δ again.
    """
    totals = np.append(in_unit_range(totals), 1.0)
    weights = np.append(in_unit_range(weights), 1.0)
    ceiling = 1.0
    for _ in range(MOST_ROUNDS):
        bound = ratio_quantile(np.minimum(totals, ceiling) + allowance, weights, level)
        result = ClippedLimit(bound, ceiling)
        ceiling = ceiling_at(bound)
        if ceiling > result.ceiling - SETTLED:
            break
    return result
