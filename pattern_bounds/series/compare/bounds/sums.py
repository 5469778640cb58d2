"""Units in; a confidence sequence for the sum of their conditional means out.

docs/theory/compare.md proves them. The quantity is that of Choe and Ramdas (2024).
"""

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.series.compare.bounds.stakes import LOG_WEIGHTS, STAKES, crossing
from pattern_bounds.series.compare.bounds.units import InPieces, stream_products, stream_sums
from pattern_bounds.series.compare.bounds.wealth import RATIOS, Tally

# Stakes too large to matter are left out, which can only widen the limits. Their ceiling starts
# this far above the best stake for normal data, and climbs by this factor until the largest stake
# under it holds no more than this share of the wealth.
HEADROOM, CLIMB, SPARE_SHARE = 3.5, 8, 1e-4
SMALLEST_SPREAD = 1e-120
_PADDED_WEIGHTS = np.concatenate([LOG_WEIGHTS, np.full(len(RATIOS), -np.inf)])


def sum_limits(units: InPieces, level: float) -> tuple[float, float]:
    """The lower and the upper limit. Each side of each stream fails with probability `level`."""
    ceiling = HEADROOM * _normal_stake(units, level)
    while True:
        tally = Tally(units, ceiling)
        scale = np.where(tally.count > 0, tally.scale, 1 / ceiling)
        first = np.minimum(
            (STAKES / scale[:, None] > ceiling[:, None]).sum(axis=1), len(STAKES) - 1
        )
        top = STAKES[first] / scale
        if (top > ceiling).any():
            ceiling = np.maximum(ceiling, top)
            continue
        log_terms = tally.log_gains(top) + _PADDED_WEIGHTS[first[:, None] + np.arange(len(RATIOS))]
        shifts = crossing(log_terms, RATIOS, level)
        log_shares = (log_terms[..., 0] - shifts).max(axis=0) + np.log(level)
        climbing = (first > 0) & (tally.count > 0) & (log_shares > np.log(SPARE_SHARE))
        if not climbing.any():
            break
        ceiling = np.where(climbing, CLIMB * ceiling, ceiling)
    # No mean lies outside its range, so these cuts spend nothing.
    lower = np.maximum(tally.centre + shifts[0] / top, tally.low).sum() + tally.idle[0]
    upper = np.minimum(tally.centre - shifts[1] / top, tally.high).sum() + tally.idle[1]
    return float(lower), float(upper)


def _normal_stake(units: InPieces, level: float) -> Floats:
    """Near the best stake of each stream, if its values were normal."""
    sums = stream_sums(units.values, units.counts)
    squares = stream_products(units.values, units.values, units.counts)
    spread = np.sqrt(np.maximum(squares - sums**2 / (units.counts + 1), 0))
    stakes: Floats = np.sqrt(6 - 2 * np.log(level)) / np.maximum(spread, SMALLEST_SPREAD)
    return stakes
