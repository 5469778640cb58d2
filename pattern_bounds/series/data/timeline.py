"""Puts a table's rows in time order and groups them into steps."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.errors import InputError
from pattern_bounds.reading.table import Table, Times
from pattern_bounds.series.options import Duplicates

TIME_NAMES = ("ds", "time", "timestamp", "date", "date_time")
CUTOFF = "cutoff"
SERIES = "unique_id"


@dataclass(frozen=True)
class Timeline:
    """The rows in use, in time order. Rows with equal times share a step.

    `rows` are their places in the table, and `step` and `series` are their codes. `times` has one
    value for each step.
    """

    rows: Ints
    step: Ints
    series: Ints
    steps: int
    reserved: tuple[str, ...]
    column: str | None = None
    times: Times | None = None
    duplicates: Duplicates | None = None

    def first_row_of(self, step: int) -> int:
        return int(np.searchsorted(self.step, step))

    def label(self, step: int) -> str | None:
        """The step's time as text, dates in UTC."""
        if self.times is None:
            return None
        value = float(self.times.values[step])
        if not self.times.is_date:
            return f"{value:.15g}"
        return str(np.datetime64(round(value * 1000), "ms")).removesuffix(".000").replace("T", " ")


def read_timeline(table: Table, time: str | None, duplicates: Duplicates | None) -> Timeline:
    column = table.require(time, "--time") if time else _found_time(table)
    keys = tuple(name for name in map(table.find, (CUTOFF, SERIES)) if name)
    if column is None:
        _refuse_what_needs_times(table, keys, duplicates)
        order = np.arange(table.rows)
        return Timeline(order, order, np.zeros_like(order), table.rows, reserved=())

    times = table.times(column)
    distinct, step = np.unique(times.values, return_inverse=True)
    _report_order(table, column, step)
    duplicates = duplicates or ("mean" if keys else None)
    if duplicates is None and len(distinct) < table.rows:
        raise _repeated_times(table, column, step)
    series = _series_codes(table)
    rows = _kept_rows(step, series, duplicates)
    return Timeline(
        rows=rows,
        step=step[rows],
        series=series[rows],
        steps=len(distinct),
        reserved=(column, *keys),
        column=column,
        times=Times(distinct, times.is_date),
        duplicates=duplicates,
    )


def numbers_in_order(table: Table, timeline: Timeline, column: str) -> Floats:
    """A column of numbers for the timeline's rows, NaN where a value is missing."""
    if table.kind(column) == "empty":
        raise InputError(
            f"{table.name}: column {column!r} has no values, so no row would be complete. "
            "Fill it in or leave it out."
        )
    return table.numbers(column, missing=True)[timeline.rows]


def _found_time(table: Table) -> str | None:
    named = [name for name in map(table.find, TIME_NAMES) if name]
    if not named:
        return None
    column = named[0]
    if len(named) > 1:
        # A timestamp beside its date, say: the finer one orders the rows.
        column = max(named, key=lambda name: len(pd.unique(table.text(name))))
    table.note(f"Column {column!r} is the time.", "--time")
    return column


def _refuse_what_needs_times(
    table: Table, keys: tuple[str, ...], duplicates: Duplicates | None
) -> None:
    if keys or duplicates:
        cause = f"Column {keys[0]!r}" if keys else "--duplicates"
        raise InputError(
            f"{cause} needs a time column, and {table.name} has none named "
            f"{', '.join(TIME_NAMES)}. Name it with --time."
        )


def _report_order(table: Table, column: str, step: Ints) -> None:
    moves = np.diff(step)
    if (moves < 0).any():
        order = "run newest first" if (moves <= 0).all() else "are not in time order"
        table.note(f"The rows {order}, so they were sorted by {column!r}.", "--time")


def _repeated_times(table: Table, column: str, step: Ints) -> InputError:
    repeats = np.flatnonzero(pd.Index(step).duplicated())
    row = int(repeats[0])
    return InputError(
        f"{table.place(row, column)}: the time {table.text(column)[row]!r} is repeated; rows that "
        f"repeat a time: {len(repeats):,}. Say what to do with --duplicates first, last or mean."
    )


def _series_codes(table: Table) -> Ints:
    column = table.find(SERIES)
    if column is None:
        return np.zeros(table.rows, dtype=np.int64)
    return pd.factorize(table.text(column), sort=True)[0]


def _kept_rows(step: Ints, series: Ints, duplicates: Duplicates | None) -> Ints:
    """`first` and `last` choose, in file order, among the rows of one series at one time."""
    key = step.astype(np.int64) * (int(series.max()) + 1) + series
    rows = np.argsort(key, kind="stable")
    if duplicates in ("first", "last"):
        return rows[~pd.Index(key[rows]).duplicated(keep=duplicates)]
    return rows
