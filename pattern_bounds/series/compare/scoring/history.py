"""Earlier outcomes in; each series' MASE scale out: its naive error up to its first cutoff."""

from dataclasses import replace

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.errors import InputError
from pattern_bounds.reading.table import Table
from pattern_bounds.series.data.checks import Cells
from pattern_bounds.series.data.times.keys import find_keys
from pattern_bounds.series.data.times.timeline import Timeline, numbers_in_order, read_timeline

# Scaled values then stay far from overflow.
SMALLEST_ERROR = 1e-30


def naive_scales(
    data: Cells, history: Table, target: str, season: int, horizon: int, power: int
) -> Floats:
    """For each of the timeline's rows, (mean |yₜ − yₜ₋ₛ|^power)^(1/power) over its series' past."""
    past, target = _read_past(data, history, target)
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

    unusable = ~(scales >= SMALLEST_ERROR)
    if unusable.any():
        first = int(unusable.argmax())
        which = f"the series {names[first]!r}" if data.timeline.keys.series else "the series"
        cause = (
            f"has no two outcomes {season:,} apart before its first forecast, so it has no scale"
        )
        if not np.isnan(scales[first]):
            cause = f"never changes at a lag of {season:,}, so its scale is zero"
        elif first not in series:
            cause = "has no rows here, so it has no scale"
        others = f" Series like it: {unusable.sum():,}." if unusable.sum() > 1 else ""
        raise InputError(
            f"{history.name}: {which} {cause}. Give more history, another --season, or leave the "
            f"series out of {data.table.name}.{others}"
        )
    return scales[data.timeline.series]


def _read_past(data: Cells, history: Table, target: str) -> tuple[Timeline, str]:
    """The history's columns go by the data's names, where it has them."""
    ours = data.timeline.keys
    same_time = all(map(history.find, ours.time_parts))
    keys = find_keys(
        history, ours.time if same_time else None, ours.series and history.find(ours.series)
    )
    target = history.require(target, "--target")
    past = read_timeline(history, replace(keys, inferred=False), (target,))
    repeated = np.flatnonzero((np.diff(past.step) == 0) & (np.diff(past.series) == 0))
    if len(repeated):
        raise InputError(
            f"{history.place(past.rows[repeated[0] + 1])}: this series has two rows at this time. "
            "Keep one outcome for each."
        )
    times = data.timeline.times
    if times is not None and (past.times is None or past.times.is_date != times.is_date):
        raise InputError(
            f"{history.name} needs a column of times like {ours.time!r} in {data.table.name}, "
            "to tell which outcomes came before the forecasts. Add it, under that name."
        )
    return past, target


def _series_names(table: Table, timeline: Timeline) -> list[str]:
    if timeline.keys.series is None:
        return [""]
    row_of = np.empty(int(timeline.series.max()) + 1, dtype=np.int64)
    row_of[timeline.series] = timeline.rows
    return list(table.text(timeline.keys.series, row_of))


def _matched_series(data: Cells, history: Table, past: Timeline, names: list[str]) -> Ints:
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
