"""A table in; a kernel model's inputs and target out, scaled and coded by the fit rows alone."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats
from pattern_bounds.errors import InputError
from pattern_bounds.series.data.columns import holds_numbers, other_columns
from pattern_bounds.series.data.labels import label_codes
from pattern_bounds.series.data.predictions import numbers_as_labels
from pattern_bounds.series.data.table import ForecastTable
from pattern_bounds.series.data.times.timeline import Timeline, numbers_in_order
from pattern_bounds.series.input_options import LARGEST_SCALE, SMALLEST_SCALE, LossName

MOST_CATEGORIES = 20
MOST_INPUTS = 1000
MOST_CELLS = 10**8


@dataclass(frozen=True)
class Target:
    """A classifier's `values` are ±1, and 0 for a label of neither class. NaN is missing.

    A regression's are in the target's units. `labels` tells every value apart.
    """

    values: Floats
    labels: Floats
    loss: LossName


def read_target(
    table: ForecastTable, timeline: Timeline, column: str, fit_rows: int, loss: LossName | None
) -> Target:
    """With `fit_rows` 0 every row is seen. The ball is symmetric, so the coding cannot matter."""
    numeric = holds_numbers(table, column) or table.kind(column) == "empty"
    if numeric or loss in ("absolute", "squared"):
        values = _moderate_numbers(table, timeline, column)
        if loss == "zero-one":
            values = numbers_as_labels(table, timeline, [column], values)
    else:
        values = label_codes(table.text(column)[timeline.rows])
    seen = values[: fit_rows or None]
    classes = np.unique(seen[~np.isnan(seen)])
    if loss in ("absolute", "squared") or (loss is None and numeric and len(classes) > 2):
        return Target(values, values, loss or "absolute")
    if len(classes) != 2:
        place = "the fit split" if fit_rows else "the data"
        fix = "Certify a model of your own with --predictions."
        if len(classes) < 2:
            fix = "Give more data, a larger --fit-share, or --loss absolute for a quantity."
        raise InputError(
            f"{table.name}: the target {column!r} takes {len(classes):,} distinct value(s) in "
            f"{place}. A kernel classifier needs two, and a regression needs numbers. {fix}"
        )
    signs = (values == classes[1]).astype(np.float64) - (values == classes[0])
    return Target(np.where(np.isnan(values), np.nan, signs), values, "zero-one")


def default_features(
    table: ForecastTable, timeline: Timeline, target: str, fit_rows: int
) -> list[str]:
    """Every other column, less those that a stationary series cannot hold or that tell nothing."""
    features = []
    for column in other_columns(table, timeline, target):
        reason = _reason_to_leave_out(table, timeline, column, fit_rows)
        if reason is None:
            features.append(column)
        else:
            text = f"Column {column!r} is not an input: {reason}."
            table.note(text, "--features")
    return features


def read_inputs(
    table: ForecastTable,
    timeline: Timeline,
    features: Sequence[str],
    target: Target,
    lags: int,
    fit_rows: int,
) -> Floats:
    """[row, input], NaN where missing. With `fit_rows` 0 the numbers stay as they are."""
    _refuse_too_wide(len(timeline.rows), len(features) + lags)
    inputs: list[Floats] = []
    for column in features:
        if holds_numbers(table, column) or table.kind(column) == "empty":
            inputs.append(_standardised(_moderate_numbers(table, timeline, column), fit_rows))
        else:
            inputs += _indicators(table, timeline, column, fit_rows)
        _refuse_too_wide(len(timeline.rows), len(inputs) + lags)
    if lags:
        inputs += _past_values(_standardised(target.values, fit_rows), timeline, lags)
    if not inputs:
        raise InputError(
            f"{table.name} has no column that a kernel model can use as an input. "
            "Give --features, or --lags to predict the target from its own past."
        )
    return np.column_stack(inputs)


def centre_and_scale(values: Floats) -> tuple[float, float]:
    known = values[~np.isnan(values)]
    if not len(known):
        return 0.0, 1.0
    spread = float(known.std())
    return float(known.mean()), spread if spread > SMALLEST_SCALE and np.ptp(known) > 0 else 1.0


def _standardised(values: Floats, fit_rows: int) -> Floats:
    centre, scale = centre_and_scale(values[:fit_rows])
    return (values - centre) / scale


def _moderate_numbers(table: ForecastTable, timeline: Timeline, column: str) -> Floats:
    values = numbers_in_order(table, timeline, column)
    huge = np.abs(values) > LARGEST_SCALE
    if huge.any():
        raise InputError(
            f"{table.place(int(timeline.rows[huge.argmax()]), column)}: a kernel model takes "
            f"numbers up to {LARGEST_SCALE:g}. Rescale the column, or empty the cell."
        )
    return values


def _reason_to_leave_out(
    table: ForecastTable, timeline: Timeline, column: str, fit_rows: int
) -> str | None:
    kind = table.kind(column)
    if kind in ("date", "empty"):
        return "it holds dates" if kind == "date" else "it is empty"
    if not fit_rows:
        return None
    if not holds_numbers(table, column):
        labels = table.text(column)[timeline.rows[:fit_rows]]
        return None if _vocabulary(labels) else "no value of it recurs in the fit split"
    values = numbers_in_order(table, timeline, column)[:fit_rows]
    values = values[~np.isnan(values)]
    if not len(values) or values.min() == values.max():
        return "it does not vary in the fit split"
    if (values[1:] >= values[:-1]).all():
        return "it only grows in the fit split, like a counter"
    return None


def _vocabulary(labels: Sequence[str] | np.ndarray) -> list[str]:
    counts = pd.Series(labels, dtype=object).value_counts().drop("", errors="ignore")
    common = counts[counts > 1].sort_index().sort_values(ascending=False, kind="stable")
    return list(common.index[:MOST_CATEGORIES])


def _indicators(
    table: ForecastTable, timeline: Timeline, column: str, fit_rows: int
) -> list[Floats]:
    """One input for each common category. Any other category is 0 in all of them."""
    labels = table.text(column)[timeline.rows]
    vocabulary = _vocabulary(labels[:fit_rows])
    if not vocabulary:
        cause = "none of its values recurs in the fit split"
        if not fit_rows:
            cause = "with --fit-share 0 there is no fit split to learn its categories from"
        raise InputError(
            f"{table.name}: column {column!r} does not hold numbers, and {cause}. "
            "Name the other inputs with --features."
        )
    missing = labels == ""
    return [np.where(missing, np.nan, labels == category) for category in vocabulary]


def _past_values(values: Floats, timeline: Timeline, lags: int) -> list[Floats]:
    """For each row, its own series' values 1 to `lags` steps earlier: their mean if several."""
    keys = timeline.series.astype(np.int64) * (timeline.steps + lags) + timeline.step
    means = pd.Series(values).groupby(keys).mean()
    return [means.reindex(keys - lag).to_numpy() for lag in range(1, lags + 1)]


def _refuse_too_wide(rows: int, width: int) -> None:
    if width > MOST_INPUTS or rows * width > MOST_CELLS:
        raise InputError(
            f"{width:,} inputs on {rows:,} rows are too many for a kernel model, which takes "
            f"{MOST_INPUTS:,} inputs and {MOST_CELLS:,} values. Give fewer --features or --lags."
        )
