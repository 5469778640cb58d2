"""Differences in score in; two approximate tests of their mean out, good for a single look.

One is a t-test on batches, which gives the verdict "likely". The other, for reference, is Diebold
and Mariano's, with Harvey, Leybourne and Newbold's correction for small samples.
"""

import math
from collections.abc import Sequence

import numpy as np
from scipy.special import stdtr, stdtrit

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.series.compare.bounds.wealth import PIECE
from pattern_bounds.series.compare.result import DieboldMariano, Likely

FEWEST_BATCHES = 5
# Runs of one overlap leave neighbouring batches too alike.
OVERLAPS_IN_A_BATCH = 3
# A smaller spread, as a share of the mean, is only rounding.
NO_SPREAD = 1e-9


def batch_test(margins: Floats, overlap: int, level: float) -> Likely | None:
    """`margins` are the origins' differences in time order. Each limit is at `level`.

    The p-value is not yet corrected. None with too few batches, or if they do not vary.
    """
    count = len(margins) // (1 if overlap == 1 else OVERLAPS_IN_A_BATCH * overlap)
    if count < FEWEST_BATCHES:
        return None
    if count < len(margins):
        size, longer = divmod(len(margins), count)
        sizes = size + (np.arange(count) < longer)
        margins = np.add.reduceat(margins, np.cumsum(sizes) - sizes) / sizes
    with np.errstate(over="ignore", invalid="ignore"):
        mean = float(margins.mean())
        spread = math.sqrt(_squares_about(mean, margins) / (count - 1))
    if not NO_SPREAD * abs(mean) < spread < math.inf:
        return None
    error = spread / math.sqrt(count)
    reach = -float(stdtrit(count - 1, level)) * error
    p_value = 2 * float(stdtr(count - 1, -abs(mean) / error))
    return Likely(lower=mean - reach, upper=mean + reach, p_value=p_value)


def _squares_about(mean: float, values: Floats) -> float:
    parts = (values[start : start + PIECE] - mean for start in range(0, len(values), PIECE))
    return sum(float(np.einsum("i,i", part, part)) for part in parts)


def holm(tests: Sequence[Likely | None], pairs: int) -> list[Likely | None]:
    """Holm's correction over `pairs` pairs, of which those with no test count as p = 1."""
    corrected, worst = list(tests), 0.0
    ranked = sorted((test.p_value, at) for at, test in enumerate(tests) if test)
    for rank, (p_value, at) in enumerate(ranked):
        worst = min(max(worst, (pairs - rank) * p_value), 1.0)
        corrected[at] = (test := tests[at]) and test.model_copy(update={"p_value": worst})
    return corrected


def diebold_mariano(
    values: Floats, origin: Ints, overlap: int, level: float
) -> DieboldMariano | None:
    """Each end of the interval is at `level`. None if the units give no positive variance."""
    count, mean = len(values), float(values.mean())
    variance, origins = _squares_about(mean, values), count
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
