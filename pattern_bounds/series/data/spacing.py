"""What a series' times and cutoffs say about how it was recorded."""

from dataclasses import dataclass

import numpy as np

from pattern_bounds.series.data.timeline import Timeline

# Months, and days around a clock change, differ from the usual spacing by less than this factor.
GAP_FACTOR = 1.5


@dataclass(frozen=True)
class Gaps:
    """The longest gap follows `longest_after`, a step, and is `longest` usual spacings wide."""

    count: int
    longest: float
    longest_after: int


@dataclass(frozen=True)
class Cutoffs:
    """`horizon` is the most steps from a cutoff to a time it forecasts."""

    distinct: int
    horizon: int
    rows_not_ahead: int


def find_gaps(timeline: Timeline) -> Gaps | None:
    if timeline.times is None or timeline.steps < 3:
        return None
    with np.errstate(over="ignore", invalid="ignore"):
        spacings = np.diff(timeline.times.values)
        widths = spacings / np.quantile(spacings, 0.5, method="lower")
    count = int((widths > GAP_FACTOR).sum())
    if not count:
        return None
    longest = int(np.nanargmax(widths))
    return Gaps(count, float(widths[longest]), longest)


def find_cutoffs(timeline: Timeline) -> Cutoffs | None:
    cutoffs = timeline.cutoffs
    if cutoffs is None or timeline.times is None:
        return None
    values = cutoffs.values
    known = ~np.isnan(values)
    distinct = len(np.unique(values[known]))
    if not distinct or cutoffs.is_date != timeline.times.is_date:
        return Cutoffs(distinct, horizon=0, rows_not_ahead=0)
    steps_known = np.searchsorted(timeline.times.values, values[known], side="right")
    ahead = timeline.step[known] + 1 - steps_known
    return Cutoffs(distinct, int(ahead.max()), int((ahead <= 0).sum()))
