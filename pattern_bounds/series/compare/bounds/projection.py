"""Units and a mark in; roughly how many origins would prove a lead above it out."""

import math

import numpy as np

from pattern_bounds.series.compare.bounds.stakes import LOG_WEIGHTS, STAKES, log_gains
from pattern_bounds.series.compare.bounds.units import Units
from pattern_bounds.stats.projection import fewest_units

UNITS_SAMPLED = 2000
GOLDEN = (5**0.5 - 1) / 2


def origins_needed(
    units: Units, mark: float, level: float, origins: int, overlap: int
) -> int | None:
    """If further units were like these. None if no number would do."""
    staked = units.staked
    # A unit that is not bet on counts as the low end of its range.
    values = np.where(staked, units.values, units.low)
    lead = float(values.mean())
    if lead <= mark or not staked.any():
        return None
    first = int(staked.argmax())
    stakes = STAKES / (units.high[first] - units.low[first])
    some = np.arange(len(values))
    if len(values) > UNITS_SAMPLED:
        # Steps of the golden ratio spread evenly, and keep time with no season.
        some = (some[:UNITS_SAMPLED] * GOLDEN % 1 * len(values)).astype(np.int64)
    values, low = values[some], units.low[some]
    errors = values - np.clip(lead, low, np.where(staked, units.high, units.low)[some])
    costs = stakes[:, None] * errors - log_gains(stakes[:, None], errors, values - low)
    # What each origin adds to the log wealth of a stream, on average.
    growth = (stakes * (lead - mark) - costs.mean(axis=1)) * len(staked) / (origins * overlap)

    def enough(count: int) -> bool:
        return bool(np.logaddexp.reduce(LOG_WEIGHTS + count * growth) > -math.log(level))

    needed = fewest_units(enough, start=origins + 1)
    if needed is None:
        return None
    two_digits = 10 ** max(0, len(str(needed)) - 2)
    return int(-(-needed // two_digits) * two_digits)
