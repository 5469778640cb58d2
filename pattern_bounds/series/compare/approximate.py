"""The Diebold–Mariano test, with Harvey, Leybourne and Newbold's correction for small samples.

It assumes a stationary lead, is approximate, and may be looked at once. Nothing rests on it.
"""

import math

import numpy as np
from scipy.special import stdtr, stdtrit

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.series.compare.bounds.wealth import PIECE
from pattern_bounds.series.compare.result import DieboldMariano


def diebold_mariano(
    values: Floats, origin: Ints, overlap: int, level: float
) -> DieboldMariano | None:
    """Each end of the interval is at `level`. None if the units give no positive variance."""
    count, mean = len(values), float(values.mean())
    parts = (values[start : start + PIECE] - mean for start in range(0, count, PIECE))
    variance, origins = sum(float(np.einsum("i,i", part, part)) for part in parts), count
    if overlap > 1:
        by_origin = np.bincount(origin, values - mean)
        origins = len(by_origin)
        # Each origin's error times those of the overlap − 1 origins before it.
        earlier = np.concatenate([np.zeros(min(overlap, origins)), np.cumsum(by_origin)])
        recent = earlier[-origins - 1 : -1] - earlier[:origins]
        variance += 2 * float((by_origin * recent).sum())
    if origins <= overlap or variance <= 0:
        return None
    correction = (origins - overlap) * (origins - overlap + 1) / origins**2
    error = math.sqrt(variance / correction) / count
    margin = -float(stdtrit(count - 1, level)) * error
    return DieboldMariano(
        statistic=mean / error,
        p_value=2 * float(stdtr(count - 1, -abs(mean) / error)),
        lower=mean - margin,
        upper=mean + margin,
    )
