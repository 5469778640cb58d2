"""The upper limit for independent blocks whose means seldom stray far above the risk."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.series.mixing.bounds.clipped_betting import clipped_betting
from pattern_bounds.stats.betting_limit import betting_limit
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
    limit: str = "gaffke",
) -> ClippedLimit:
    """Theorems 4 and 5 of docs/theory/series.md.

    `totals` are the block means times their weights. A bound on the risk lowers the ceiling, and a
    lower ceiling lowers the bound. Every round holds on the same event, so none spends δ again.
    """
    ceiling = 1.0
    for _ in range(MOST_ROUNDS):
        bound = limit_at(totals, weights, ceiling, allowance, level, limit)
        result = ClippedLimit(bound, ceiling)
        ceiling = ceiling_at(bound)
        if ceiling > result.ceiling - SETTLED:
            break
    return result


def limit_at(
    totals: Floats, weights: Floats, ceiling: float, allowance: float, level: float, limit: str
) -> float:
    """G(τ). With a ceiling of 1 and no allowance it is U, or V if the limit is `betting`."""
    totals, weights = in_unit_range(totals), in_unit_range(weights)
    if limit == "gaffke":
        numerators = np.minimum(np.append(totals, 1.0), ceiling) + allowance
        return ratio_quantile(numerators, np.append(weights, 1.0), level)
    # The layout, never the data, decides between these: only one that clips has an allowance.
    if allowance:
        return clipped_betting(totals, weights, ceiling, allowance, level)
    means = np.divide(totals, weights, out=np.zeros_like(totals), where=weights > 0)
    return betting_limit(means, level, weights)
