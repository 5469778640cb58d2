"""A forecast hub's rows in; their cutoffs, their quantile levels, and the rows to score out."""

from dataclasses import replace

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Ints
from pattern_bounds.errors import InputError
from pattern_bounds.reading.context import counted
from pattern_bounds.reading.grid import first_rows
from pattern_bounds.reading.table import Times
from pattern_bounds.reading.values.numbers import MISSING, number_in
from pattern_bounds.report.shell import command_line
from pattern_bounds.series.data.columns import listed
from pattern_bounds.series.data.labels import as_read
from pattern_bounds.series.data.layouts.names import LongColumns, target_columns
from pattern_bounds.series.data.layouts.only import rows_with
from pattern_bounds.series.data.table import ForecastTable, paired
from pattern_bounds.series.data.times.keys import TimeColumns

MOST_OUTPUTS = 1000
POINT_TYPES = ("point", "median", "mean")


def hub_cutoffs(times: Times, references: Times) -> Times:
    """One step before each reference date's earliest target, whose horizon may be 0 or less.

    It is never after the reference date: the file may lack the nearest horizons.
    """
    if times.is_date != references.is_date:
        return references
    earliest = pd.Series(times.values).groupby(references.values, dropna=False).transform("min")
    spacings = np.diff(np.unique(times.values[~np.isnan(times.values)]))
    step = spacings.min() if len(spacings) else 1
    return Times(np.minimum(earliest.to_numpy() - step, references.values), times.is_date)


def scorable_rows(table: ForecastTable, long: LongColumns) -> ForecastTable:
    """Leaves out outcomes that no model forecast, and outputs such as samples."""
    if table.find("sample_id"):
        raise InputError(f"{table.name} holds samples. Give each forecast's quantiles instead.")
    if long.model:
        named = [label not in MISSING for label in table.labels(long.model)]
        nameless = np.flatnonzero(~np.array(named)[table.codes(long.model).of_row])
        filled = [cell not in MISSING for cell in table.text(long.values.columns[0], nameless)]
        if any(filled) or not any(named):
            place = table.place(nameless[np.argmax(filled)], long.model)
            raise InputError(f"{place}: the forecast has no model. Name it, or remove the row.")
        if len(nameless):
            table.context.guess(f"Left out {counted(len(nameless), 'row')} with no forecast.")
        table = rows_with(table, long.model, named)
    if long.output_type:
        types = table.labels(long.output_type)
        known = [as_read(name) in (*POINT_TYPES, "quantile") for name in types]
        others = listed([name for name, ok in zip(types, known, strict=True) if not ok])
        if not any(known):
            raise InputError(
                f"{table.name}: these rows hold only {others}, and quantiles, medians or means "
                "can be scored. Choose rows that have them with --only."
            )
        if others:
            table.context.guess(f"Left out the output types {others}.")
        table = rows_with(table, long.output_type, known)
    return table


def with_targets(table: ForecastTable, keys: TimeColumns) -> TimeColumns:
    """Several targets become series, but only if the user has named their column in an option."""
    for column in target_columns(table):
        if column in keys.series_parts or len(labels := table.labels(column)) == 1:
            continue
        if column not in table.reserved:
            raise InputError(
                f"{table.name} forecasts several targets, in column {column!r}: {listed(labels)}. "
                f"Choose one with --only {command_line([f'{column}={labels[0]}'])}, or pool them "
                f"with --series {command_line([','.join((*keys.series_parts, column))])}."
            )
        parts = (*keys.series_parts, column)
        keys = replace(keys, series=table.join_labels(parts), series_parts=parts)
    return keys


def outputs_of(table: ForecastTable, long: LongColumns) -> tuple[Ints, list[str | float]]:
    """A code for each row, and what each code stands for: a quantile level or a kind of point."""
    codes: Ints = np.zeros(table.rows, dtype=np.int64)
    for column in filter(None, (long.output_type, long.level)):
        codes = paired(codes, table.codes(column).of_row)
    meanings = [_output(table, long, row) for row in first_rows(codes)[: MOST_OUTPUTS + 1]]
    if len(meanings) > MOST_OUTPUTS:
        raise InputError(
            f"{table.name}: column {long.level!r} has more than {MOST_OUTPUTS:,} quantile levels, "
            "the limit. Keep fewer."
        )
    # 0.5 and 0.500 are one level.
    distinct = list(dict.fromkeys(meanings))
    return np.array([distinct.index(meaning) for meaning in meanings])[codes], distinct


def _output(table: ForecastTable, long: LongColumns, row: int) -> str | float:
    kind, cell = (
        table.text(c, np.array([row]))[0] if c else "" for c in (long.output_type, long.level)
    )
    if as_read(kind) in POINT_TYPES or (not kind and cell in MISSING):
        return as_read(kind) or "point"
    level = number_in(cell.replace(",", "."))
    if not 0 < level < 1:
        raise InputError(
            f"{table.place(row, long.level)}: {cell!r} is no quantile level. Write it as a number "
            "between 0 and 1, such as 0.9."
        )
    return round(level, 12)
