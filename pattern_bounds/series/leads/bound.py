"""Limits on the sum of the units' conditional means, which hold at all times at once.

docs/theory/compare.md proves them. The quantity is that of Choe and Ramdas (2024).
"""

from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Bools, Floats, Ints
from pattern_bounds.series.leads.stakes import LOG_WEIGHTS, STAKES, crossing
from pattern_bounds.series.leads.wealth import RATIOS, Bets, log_wealth, per_unit, stream_sums

# A unit whose range is a smaller share of its forecasts' size is not bet on.
NEGLIGIBLE = 1e-6
# The search for the largest stake that matters starts this far above the best one for normal
# data, climbs this many stakes at a time, and ends when that stake holds this share of the wealth.
HEADROOM, CLIMB, SPARE_SHARE = 2.5, 6, 1e-4
_PADDED_WEIGHTS = np.concatenate([LOG_WEIGHTS, np.full(len(LOG_WEIGHTS), -np.inf)])


@dataclass(frozen=True)
class Units:
    """Each unit's d, and the range that was known to hold it, one stream after another.

    `counts` are the streams' lengths, and `size` is that of each unit's forecasts, above 0.
    """

    values: Floats
    low: Floats
    high: Floats
    size: Floats
    counts: Ints

    @property
    def staked(self) -> Bools:
        return self.high - self.low >= NEGLIGIBLE * self.size

    def mirrored(self) -> "Units":
        return Units(-self.values, -self.high, -self.low, self.size, self.counts)

    def only(self, kept: Bools) -> "Units":
        places = np.flatnonzero(kept)
        counts = np.diff(np.searchsorted(places, np.cumsum(self.counts)), prepend=0)
        columns = (self.values, self.low, self.high, self.size)
        values, low, high, size = (column.take(places) for column in columns)
        return Units(values, low, high, size, counts)


def sum_limits(units: Units, level: float) -> tuple[float, float]:
    """The lower and the upper limit. Each side of each stream fails with probability `level`."""
    staked, lower, upper = units.staked, 0.0, 0.0
    if not staked.all():
        idle = np.flatnonzero(~staked)
        lower, upper = units.low[idle].sum(), units.high[idle].sum()
        units = units.only(staked)
    if len(units.values):
        counts = units.counts[units.counts > 0]
        errors = units.values - centres(units.values, units.low, units.high, counts)
        lows, highs = _stream_limits(
            Bets(units.values, units.low, units.high, errors, counts), level
        )
        # No mean lies outside its range, so these cuts spend nothing.
        lower += np.maximum(lows, stream_sums(units.low, counts)).sum()
        upper += np.minimum(highs, stream_sums(units.high, counts)).sum()
    return float(lower), float(upper)


def centres(values: Floats, low: Floats, high: Floats, counts: Ints) -> Floats:
    """ḡ: the sum of the stream's earlier values over the unit's number, moved into its range."""
    starts = np.cumsum(counts) - counts
    earlier, numbers = np.zeros(len(values)), np.arange(1.0, len(values) + 1)
    np.cumsum(values[:-1], out=earlier[1:])
    if len(counts) > 1:
        earlier -= per_unit(earlier[starts], counts)
        numbers -= per_unit(numbers[starts] - 1, counts)
    earlier /= numbers
    return np.minimum(np.maximum(earlier, low, out=earlier), high, out=earlier)


def _stream_limits(bets: Bets, level: float) -> tuple[Floats, Floats]:
    """Leaves out the stakes that are too large to matter, which can only widen the limits."""
    starts = np.cumsum(bets.counts) - bets.counts
    scale = bets.high[starts] - bets.low[starts]
    spread = np.sqrt(stream_sums(bets.errors**2, bets.counts) / (6 - 2 * np.log(level)))
    too_large = np.outer(spread / scale, STAKES) > HEADROOM
    first = np.maximum(too_large.sum(axis=1) - 1, 0)
    while True:
        top = STAKES[first] / scale
        weights = _PADDED_WEIGHTS[first[:, None] + np.arange(len(RATIOS))]
        log_terms = np.stack(log_wealth(bets, top)) + weights
        shifts = crossing(log_terms, RATIOS, level)
        log_shares = (log_terms[..., 0] - shifts).max(axis=0) + np.log(level)
        climbing = (first > 0) & (log_shares > np.log(SPARE_SHARE))
        if not climbing.any():
            centre = stream_sums(bets.values, bets.counts) - stream_sums(bets.errors, bets.counts)
            return centre + shifts[0] / top, centre - shifts[1] / top
        first = np.where(climbing, np.maximum(first - CLIMB, 0), first)
