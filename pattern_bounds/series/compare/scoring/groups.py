"""A backtest and --by in; the rows of each group out."""

import math

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Ints
from pattern_bounds.errors import InputError
from pattern_bounds.reading.values.numbers import number_in
from pattern_bounds.series.compare.scoring.work import MAX_PAIR_GROUPS
from pattern_bounds.series.data.checks import Cells
from pattern_bounds.series.data.labels import plain
from pattern_bounds.series.data.times.spacing import steps_ahead


def groups_of(cells: Cells, members: Ints, by: str, pairs: int) -> list[tuple[str, Ints]]:
    """Each value, numbers first and in order, with its rows among these of the timeline."""
    table, timeline = cells.table, cells.timeline
    column = table.find(by)
    if column is None and by.lower() == "horizon":
        if timeline.cutoffs is None:
            raise InputError(
                "--by horizon needs to know when each forecast was made. Give --cutoff."
            )
        assert timeline.times is not None
        times = timeline.times.values
        ahead = steps_ahead(times, timeline.step, timeline.cutoffs.values)
        codes, steps = pd.factorize(ahead[members])
        labels = list(map(str, steps))
    else:
        if column is None and by.lower() == "series" and not (column := timeline.keys.series):
            raise InputError("--by series needs a column that names them. Give --series.")
        column = column or table.require(by, "--by")
        if table.models and column not in (*table.columns, timeline.keys.series):
            raise InputError(
                f"--by {by} differs between the forecasts of one outcome. Name another."
            )
        codes, used = pd.factorize(table.codes(column).of_row[timeline.rows[members]])
        labels = list(map(plain, table.text(column, table.codes(column).first_rows[used])))
    if len(labels) * max(pairs, 1) > MAX_PAIR_GROUPS:
        raise InputError(
            f"{len(labels):,} groups times {pairs:,} pairs of models are more than the limit of "
            f"{MAX_PAIR_GROUPS:,}. Give --by a coarser column, or name a --baseline."
        )
    rows = np.split(members[np.argsort(codes, kind="stable")], np.cumsum(np.bincount(codes))[:-1])
    return sorted(zip(labels, rows, strict=True), key=lambda group: _order(group[0]))


def _order(label: str) -> tuple[float, str]:
    number = number_in(label)
    return math.inf if math.isnan(number) else number, label
