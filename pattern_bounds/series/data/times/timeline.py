"""A table in; its rows out, in time order and grouped into time steps."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pattern_bounds.arrays import Bools, Floats, Ints
from pattern_bounds.errors import InputError
from pattern_bounds.reading.context import counted
from pattern_bounds.reading.table import Times
from pattern_bounds.series.data.table import ForecastTable, paired
from pattern_bounds.series.data.times import repeats
from pattern_bounds.series.data.times.clocks import read_times
from pattern_bounds.series.data.times.keys import TimeColumns
from pattern_bounds.series.input_options import Duplicates


@dataclass(frozen=True)
class Timeline:
    """The rows in use, by time and then by series. Rows with equal times share a step.

    `rows` are their places in the table, and `step` and `series` are their codes. `times` has one
    value for each step, and `cutoffs` one for each row. `clash` is the place of a row that has the
    series, time and cutoff of an earlier one and differs from it.
    """

    rows: Ints
    step: Ints
    series: Ints
    steps: int
    keys: TimeColumns
    times: Times | None = None
    cutoffs: Times | None = None
    duplicates: Duplicates | None = None
    clash: int | None = None

    @property
    def reserved(self) -> tuple[str, ...]:
        return self.keys.columns

    @functools.cached_property
    def is_file_order(self) -> bool:
        return self.rows[-1] == len(self.rows) - 1 and bool((self.rows[1:] > self.rows[:-1]).all())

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


def read_timeline(
    table: ForecastTable,
    keys: TimeColumns,
    values: Sequence[str] = (),
    duplicates: Duplicates | None = None,
    may_average: bool = False,
) -> Timeline:
    """`values` name the outcome and the predictions, which cannot be the series.

    `may_average` says that the command has --duplicates, and can take rows as they come.
    """
    column = keys.time
    if column is None:
        _refuse_what_needs_times(table, keys, duplicates)
        return _in_file_order(table, keys)
    times, cutoffs = read_times(table, keys)
    distinct, step = ranks(times.values)
    if not (keys.series or keys.cutoff):
        _report_order(table, column, step)

    kept, clash = np.ones(table.rows, dtype=bool), None
    if keys.series or keys.cutoff:
        duplicates = duplicates or "mean"
        if len(distinct) < table.rows and duplicates != "keep":
            keys, kept, clash = _one_row_a_forecast(table, keys, values, step, cutoffs)
            if clash is not None and may_average and duplicates == "mean":
                _report_clash(table, times, clash)
    elif duplicates is None and len(distinct) < table.rows:
        if may_average and keys.inferred and (np.diff(step) >= 0).all():
            table.note("Rows of one date are successive steps, in file order.", "--duplicates")
            return _in_file_order(table, keys)
        fix = _fix_for_repeats(table, keys, values, step, times, may_average)
        raise repeats.repeated_times(table, column, repeats.repeated(step), fix)

    if keys.series is None and distinct is times.values:
        # One row a step, already in order.
        alone = np.zeros(len(step), dtype=np.int64)
        return Timeline(step, step, alone, len(step), keys, times, cutoffs, duplicates)
    series = _series_codes(table, keys.series)
    rows = _ordered_rows(step, series, kept, duplicates)
    if cutoffs is not None:
        cutoffs = Times(cutoffs.values[rows], cutoffs.is_date)
    times = Times(distinct, times.is_date)
    return Timeline(
        rows, step[rows], series[rows], len(distinct), keys, times, cutoffs, duplicates, clash
    )


def numbers_in_order(table: ForecastTable, timeline: Timeline, column: str) -> Floats:
    """A column of numbers for the timeline's rows, NaN where a value is missing."""
    values = table.numbers(column)
    if np.isnan(values[0]) and np.isnan(values).all():
        raise InputError(
            f"{table.name}: column {column!r} has no values, so no row would be complete. "
            "Fill it in or leave it out."
        )
    return values[: len(timeline.rows)] if timeline.is_file_order else values[timeline.rows]


def _in_file_order(table: ForecastTable, keys: TimeColumns) -> Timeline:
    order = np.arange(table.rows)
    return Timeline(order, order, np.zeros_like(order), table.rows, keys)


def ranks(values: NDArray[Any]) -> tuple[NDArray[Any], Ints]:
    """The distinct values in order, and each value's place among them."""
    if (values[1:] > values[:-1]).all():
        return values, np.arange(len(values))
    codes, distinct = pd.factorize(values, sort=True)
    return distinct, codes


def _refuse_what_needs_times(
    table: ForecastTable, keys: TimeColumns, duplicates: Duplicates | None
) -> None:
    if keys.columns or duplicates:
        cause = f"Column {keys.columns[0]!r}" if keys.columns else "--duplicates"
        raise InputError(
            f"{cause} needs a time column, and none was found in {table.name}. Name it with --time."
        )


def _report_order(table: ForecastTable, column: str, step: Ints) -> None:
    if (step[1:] < step[:-1]).any():
        order = "run newest first" if (step[1:] <= step[:-1]).all() else "are not in time order"
        table.note(f"The rows {order}, so they were sorted by {column!r}.", "--time")


def _report_clash(table: ForecastTable, times: Times, row: int) -> None:
    text = "Rows that repeat a time within their series are averaged."
    if _has_hours(times) and repeats.clocks_went_back(times.values[[row]]):
        text += " If the clocks went back then, give --timezone."
    table.note(text, "--duplicates")


def _has_hours(times: Times) -> bool:
    return times.is_date and bool((times.values % repeats.DAY).any())


def _free_columns(table: ForecastTable, keys: TimeColumns, values: Sequence[str]) -> list[str]:
    taken = {*keys.columns, *map(table.find, values)}
    return [name for name in table.columns if name not in taken]


def _one_row_a_forecast(
    table: ForecastTable,
    keys: TimeColumns,
    values: Sequence[str],
    step: Ints,
    cutoffs: Times | None,
) -> tuple[TimeColumns, Bools, int | None]:
    """Drops exact copies, and finds a series column that goes by another name."""
    codes, everything = [step], np.ones(table.rows, dtype=bool)
    if keys.series:
        codes.append(table.codes(keys.series).of_row)
    if cutoffs is not None:
        codes.append(pd.factorize(cutoffs.values, use_na_sentinel=False)[0])
    if repeats.all_distinct(*codes):
        return keys, everything, None
    slot = functools.reduce(paired, codes)
    kept = ~repeats.copies(table, slot, _free_columns(table, keys, ()))
    clashes = repeats.repeated(slot) & kept
    if clashes.any():
        free = () if keys.series else _free_columns(table, keys, values)
        column = repeats.explaining_column(table, slot, free, kept)
        if column is None:
            # The table has several rows a slot by design, and then equal rows are no copies.
            return keys, everything, int(clashes.argmax())
        table.note(f"Column {column!r} names the series.", "--series")
        keys = replace(keys, series=column, series_parts=(column,))
    if count := int((~kept).sum()):
        table.context.guess(f"Left out {counted(count, 'exact repeat')} of an earlier row.")
    return keys, kept, None


def _fix_for_repeats(
    table: ForecastTable,
    keys: TimeColumns,
    values: Sequence[str],
    step: Ints,
    times: Times,
    may_average: bool,
) -> str:
    kept = ~repeats.copies(table, step, _free_columns(table, keys, ()))
    again = repeats.repeated(step)
    fix = "Keep one row for each time."
    if may_average:
        fix = "Give --duplicates keep if they are several events, or else first, last or mean."
    if _has_hours(times) and repeats.clocks_went_back(times.values[again]):
        return (
            "If the clocks went back then, name the zone, as in --timezone Europe/Paris. "
            f"If not: {fix[0].lower()}{fix[1:]}"
        )
    if not (again & kept).any():
        return f"They are exact copies: remove them{', or give --duplicates first' * may_average}."
    if column := repeats.explaining_column(table, step, _free_columns(table, keys, values), kept):
        return f"Column {column!r} tells them apart. If it names series, give --series {column}."
    return f"{fix} If a column names several series, give it with --series."


def _series_codes(table: ForecastTable, column: str | None) -> Ints:
    """Numbered in the order of their names, so that the order of the rows does not matter."""
    if column is None:
        return np.zeros(table.rows, dtype=np.int64)
    names = np.array(table.labels(column), dtype=object)
    return pd.factorize(names, sort=True)[0][table.codes(column).of_row]


def _ordered_rows(step: Ints, series: Ints, kept: Bools, duplicates: Duplicates | None) -> Ints:
    """`first` and `last` choose, in file order, among the rows of one series at one time."""
    key = step.astype(np.int64) * (int(series.max()) + 1) + series
    rows = np.argsort(key, kind="stable")
    if duplicates in ("first", "last"):
        return rows[~pd.Index(key[rows]).duplicated(keep=duplicates)]
    return rows if kept.all() else rows[kept[rows]]
