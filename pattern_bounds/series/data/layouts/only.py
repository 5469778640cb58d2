"""A table and the conditions of --only in; the rows that meet them out."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from pattern_bounds.arrays import Bools
from pattern_bounds.errors import InputError
from pattern_bounds.series.data.columns import listed
from pattern_bounds.series.data.labels import plain
from pattern_bounds.series.data.table import ForecastTable
from pattern_bounds.series.data.times.clocks import read_times
from pattern_bounds.series.data.times.keys import TimeColumns
from pattern_bounds.series.data.times.spacing import steps_ahead
from pattern_bounds.series.data.times.timeline import ranks


def conditions_of(only: Sequence[str] | None) -> dict[str, list[str]]:
    """Each column with its values, of which a row must have one."""
    conditions = defaultdict(list)
    for condition in only or ():
        column, _, value = condition.partition("=")
        conditions[column.strip()].append(value.strip())
    return conditions


def keep_only(table: ForecastTable, conditions: dict[str, list[str]]) -> ForecastTable:
    for name, values in conditions.items():
        column = table.require(name, "--only")
        chosen = [_matching(table, column, value) for value in values]
        table = rows_with(table, column, np.any(chosen, axis=0))
    return table


def keep_horizons(table: ForecastTable, keys: TimeColumns, values: list[str]) -> ForecastTable:
    """For a table with cutoffs and no column of horizons."""
    times, cutoffs = read_times(table, keys)
    assert cutoffs is not None
    ahead = steps_ahead(*ranks(times.values), cutoffs.values)
    for value in set(values) - set(map(str, np.unique(ahead))):
        raise InputError(
            f"{table.name} has no row with the horizon {value!r}. Give --only one from "
            f"{ahead.min():,} to {ahead.max():,}."
        )
    table.set_times(str(keys.time), times)
    table.set_times(str(keys.cutoff), cutoffs)
    return table.at(np.flatnonzero(np.isin(ahead, list(map(int, values)))))


def rows_with(table: ForecastTable, column: str, chosen: Bools | list[bool]) -> ForecastTable:
    """`chosen` marks the column's labels."""
    kept = np.asarray(chosen)[table.codes(column).of_row]
    return table if kept.all() else table.at(np.flatnonzero(kept))


def _matching(table: ForecastTable, column: str, value: str) -> list[bool]:
    labels = table.labels(column)
    for spelling in (str, lambda text: plain(text).casefold().removesuffix(" 00:00:00")):
        if any(found := [spelling(label) == spelling(value) for label in labels]):
            return found
    raise InputError(
        f"{table.name}: no row is left with {value!r} in column {column!r}. Give --only one of "
        f"{listed(sorted(labels))}."
    )
