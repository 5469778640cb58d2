"""Columns of times and cutoffs in; their moments out, also in the hour when the clocks go back."""

import functools
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import product

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.reading.table import Times
from pattern_bounds.series.data.table import ForecastTable, paired
from pattern_bounds.series.data.times.keys import TimeColumns

# No clock goes back by more.
THREE_HOURS = 3 * 3600
OFFSET = re.compile(r":\d\d(\.\d+)? ?(Z|UTC|GMT|[+-]\d)", re.I)


def read_times(
    table: ForecastTable, keys: TimeColumns, apart: Sequence[str] = ()
) -> tuple[Times, Times | None]:
    """Rows follow each other in time within a series, a cutoff, and each label of `apart`."""
    time, zone = str(keys.time), table.context.options.timezone
    cutoff = None if keys.cutoff == time else keys.cutoff
    series = [*keys.series_parts, *apart]
    if (
        zone
        and cutoff
        and not table.has_set_times(time)
        and table.kind(cutoff) == table.kind(time) == "date"
    ):
        # With each row a run of its own, a repeated hour is read as its first pass.
        alone = np.arange(table.rows)
        made, due = (table.times(c, c == cutoff, alone).values.copy() for c in (cutoff, time))
        unclear = np.flatnonzero(_second_pass(made, zone) > made)
        if len(unclear) and not OFFSET.search(table.text(cutoff, unclear[:1])[0]):
            _settle_passes(made, due, _runs(table, series), zone)
            table.context.guess(
                "In the repeated hour, cutoffs were told apart by horizon and order."
            )
            return Times(due, is_date=True), Times(made, is_date=True)
    runs = _runs(table, [*series, *filter(None, [cutoff])]) if zone else None
    return table.times(time, series=runs), table.times(cutoff, missing=True) if cutoff else None


def _runs(table: ForecastTable, columns: Sequence[str]) -> Ints:
    codes = (table.codes(column).of_row for column in columns)
    return functools.reduce(paired, codes, np.zeros(table.rows, dtype=np.int64))


def _second_pass(moments: Floats, zone: str) -> Floats:
    """The later moment that the clock shows alike, or else the same one."""

    def offset(seconds: Floats) -> Floats:
        whole = np.nan_to_num(seconds).astype(np.int64)
        local = pd.to_datetime(whole, unit="s", utc=True).tz_convert(zone).tz_localize(None)
        return np.asarray(local.as_unit("s").asi8 - whole)

    after = offset(moments + THREE_HOURS)
    later = moments + np.maximum(offset(moments) - after, 0)
    return np.where(offset(later) == after, later, moments)


def _settle_passes(made: Floats, due: Floats, series: Ints, zone: str) -> None:
    """Gives rows that read alike, in turn, the readings whose horizon the other rows have."""
    made_late, due_late = _second_pass(made, zone), _second_pass(due, zone)
    unclear = (made_late > made) | (due_late > due)
    usual = (due - made)[~unclear & (due > made)]
    shortest, longest = (usual.min(), usual.max()) if len(usual) else (0, np.inf)
    alike = defaultdict(list)
    for row in np.flatnonzero(unclear)[:: 1 if due[0] <= due[-1] else -1]:
        alike[series[row], made[row], due[row]].append(row)
    for rows in alike.values():
        first = rows[0]
        both = sorted(set(product((made[first], made_late[first]), (due[first], due_late[first]))))
        ahead = [(cutoff, time) for cutoff, time in both if cutoff < time] or both
        fitting = [(c, t) for c, t in ahead if shortest <= t - c <= longest] or ahead
        for turn, row in enumerate(rows):
            made[row], due[row] = fitting[min(turn, len(fitting) - 1)]
