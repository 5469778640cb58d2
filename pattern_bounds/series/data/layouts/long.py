"""A long table, with a row for each model's forecast, in; a column for each model out."""

import functools

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Ints
from pattern_bounds.errors import InputError
from pattern_bounds.reading.context import counted
from pattern_bounds.reading.grid import first_rows
from pattern_bounds.reading.limits import MAX_CANDIDATES, MAX_CELLS
from pattern_bounds.series.data.column_roles import ROW_NUMBER, ModelColumns
from pattern_bounds.series.data.columns import holds_numbers
from pattern_bounds.series.data.layouts.hubs import outputs_of
from pattern_bounds.series.data.layouts.names import REPEATED_OUTCOMES, LongColumns
from pattern_bounds.series.data.table import ABSENT, FileColumn, ForecastTable, paired
from pattern_bounds.series.data.times.keys import TimeColumns
from pattern_bounds.series.data.times.repeats import all_distinct, copies, repeated
from pattern_bounds.series.input_options import ColumnOptions

# A model's point forecast is the first of these that it has.
FOR_MEDIANS, FOR_MEANS = ("point", "median", 0.5, "mean"), ("point", "mean", "median", 0.5)


def widened(
    table: ForecastTable, keys: TimeColumns, long: LongColumns, options: ColumnOptions
) -> ForecastTable:
    """The result has a row for each forecast unit: a series, a time and a cutoff."""
    names = table.labels(long.model) if long.model else long.values.columns[:1]
    model = table.codes(long.model).of_row if long.model else np.zeros(table.rows, dtype=np.int64)
    output, outputs = outputs_of(table, long)
    slot = paired(model, output) if len(outputs) > 1 else model
    unit = _units(table, keys, long, model, slot, options.duplicates is not None)
    shape = int(slot.max()) + 1, int(unit.max()) + 1
    if len(names) > MAX_CANDIDATES or shape[0] * shape[1] * len(long.values.columns) > MAX_CELLS:
        raise InputError(
            f"{table.name}: {len(names):,} models on {shape[1]:,} outcomes are past the limit of "
            f"{MAX_CANDIDATES:,} models and {MAX_CELLS:,} cells. Keep fewer with --only."
        )
    rows = np.full(shape, ABSENT)
    rows[slot, unit] = np.arange(table.rows)

    added = {name: _agreed(table, name, unit) for name in _of_the_unit(table, keys, long)}
    found: dict[str, dict[str | float, ModelColumns]] = {name: {} for name in names}
    for own, first in zip(rows, first_rows(slot), strict=True):
        name, kind = names[model[first]], outputs[output[first]]
        prefix = f"{name}: " if kind == "point" else f"{name}, {kind}: "
        added |= {prefix + c: table.source(c).at(own) for c in long.values.columns}
        found[name][kind] = long.values.prefixed(prefix)
    wide = table.at(first_rows(unit))
    wide.replace_columns(long.columns, added)
    order = FOR_MEANS if options.wants_means() else FOR_MEDIANS
    wide.models = {name: _merged(kinds, order) for name, kinds in found.items()}
    wide.has_levels = long.level is not None
    return wide


def _merged(kinds: dict[str | float, ModelColumns], order: tuple[str | float, ...]) -> ModelColumns:
    model = next((kinds[kind] for kind in order if kind in kinds), ModelColumns())
    levels = {q: str(one.point) for q, one in kinds.items() if isinstance(q, float)}
    return ModelColumns(model.point, model.quantiles | levels, model.ends)


def _units(
    table: ForecastTable, keys: TimeColumns, long: LongColumns, model: Ints, slot: Ints, keep: bool
) -> Ints:
    """Other columns join the keys while some model has a unit twice, if the models share them."""
    codes = [table.codes(column).of_row for column in keys.series_parts]
    for column in filter(None, (keys.time, keys.cutoff)):
        codes.append(pd.factorize(table.times(column, True).values, use_na_sentinel=False)[0])
    unit: Ints = functools.reduce(paired, codes) if codes else np.zeros_like(model)
    for column in table.columns:
        if all_distinct(unit, slot):
            return unit
        if column in (*keys.columns, *long.columns, table.target) or ROW_NUMBER.fullmatch(column):
            continue
        finer = paired(unit, table.codes(column).of_row)
        shared = finer.max() + 1 <= (1 - REPEATED_OUTCOMES) * (paired(finer, model).max() + 1)
        if shared or not model.any():
            unit = finer
    cell = paired(unit, slot)
    if keep:
        return paired(unit, pd.Series(cell).groupby(cell).cumcount().to_numpy())
    again = repeated(cell)
    if (clashes := again & ~copies(table, cell, long.values.columns)).any():
        raise InputError(
            f"{table.place(int(clashes.argmax()))}: this model has forecast this outcome before, "
            "with another value. Name what tells the two apart with --time, --cutoff or --series, "
            "or give --duplicates first, last, mean or keep."
        )
    if again.any():
        table.context.guess(f"Left out {counted(int(again.sum()), 'exact repeat')} of a forecast.")
    return unit


def _of_the_unit(table: ForecastTable, keys: TimeColumns, long: LongColumns) -> list[str]:
    named = (*table.reserved, table.target)
    return [c for c in table.columns if c in named and c not in (*keys.columns, *long.columns)]


def _agreed(table: ForecastTable, column: str, unit: Ints) -> FileColumn:
    """A column such as the outcome, which every model's row of a unit repeats or leaves empty."""
    if holds_numbers(table, column):
        values = table.numbers(column)
    else:
        codes = table.codes(column)
        values = np.where(codes.of_row == codes.empty, np.nan, codes.of_row)
    filled = np.flatnonzero(~np.isnan(values))
    rows = first_rows(unit)
    rows[unit[filled[::-1]]] = filled[::-1]
    if len(others := filled[values[filled] != values[rows[unit[filled]]]]):
        raise InputError(
            f"{table.place(others[0], column)} differs from {table.place(rows[unit[others[0]]])}, "
            "which is of the same series and time. Make them agree, or name what tells them apart "
            "with --series."
        )
    return table.source(column).at(rows)
