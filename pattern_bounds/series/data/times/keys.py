"""A table in; the columns of each row's time, series and cutoff out."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from pattern_bounds.errors import InputError
from pattern_bounds.reading.values.date_fields import is_date
from pattern_bounds.series.data.table import ForecastTable

TIME_NAMES = ("ds", "time", "timestamp", "date", "date_time")
CUTOFF = "cutoff"
SERIES = "unique_id"
# Epoch seconds and 20240131 look like any number, so only a name gives them away.
NUMERIC_TIME = re.compile(r"(timestamp|date ?time|date|datum|zeitstempel)\s*([(\[].*)?", re.I)
CLOCK = re.compile(r"\d{1,2}:\d\d(:\d\d([.,]\d+)?)?\s*([ap]\.?m\.?)?", re.I)
CELLS_INSPECTED = 9


@dataclass(frozen=True)
class TimeColumns:
    """`time` and `series` may join several parts. The time is `inferred` if no name gave it."""

    time: str | None
    time_parts: tuple[str, ...]
    series: str | None
    cutoff: str | None
    series_parts: tuple[str, ...] = ()
    inferred: bool = False

    @property
    def columns(self) -> tuple[str, ...]:
        return (*self.time_parts, *filter(None, [self.cutoff]), *self.series_parts)


def find_keys(
    table: ForecastTable,
    time: str | None = None,
    series: str | None = None,
    cutoff: str | None = None,
) -> TimeColumns:
    """The arguments are the user's flags, and None leaves a column to be found."""
    named = (
        _given(table, series, "--series") if series else tuple(filter(None, [table.find(SERIES)]))
    )
    series = table.join_labels(named) if named else None
    cutoff = table.require(cutoff, "--cutoff") if cutoff else table.find(CUTOFF)
    parts = _given(table, time, "--time") if time else _found_time(table, (*named, cutoff))
    for name in set(named) & {*parts, cutoff}:
        raise InputError(
            f"Column {name!r} holds times, so it cannot name the series. Correct --series."
        )
    if not parts:
        return TimeColumns(None, (), series, cutoff, named)
    column = parts[0] if len(parts) == 1 else table.join_times(parts)
    if not time:
        what = f"Column {column!r} is"
        if len(parts) > 1:
            what = f"Columns {' and '.join(map(repr, parts))} together are"
        table.note(f"{what} the time.", "--time")
    inferred = not time and not set(parts) & set(_named_times(table))
    return TimeColumns(column, parts, series, cutoff, named, inferred)


def _given(table: ForecastTable, text: str, flag: str) -> tuple[str, ...]:
    names = [text] if table.find(text) else text.split(",")
    return tuple(table.require(name.strip(), flag) for name in names)


def _named_times(table: ForecastTable) -> list[str]:
    return [name for name in map(table.find, TIME_NAMES) if name]


def _found_time(table: ForecastTable, taken: tuple[str | None, ...]) -> tuple[str, ...]:
    named = [name for name in _named_times(table) if name not in taken]
    if len(named) == 1 and named[0] == table.find("ds"):
        return (named[0],)
    cells = {name: _some_cells(table, name) for name in table.columns if name not in taken}
    clocks = [name for name in cells if _mostly(map(CLOCK.fullmatch, cells[name]))]
    dated = [name for name in cells if name not in clocks and _mostly(map(is_date, cells[name]))]
    found = [name for name in named if name not in clocks] or dated or named
    found = found or [name for name in cells if NUMERIC_TIME.fullmatch(name)]
    if not found:
        return ()
    column = found[0]
    if len(found) > 1:
        # A timestamp beside its date, say: the finer one orders the rows.
        column = max(found, key=lambda name: len(table.codes(name).first_rows))
        if column not in named:
            _refuse_rival_times(table, column, found)
    days_only = column in dated and not any(":" in cell for cell in cells[column])
    if days_only and len(clocks) == 1 and len(table.codes(column).first_rows) < table.rows:
        return (column, clocks[0])
    return (column,)


def _some_cells(table: ForecastTable, column: str) -> list[str]:
    rows = np.unique(np.linspace(0, table.rows - 1, CELLS_INSPECTED).astype(np.int64))
    # A decimal such as 10.2024 reads as a month too, and among forecasts it is a number.
    return ["" if re.fullmatch(r"[-+]?\d*\.?\d+", c) else c for c in table.text(column, rows)]


def _mostly(verdicts: Iterable[object]) -> bool:
    """A few bad cells must be reported when the column is read, and not hide it."""
    return bool(np.mean([bool(verdict) for verdict in verdicts]) > 0.5)


def _refuse_rival_times(table: ForecastTable, column: str, found: list[str]) -> None:
    order = np.argsort(table.times(column, missing=True).values, kind="stable")
    for rival in found:
        if (np.diff(table.times(rival, missing=True).values[order]) < 0).any():
            raise InputError(
                f"{table.name}: columns {column!r} and {rival!r} both hold dates, and they put "
                "the rows in different orders. Name the outcome's time with --time."
            )
