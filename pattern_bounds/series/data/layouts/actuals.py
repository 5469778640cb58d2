"""Forecasts and a file of outcomes in; the forecasts out, each with its outcome."""

from dataclasses import replace

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Ints
from pattern_bounds.errors import InputError
from pattern_bounds.reading.table import Table
from pattern_bounds.series.data.column_roles import NO_FORECAST
from pattern_bounds.series.data.columns import listed
from pattern_bounds.series.data.labels import note_twins, plain
from pattern_bounds.series.data.layouts.hubs import POINT_TYPES
from pattern_bounds.series.data.layouts.names import TARGET_DATES, outcome_column, target_columns
from pattern_bounds.series.data.layouts.only import keep_only, rows_with
from pattern_bounds.series.data.table import ABSENT, ForecastTable, paired
from pattern_bounds.series.data.times.clocks import read_times
from pattern_bounds.series.data.times.keys import TimeColumns, find_keys


def read_outcomes(
    file: Table,
    data: ForecastTable,
    keys: TimeColumns,
    target: str | None,
    conditions: dict[str, list[str]],
) -> tuple[ForecastTable, TimeColumns]:
    """The rows of --actuals or --history that have the targets of the `data`, and their keys."""
    table = ForecastTable(file)
    own = {name: v for name, v in conditions.items() if table.find(name) and not data.find(name)}
    table = keep_only(table, own)
    wanted = {name: data.labels(name) for name in target_columns(data)}
    # A hub's oracle output has 0 and 1 for its other output types.
    wanted["output_type"] = ["quantile", "sample", *POINT_TYPES]
    for name, labels in wanted.items():
        if column := table.find(name):
            if not any(chosen := [label in labels for label in table.labels(column)]):
                raise InputError(
                    f"{table.name}: column {column!r} has none of {listed(labels)}, so it holds no "
                    "outcome of these forecasts. Give the file that does."
                )
            table = rows_with(table, column, chosen)
    time = keys.time if all(map(table.find, keys.time_parts)) else table.first_of(TARGET_DATES)
    series = ",".join(filter(None, map(table.find, keys.series_parts)))
    found = replace(find_keys(table, time, series), inferred=False)
    table.target = table.require(target, "--target") if target else _outcome(table, found, data)
    return table, found


def join_actuals(
    table: ForecastTable, keys: TimeColumns, actuals: ForecastTable, theirs: TimeColumns
) -> None:
    """On the time, the series, and every other column of names or ids that both have."""
    outcome = str(actuals.target)
    for name, found in ((table.name, keys), (actuals.name, theirs)):
        if found.time is None:
            raise InputError(
                f"{name} has no column of times to join the outcomes on. Name it with --time."
            )
    times, known = table.times(str(keys.time)), read_times(actuals, replace(theirs, cutoff=None))[0]
    if times.is_date != known.is_date:
        raise InputError(
            f"Of {table.name} and {actuals.name}, one has dates and the other numbers for its "
            "times. Write them alike."
        )
    shared = _shared_columns(table, keys, actuals)
    codes: Ints = pd.factorize(np.concatenate([times.values, known.values]))[0]
    for column in shared:
        codes = paired(codes, _common_codes(table, actuals, column))
    ours, others = np.split(codes, [table.rows])

    rows = _row_of_each(actuals, others, ours, int(codes.max()) + 1)
    on = listed([str(keys.time), *shared])
    if (rows == ABSENT).all():
        first = ", ".join(table.text(c, np.array([0]))[0] for c in (str(keys.time), *shared))
        raise InputError(
            f"{actuals.name} has no row that agrees with a forecast in {on}, such as {first}. "
            "Write them alike in both files."
        )
    table.replace_columns([table.target], {outcome: actuals.source(outcome).at(rows)})
    table.target = outcome
    actuals.note(f"The outcomes are in {outcome!r}, joined on {on}.", "--target")


def _outcome(table: ForecastTable, keys: TimeColumns, data: ForecastTable) -> str:
    if named := outcome_column(table, list(keys.columns)):
        return named
    free = [c for c in table.columns if c not in (*keys.columns, *data.columns)]
    numbers = [c for c in free if table.kind(c) == "number" and not NO_FORECAST.fullmatch(c)]
    if len(numbers) != 1:
        raise InputError(
            f"{table.name}: name the column of outcomes with --target. Its columns are "
            f"{listed(table.columns)}."
        )
    return numbers[0]


def _shared_columns(table: ForecastTable, keys: TimeColumns, actuals: ForecastTable) -> list[str]:
    for name in keys.series_parts:
        if not actuals.find(name) and len(table.codes(name).first_rows) > 1:
            raise InputError(f"{actuals.name} does not say which series a row is of. Add {name!r}.")
    unfit = (*keys.time_parts, keys.cutoff, table.target, table.find(str(actuals.target)))
    both = (c for c in table.columns if c not in unfit and actuals.find(c))
    return [c for c in both if c in keys.series_parts or _identifies(table, c)]


def _identifies(table: ForecastTable, column: str) -> bool:
    if table.kind(column) == "number":
        return not NO_FORECAST.fullmatch(column) and bool((table.numbers(column) % 1 == 0).all())
    return table.kind(column) == "text"


def _common_codes(table: ForecastTable, actuals: ForecastTable, name: str) -> Ints:
    """For the forecasts' rows and then the outcomes'."""
    column = actuals.require(name, "--series")
    ours, theirs = list(map(plain, table.labels(name))), list(map(plain, actuals.labels(column)))
    if unknown := sorted(set(ours) - set(theirs)):
        actuals.context.guess(f"No outcome has the {column!r} {listed(unknown)}.")
    note_twins(actuals, column, ours + theirs)
    own, other = np.split(pd.factorize(np.array(ours + theirs, dtype=object))[0], [len(ours)])
    return np.concatenate([own[table.codes(name).of_row], other[actuals.codes(column).of_row]])


def _row_of_each(actuals: ForecastTable, theirs: Ints, ours: Ints, count: int) -> Ints:
    outcome, rows, needed = str(actuals.target), np.full(count, ABSENT), np.zeros(count, bool)
    rows[theirs[::-1]], needed[ours] = np.arange(actuals.rows)[::-1], True
    again = np.flatnonzero(needed[theirs] & (rows[theirs] != np.arange(actuals.rows)))
    if len(again):
        values = actuals.codes(outcome).of_row
        for row in again[values[again] != values[rows[theirs[again]]]][:1]:
            raise InputError(
                f"{actuals.place(row, outcome)} differs from {actuals.place(rows[theirs[row]])}, "
                "which is the same outcome. Keep one, or choose a series or version with --only."
            )
    return np.asarray(rows[ours])
