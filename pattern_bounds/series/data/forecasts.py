"""The outcomes, each model's forecasts of them, and the loss that scores them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.errors import InputError
from pattern_bounds.reading.table import Table
from pattern_bounds.series.data.checks import Cells, is_binary
from pattern_bounds.series.data.columns import (
    found_predictions,
    holds_numbers,
    listed,
    named_columns,
    other_columns,
    target_column,
)
from pattern_bounds.series.data.losses import OF_PROBABILITIES, OF_QUANTILES, Loss, LossName
from pattern_bounds.series.data.outputs import point_forecasts
from pattern_bounds.series.data.predictions import quantities, read_predictions
from pattern_bounds.series.data.quantiles import (
    ModelColumns,
    columns_by_model,
    named_models,
    scored_quantiles,
)
from pattern_bounds.series.data.timeline import Timeline

PREDICTIONS = "--predictions"


@dataclass(frozen=True)
class Forecasts:
    """`truth` and each model's `values` follow the timeline's rows, and are NaN where missing.

    `intervals` has the lower and upper column of each model's interval at each level.
    """

    names: tuple[str, ...]
    target: str
    truth: Floats
    values: Sequence[Floats]
    loss: Loss
    intervals: dict[tuple[str, float | None], tuple[str, str]]


def read_forecasts(
    table: Table,
    timeline: Timeline,
    target: str | None,
    predictions: Sequence[str] | None,
    loss: LossName | None,
    cap: float | None,
    quantile: float | None = None,
    level: float | None = None,
) -> Forecasts:
    """The arguments are the user's flags. With no `loss`, the columns choose one."""
    target = target_column(table, timeline, target)
    models = columns_by_model(other_columns(table, timeline, target), level)
    if predictions:
        named_columns(
            table, [name for name in predictions if name not in models], PREDICTIONS, target
        )
        models = named_models(table, models, predictions)
    intervals = {
        (name, known): ends
        for name, model in models.items()
        for known, ends in model.intervals().items()
    }
    if loss is None and (quantile is not None or _only_quantiles(table, models)):
        loss = "pinball"
        if quantile is None:
            table.note("The forecasts are quantiles, so the loss is pinball.", "--loss")
    cells = Cells(table, timeline)
    if loss in OF_QUANTILES:
        if not predictions:
            models = _found_models(table, models, any_column=quantile is not None)
        levels, columns = scored_quantiles(table, models, loss, quantile, level)
        truth = cells.moderate(target, quantities(table, timeline, target))
        values = [cells.ascending(names) for names in columns.values()]
        return Forecasts(tuple(columns), target, truth, values, Loss(loss, cap, levels), intervals)

    if predictions:
        names = [_point_column(table, name, model) for name, model in models.items()]
        table.parse_numbers([target, *names, *(end for ends in intervals.values() for end in ends)])
    else:
        ends = {end for ends in intervals.values() for end in ends}
        names = found_predictions(table, timeline, target, *ends)
    truth, points, loss = _points(cells, target, names, loss, cap)
    return Forecasts(tuple(names), target, truth, points, Loss(loss, cap), intervals)


def _only_quantiles(table: Table, models: dict[str, ModelColumns]) -> bool:
    if any(0.5 in model.quantiles for model in models.values()):
        return False
    points = (model.point for model in models.values() if model.point)
    with_quantiles = any(model.quantiles for model in models.values())
    return with_quantiles and not any(holds_numbers(table, column) for column in points)


def _found_models(
    table: Table, models: dict[str, ModelColumns], any_column: bool
) -> dict[str, ModelColumns]:
    found = {
        name: model
        for name, model in models.items()
        if model.quantiles
        or model.ends
        or (any_column and model.point and holds_numbers(table, model.point))
    }
    if not found:
        return models
    text = f"The models are {listed(list(found))}."
    if left_out := [name for name in models if name not in found]:
        text += f" Left out, as no forecasts of quantiles: {listed(left_out)}."
    table.note(text, PREDICTIONS)
    return found


def _point_column(table: Table, name: str, model: ModelColumns) -> str:
    column = model.point or table.find(name) or next(iter(point_forecasts(model.columns)), None)
    if column is None:
        raise InputError(
            f"{table.name}: the model {name!r} has quantiles and no point forecast. "
            "Give --loss pinball or --loss interval."
        )
    return column


def _points(
    cells: Cells, target: str, names: Sequence[str], loss: LossName | None, cap: float | None
) -> tuple[Floats, list[Floats], LossName]:
    table = cells.table
    given = read_predictions(table, cells.timeline, target, names, loss, cap)
    points = list(given.predicted.T)
    if given.are_labels:
        if loss is None:
            table.note("The forecasts are labels, so the loss is zero-one.", "--loss")
        if cap not in (None, 1):
            raise InputError("The zero-one loss of labels needs no cap. Leave out --max-loss.")
        return given.truth, points, "zero-one"
    if loss is None:
        binary = given.are_probabilities or (is_binary(given.truth) and np.nanmax(given.truth) == 1)
        loss = "brier" if binary else "absolute"
        if binary:
            table.note("The outcomes are 0 or 1, so the loss is brier.", "--loss")
    if loss in OF_PROBABILITIES:
        cells.refuse_other_outcomes(target, given.truth, loss)
        for name, values in zip(names, points, strict=True):
            cells.refuse_impossible(name, values, finite_log=loss == "log" and cap is None)
    for name, values in zip((target, *names), (given.truth, *points), strict=True):
        cells.moderate(name, values)
    return given.truth, points, loss
