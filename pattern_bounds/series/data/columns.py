"""A table and the user's flags in; the columns of the outcome and of the models out."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from pattern_bounds.errors import InputError
from pattern_bounds.reading.column_names import loose
from pattern_bounds.reading.context import some
from pattern_bounds.reading.limits import MAX_CANDIDATES
from pattern_bounds.series.data.column_roles import ROW_NUMBER, point_forecasts
from pattern_bounds.series.data.labels import yes_or_no
from pattern_bounds.series.data.table import ForecastTable
from pattern_bounds.series.data.times.timeline import Timeline

DEFAULT_TARGET = "y"
CELLS_INSPECTED = 1000
NAMES_SHOWN = 8


def listed(names: Sequence[str]) -> str:
    return some(list(map(repr, names)), most=NAMES_SHOWN)


def holds_numbers(table: ForecastTable, column: str) -> bool:
    """Also true of numbers with a few bad cells, which must be reported and not read as labels."""
    kind = table.kind(column)
    if kind != "text":
        return kind == "number"
    codes = table.codes(column)
    rows = np.flatnonzero(codes.of_row != codes.empty)[:CELLS_INSPECTED]
    filled = pd.Series(table.text(column, rows), dtype=object)
    return bool(filled.str.fullmatch(r"\s*[-+]?[\d.,]*\d([eE][-+]?\d+)?\s*").mean() > 0.5)


def other_columns(table: ForecastTable, timeline: Timeline, *taken: str) -> list[str]:
    return [
        name for name in table.columns if name not in (*timeline.reserved, *table.reserved, *taken)
    ]


def target_column(table: ForecastTable, timeline: Timeline, name: str | None) -> str:
    column = table.target or table.require(name or DEFAULT_TARGET, "--target")
    if column in timeline.reserved:
        raise InputError(
            f"Column {column!r} places the rows in time, so it cannot be the target. "
            "Name another with --target."
        )
    return column


def named_columns(table: ForecastTable, names: Sequence[str], flag: str, target: str) -> list[str]:
    _refuse_too_many(table, len(names))
    columns = [table.require(name, flag) for name in names]
    if target in columns:
        raise InputError(f"{flag} names the target {target!r} itself. Leave it out of {flag}.")
    repeated = pd.Index(columns).duplicated()
    if repeated.any():
        raise InputError(f"{flag} names column {columns[repeated.argmax()]!r} twice. Name it once.")
    return columns


def find_baseline(names: Sequence[str], given: str | None) -> int | None:
    if given is None:
        return None
    for same in (str, loose, lambda name: loose(name).removesuffix("-median")):
        found = [index for index, name in enumerate(names) if same(name) == same(given)]
        if len(found) == 1 and len(names) > 1:
            return found[0]
    if len(names) == 1:
        raise InputError(f"--baseline needs a second model, and {names[0]!r} is the only one.")
    raise InputError(f"--baseline {given!r} is none of the models. Choose from {listed(names)}.")


def loss_columns(table: ForecastTable, timeline: Timeline) -> dict[str, str]:
    """Each candidate's name, with its column."""
    if table.models:
        return {name: model.columns[0] for name, model in table.models.items()}
    columns = other_columns(table, timeline)
    if counters := [name for name in columns if _counts_rows(table, name)]:
        table.context.guess(f"Left out, as row numbers: {listed(counters)}.")
        columns = [name for name in columns if name not in counters]
    if not columns:
        raise InputError(
            f"{table.name} has no column besides {listed(table.columns)}. "
            "With --losses, give one column of losses per candidate."
        )
    _refuse_too_many(table, len(columns))
    return {column: column for column in columns}


def found_predictions(
    table: ForecastTable, timeline: Timeline, target: str, *taken: str
) -> list[str]:
    """The models in a forecasting tool's cross-validation output."""
    others = other_columns(table, timeline, target, *taken)
    models = point_forecasts(others)
    _refuse_too_many(table, len(models))
    if holds_numbers(table, target):
        models = [name for name in models if _can_forecast_numbers(table, timeline, name, target)]
    if not models:
        raise InputError(
            f"{table.name} has no column of forecasts of {target!r} that can be told by its name. "
            "Name them with --predictions, or give --loss pinball if they are quantiles."
        )
    text = f"The predictions are in {listed(models)}."
    if len(models) < len(others):
        left_out = sorted(set(others) - set(models), key=others.index)
        text += f" Left out, as they hold no point forecasts: {listed(left_out)}."
    table.note(text, "--predictions")
    return models


def _can_forecast_numbers(
    table: ForecastTable, timeline: Timeline, column: str, target: str
) -> bool:
    if holds_numbers(table, column):
        return True
    return all(yes_or_no(table, name, timeline.rows) is not None for name in (column, target))


def _counts_rows(table: ForecastTable, column: str) -> bool:
    if not ROW_NUMBER.fullmatch(column) or table.kind(column) != "number":
        return False
    values = table.numbers(column)
    return bool((values % 1 == 0).all() and len(pd.unique(values)) > max(2, len(values) // 2))


def _refuse_too_many(table: ForecastTable, count: int) -> None:
    if count > MAX_CANDIDATES:
        raise InputError(
            f"{table.name}: {count:,} columns are more than the limit of {MAX_CANDIDATES:,} "
            "candidates. Keep fewer."
        )
