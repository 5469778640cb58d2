"""The log wealth of every stake in every stream, in a few passes over the units.

Each value is at most the exact one, so a bound made from it errs on the safe side.
docs/theory/compare.md, "Computing it", says why.
"""

from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.series.leads.stakes import MOST_AT_RISK, STAKES, log_gains

# For |x| ≤ SMALL, ln(1 + x) is at least the polynomial with these coefficients of x, x², …
SMALL = 1 / 8
COEFFICIENTS = np.array([1, -1 / 2, 1 / 3, -1 / 4, 1 / 5, -1 / (6 * (1 - SMALL))])
POWERS = np.arange(1, len(COEFFICIENTS) + 1)
# Each stake as a share of the largest one in use.
RATIOS = STAKES / STAKES[0]
TERMS = COEFFICIENTS[:, None] * RATIOS ** POWERS[:, None]
CELLS_AT_ONCE = 2**15


@dataclass(frozen=True)
class Bets:
    """Units, one stream after another, with `counts` in each. `errors` are d − ḡ."""

    values: Floats
    low: Floats
    high: Floats
    errors: Floats
    counts: Ints


def stream_sums(values: Floats, counts: Ints) -> Floats:
    """Sums along the last axis, over runs of these lengths."""
    sums, filled = np.zeros((*values.shape[:-1], len(counts))), counts > 0
    sums[..., filled] = np.add.reduceat(values, (np.cumsum(counts) - counts)[filled], axis=-1)
    return sums


def per_unit(values: Floats, counts: Ints) -> Floats:
    """Each stream's value for each of its units, as far as broadcasting needs."""
    return values if len(counts) == 1 else np.repeat(values, counts)


def log_wealth(bets: Bets, top: Floats) -> tuple[Floats, Floats]:
    """Σ log_gains at the stakes top[stream]·RATIOS, for the lower side and for the upper."""
    stakes = per_unit(top, bets.counts)
    scaled = bets.errors * stakes
    # Past these sizes the polynomial does not hold, or g may not be ḡ.
    is_large = (np.abs(scaled) > SMALL) | (bets.high - bets.low > MOST_AT_RISK / stakes)
    large = np.flatnonzero(is_large)
    scaled[large] = 0
    lower, upper = _by_polynomial(scaled, bets.counts)
    if len(large):
        counts = np.diff(np.searchsorted(large, np.cumsum(bets.counts)), prepend=0)
        columns = (bets.values, bets.low, bets.high, bets.errors)
        values, low, high, errors = (column[large] for column in columns)
        more_lower, more_upper = _of_large_units(Bets(values, low, high, errors, counts), top)
        return lower + more_lower, upper + more_upper
    return lower, upper


def _by_polynomial(scaled: Floats, counts: Ints) -> tuple[Floats, Floats]:
    moments, power = [stream_sums(scaled, counts)], scaled.copy()
    for _ in POWERS[1:]:
        power *= scaled
        moments.append(stream_sums(power, counts))
    sums = np.stack(moments, axis=1)
    return sums @ TERMS, (sums * (-1.0) ** POWERS) @ TERMS


def _of_large_units(bets: Bets, top: Floats) -> tuple[Floats, Floats]:
    """Exactly, down to the stake at which these units too are small."""
    tops = per_unit(top, bets.counts)
    size = tops * np.maximum(np.abs(bets.errors) / SMALL, (bets.high - bets.low) / MOST_AT_RISK)
    exact = int((size.max() * RATIOS > 1).sum())
    lower, upper = np.empty((2, len(top), len(RATIOS)))
    if exact < len(RATIOS):
        rest = _by_polynomial(bets.errors * tops * RATIOS[exact], bets.counts)
        lower[:, exact:], upper[:, exact:] = (side[:, : len(RATIOS) - exact] for side in rest)
    sides = (
        (lower, bets.errors, bets.values - bets.low),
        (upper, -bets.errors, bets.high - bets.values),
    )
    at_once = max(1, CELLS_AT_ONCE // len(bets.values))
    for first in range(0, exact, at_once):
        some = slice(first, min(first + at_once, exact))
        stakes = RATIOS[some, None] * tops
        for wealth, errors, heights in sides:
            wealth[:, some] = stream_sums(log_gains(stakes, errors, heights), bets.counts).T
    return lower, upper
