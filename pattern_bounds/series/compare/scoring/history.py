"""Earlier outcomes in; each series' MASE scale out: its naive error up to its first cutoff."""

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.errors import InputError
from pattern_bounds.report.result import Notice
from pattern_bounds.series.data.checks import Cells
from pattern_bounds.series.data.table import ForecastTable
from pattern_bounds.series.data.times.keys import TimeColumns
from pattern_bounds.series.data.times.timeline import Timeline, numbers_in_order, read_timeline

# Scaled values then stay far from overflow.
SMALLEST_ERROR = 1e-30
# A series that moves by a smaller share of its level is flat but for rounding, in single precision.
ROUNDING = 2e-7


def naive_scales(
    data: Cells, history: ForecastTable, keys: TimeColumns, season: int, horizon: int, power: int
) -> tuple[Floats, tuple[Notice, ...]]:
    """For each of the timeline's rows, (mean |yₜ − yₜ₋ₛ|^power)^(1/power) over its series' past.

    NaN for a series that has no such scale.
    """
    past, target = _read_past(data, history, keys), str(history.target)
    names = _series_names(data.table, data.timeline)
    series = _matched_series(data, history, past, names)
    outcomes = Cells(history, past).moderate(target, numbers_in_order(history, past, target))

    rows = np.flatnonzero(series >= 0)
    if past.times is not None and data.timeline.times is not None:
        rows = rows[past.times.values[past.step[rows]] <= _last_known(data.timeline)[series[rows]]]
    by_series = pd.Series(outcomes[rows]).groupby(series[rows])
    errors = by_series.diff(season).abs() ** power
    # The first forecast was made `horizon` steps early, before the latest of these outcomes.
    errors[by_series.cumcount(ascending=False) < horizon - 1] = np.nan
    means = errors.groupby(series[rows]).mean().reindex(range(len(names)))
    scales: Floats = means.to_numpy() ** (1 / power)

    levels = pd.Series(np.abs(outcomes[rows])).groupby(series[rows]).median().reindex(means.index)
    unusable = ~(scales >= np.maximum(SMALLEST_ERROR, ROUNDING * levels.to_numpy()))
    if not unusable.any():
        return scales[data.timeline.series], ()
    first = int(unusable.argmax())
    which = f"the series {names[first]!r}" if data.timeline.keys.series else "the series"
    cause = f"has no two outcomes {season:,} apart before its first forecast"
    if not np.isnan(scales[first]):
        cause = f"never changes at a lag of {season:,}"
    elif first not in series:
        cause = "has no rows"
    text = f"In {history.name}, {which} {cause}, so it has no scale."
    if unusable.all():
        raise InputError(f"{text} Nor has any other. Give more history, or another --season.")
    text = f"Left out {unusable.sum():,} of {len(names):,} series. {text}"
    notice = Notice(id="no-scale", text=text)
    return np.where(unusable, np.nan, scales)[data.timeline.series], (notice,)


def _read_past(data: Cells, history: ForecastTable, keys: TimeColumns) -> Timeline:
    past = read_timeline(history, keys, (str(history.target),))
    repeated = np.flatnonzero((np.diff(past.step) == 0) & (np.diff(past.series) == 0))
    if len(repeated):
        raise InputError(
            f"{history.place(past.rows[repeated[0] + 1])}: this series has two rows at this time. "
            "Keep one outcome for each."
        )
    times = data.timeline.times
    if times is not None and (past.times is None or past.times.is_date != times.is_date):
        raise InputError(
            f"{history.name} needs a column of times like {data.timeline.keys.time!r}, to tell "
            "which outcomes came before the forecasts. Add it, under that name."
        )
    return past


def _series_names(table: ForecastTable, timeline: Timeline) -> list[str]:
    if timeline.keys.series is None:
        return [""]
    row_of = np.empty(int(timeline.series.max()) + 1, dtype=np.int64)
    row_of[timeline.series] = timeline.rows
    return list(table.text(timeline.keys.series, row_of))


def _matched_series(data: Cells, history: ForecastTable, past: Timeline, names: list[str]) -> Ints:
    """The data's code for the series of each of the history's rows, or -1."""
    theirs = _series_names(history, past)
    if data.timeline.keys.series and past.keys.series:
        codes: Ints = pd.Index(names).get_indexer(pd.Index(theirs))[past.series]
        return codes
    if len(names) > 1 or len(theirs) > 1:
        lacking = data.table if past.keys.series else history
        column = past.keys.series or data.timeline.keys.series
        raise InputError(f"{lacking.name} does not say which series a row is of. Add {column!r}.")
    return past.series


def _last_known(timeline: Timeline) -> Floats:
    """For each series, its first cutoff, or else the moment before its first outcome."""
    assert timeline.times is not None
    known = np.nextafter(timeline.times.values, -np.inf)[timeline.step]
    if timeline.cutoffs is not None:
        known = timeline.cutoffs.values
    first = np.full(int(timeline.series.max()) + 1, np.inf)
    np.minimum.at(first, timeline.series, known)
    return first
