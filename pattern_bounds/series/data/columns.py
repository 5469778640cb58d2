"""Which columns of a series are candidates, and whether a column holds numbers or labels."""

import re
from collections.abc import Sequence

import pandas as pd

from pattern_bounds.errors import InputError
from pattern_bounds.reading.limits import MAX_CANDIDATES
from pattern_bounds.reading.table import Table
from pattern_bounds.series.data.timeline import Timeline

# AutoETS-lo-90 and AutoETS-q-10 from statsforecast and mlforecast; yhat_lower from Prophet.
INTERVAL = re.compile(r"-(lo|hi|q)-\d+(\.\d+)?$|_(lower|upper)$", re.IGNORECASE)
CELLS_INSPECTED = 1000
NAMES_SHOWN = 8


def listed(names: Sequence[str]) -> str:
    shown = ", ".join(map(repr, names[:NAMES_SHOWN]))
    hidden = len(names) - NAMES_SHOWN
    return f"{shown} and {hidden:,} more" if hidden > 0 else shown


def holds_numbers(table: Table, column: str) -> bool:
    """Also true of numbers with a few bad cells, which must be reported and not read as labels."""
    kind = table.kind(column)
    if kind != "text":
        return kind == "number"
    cells = table.text(column)
    filled = pd.Series(cells[cells != ""][:CELLS_INSPECTED], dtype=object)
    return bool(filled.str.fullmatch(r"\s*[-+]?[\d.,]*\d([eE][-+]?\d+)?\s*").mean() > 0.5)


def other_columns(table: Table, timeline: Timeline, *taken: str) -> list[str]:
    return [name for name in table.columns if name not in (*timeline.reserved, *taken)]


def target_column(table: Table, timeline: Timeline, name: str) -> str:
    column = table.require(name, "--target")
    if column in timeline.reserved:
        raise InputError(
            f"Column {column!r} places the rows in time, so it cannot be the target. "
            "Name another with --target."
        )
    return column


def named_columns(table: Table, names: Sequence[str], flag: str, target: str) -> list[str]:
    _refuse_too_many(table, len(names))
    columns = [table.require(name, flag) for name in names]
    if target in columns:
        raise InputError(f"{flag} names the target {target!r} itself. Leave it out of {flag}.")
    repeated = pd.Index(columns).duplicated()
    if repeated.any():
        raise InputError(f"{flag} names column {columns[repeated.argmax()]!r} twice. Name it once.")
    return columns


def loss_columns(table: Table, timeline: Timeline) -> list[str]:
    columns = other_columns(table, timeline)
    if not columns:
        raise InputError(
            f"{table.name} has no column besides {listed(timeline.reserved)}. "
            "With --losses, give one column of losses per candidate."
        )
    _refuse_too_many(table, len(columns))
    return columns


def found_predictions(table: Table, timeline: Timeline, target: str) -> list[str]:
    """The models in a forecasting tool's cross-validation output."""
    others = other_columns(table, timeline, target)
    _refuse_too_many(table, sum(not INTERVAL.search(name) for name in others))
    numeric = holds_numbers(table, target)
    models = [
        name
        for name in others
        if not INTERVAL.search(name) and (not numeric or holds_numbers(table, name))
    ]
    if not models:
        raise InputError(
            f"{table.name} has a cutoff column but no column of forecasts of {target!r}. "
            "Name them with --predictions."
        )
    text = f"The predictions are in {listed(models)}."
    if len(models) < len(others):
        left_out = sorted(set(others) - set(models), key=others.index)
        text += f" Left out, as intervals or not numbers: {listed(left_out)}."
    table.note(text, "--predictions")
    return models


def _refuse_too_many(table: Table, count: int) -> None:
    if count > MAX_CANDIDATES:
        raise InputError(
            f"{table.name}: {count:,} columns are more than the limit of {MAX_CANDIDATES:,} "
            "candidates. Keep fewer."
        )
