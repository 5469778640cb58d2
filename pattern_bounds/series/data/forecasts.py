"""A table in; the outcomes, each model's forecasts, and the loss that scores them out."""

from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.errors import InputError
from pattern_bounds.reading.table import Table
from pattern_bounds.report.result import Notice
from pattern_bounds.series.data.checks import Cells, is_binary
from pattern_bounds.series.data.column_roles import point_forecasts
from pattern_bounds.series.data.columns import (
    found_predictions,
    holds_numbers,
    listed,
    named_columns,
    other_columns,
    target_column,
)
from pattern_bounds.series.data.losses import OF_PROBABILITIES, OF_QUANTILES, Loss
from pattern_bounds.series.data.predictions import Predictions, quantities, read_predictions
from pattern_bounds.series.data.quantiles import (
    ModelColumns,
    columns_by_model,
    named_models,
    scored_quantiles,
)
from pattern_bounds.series.data.times.timeline import Timeline
from pattern_bounds.series.input_options import ColumnOptions, LossName, refuse_cap_on_labels

PREDICTIONS = "--predictions"
PROBABILITIES = Notice(
    id="probabilities",
    text="The predictions look like probabilities, and the absolute loss rewards overconfident "
    "ones. Give --loss brier, or --loss absolute to keep it.",
)


@dataclass(frozen=True)
class Forecasts:
    """`truth[row]`, and `values[model, row]` or `values[model, quantile, row]`. NaN is missing.

    `intervals` has the lower and upper column of each model's interval at each level.
    """

    names: tuple[str, ...]
    target: str
    truth: Floats
    values: Floats
    loss: Loss
    intervals: dict[tuple[str, float | None], tuple[str, str]]
    notices: tuple[Notice, ...] = ()


def read_forecasts(
    table: Table, timeline: Timeline, options: ColumnOptions, choose_loss: bool = True
) -> Forecasts:
    """With no --loss, labels get zero-one and numbers absolute.

    With `choose_loss`, probabilities get brier instead, and quantiles pinball.
    """
    predictions, loss, cap = options.predictions, options.loss, options.max_loss
    quantile, level = options.quantile, options.level
    target = target_column(table, timeline, options.target)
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
    if loss is None and (quantile is not None or (choose_loss and _only_quantiles(table, models))):
        loss = "pinball"
        if quantile is None:
            table.note("The forecasts are quantiles, so the loss is pinball.", "--loss")
    cells = Cells(table, timeline)
    if loss in OF_QUANTILES:
        if not predictions:
            models = _found_models(table, models, any_column=quantile is not None)
        levels, columns = scored_quantiles(table, models, loss, quantile, level)
        truth = cells.moderate(target, quantities(table, timeline, target))
        values = np.stack([cells.ascending(names) for names in columns.values()])
        return Forecasts(tuple(columns), target, truth, values, Loss(loss, cap, levels), intervals)

    if predictions:
        names = [_point_column(table, name, model) for name, model in models.items()]
        table.parse_numbers([target, *names, *(end for ends in intervals.values() for end in ends)])
    else:
        ends = {end for ends in intervals.values() for end in ends}
        names = found_predictions(table, timeline, target, *ends)
    given = read_predictions(table, timeline, target, names, loss, cap)
    taken = _point_loss(table, given, options, choose_loss)
    if taken in OF_PROBABILITIES:
        cells.refuse_other_outcomes(target, given.truth, taken)
        for name, column in zip(names, given.predicted, strict=True):
            cells.refuse_impossible(name, column, finite_log=taken == "log" and cap is None)
    doubtful = loss is None and taken == "absolute" and given.are_probabilities
    notices = (PROBABILITIES,) if doubtful else ()
    return Forecasts(
        tuple(names), target, given.truth, given.predicted, Loss(taken, cap), intervals, notices
    )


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


def _point_loss(table: Table, given: Predictions, options: ColumnOptions, choose: bool) -> LossName:
    if given.are_labels:
        refuse_cap_on_labels(options.max_loss)
        if choose and options.loss is None:
            table.note("The forecasts are labels, so the loss is zero-one.", "--loss")
        return "zero-one"
    if options.loss or not choose:
        return options.loss or "absolute"
    if given.are_probabilities or (is_binary(given.truth) and np.nanmax(given.truth) == 1):
        table.note("The outcomes are 0 or 1, so the loss is brier.", "--loss")
        return "brier"
    return "absolute"
