"""A timeline in; its longest gap and its forecast horizon out."""

from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.series.data.times.timeline import Timeline


@dataclass(frozen=True)
class Gap:
    """It follows the step `after`, and is so many usual `spacings` wide."""

    spacings: float
    after: int


@dataclass(frozen=True)
class Cutoffs:
    """`horizon` is the most steps from a cutoff to a time it forecasts."""

    distinct: int
    horizon: int
    rows_not_ahead: int


def longest_gap(timeline: Timeline) -> Gap | None:
    if timeline.times is None or timeline.steps < 3:
        return None
    with np.errstate(over="ignore", invalid="ignore"):
        spacings = np.diff(timeline.times.values)
        after = int(spacings.argmax())
        return Gap(float(spacings[after] / np.quantile(spacings, 0.5, method="lower")), after)


def find_cutoffs(timeline: Timeline) -> Cutoffs | None:
    cutoffs = timeline.cutoffs
    if cutoffs is None or timeline.times is None:
        return None
    values = cutoffs.values
    known = ~np.isnan(values)
    distinct = len(np.unique(values[known]))
    if not distinct or cutoffs.is_date != timeline.times.is_date:
        return Cutoffs(distinct, horizon=0, rows_not_ahead=0)
    ahead = steps_ahead(timeline.times.values, timeline.step[known], values[known])
    return Cutoffs(distinct, int(ahead.max()), int((ahead <= 0).sum()))


def steps_ahead(times: Floats, step: Ints, cutoffs: Floats) -> Ints:
    """Each row's horizon, counted in the file's distinct `times`."""
    return np.asarray(step + 1 - np.searchsorted(times, cutoffs, side="right"))
