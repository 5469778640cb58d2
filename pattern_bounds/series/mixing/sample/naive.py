"""Outcomes in; the naive forecast out, which repeats the last outcome that was known."""

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.series.data.times.timeline import Timeline


def last_values(truth: Floats, timeline: Timeline) -> Floats:
    """For the last len(truth) rows: their series' latest outcome at the cutoff, or a step before.

    NaN where the rows hold none.
    """
    first = len(timeline.rows) - len(truth)
    series, steps_known = timeline.series[first:], _steps_known(timeline)[first:]
    present = ~np.isnan(truth)
    if len(truth) == timeline.steps == len(timeline.rows) and present.all() and not series.any():
        return np.append(np.nan, truth)[steps_known]
    places = series * timeline.steps + timeline.step[first:]
    known = np.flatnonzero(present)
    known = known[np.argsort(places[known], kind="stable")]
    count = np.searchsorted(places[known], series * timeline.steps + steps_known)
    latest = known[count - 1]
    return np.where((count > 0) & (series[latest] == series), truth[latest], np.nan)


def _steps_known(timeline: Timeline) -> Ints:
    """For each row, how many steps had passed when it was forecast."""
    times, cutoffs = timeline.times, timeline.cutoffs
    if times is None or cutoffs is None or times.is_date != cutoffs.is_date:
        return timeline.step
    return np.minimum(np.searchsorted(times.values, cutoffs.values, side="right"), timeline.step)
