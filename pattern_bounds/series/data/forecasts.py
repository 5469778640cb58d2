"""A table in; the outcomes, each model's forecasts, and the loss that scores them out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.errors import InputError
from pattern_bounds.report.result import Notice
from pattern_bounds.series.data.checks import (
    IMPLAUSIBLE,
    Cells,
    crossing_notices,
    implausible_model,
)
from pattern_bounds.series.data.column_roles import ModelColumns, columns_by_model, point_forecasts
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
    named_models,
    scored_quantiles,
)
from pattern_bounds.series.data.table import ForecastTable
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

    `intervals` has the lower and upper column of each model's interval at each level, and
    `quantiles` the column of each quantile that is no end of one. `points` are the models' columns.
    """

    names: tuple[str, ...]
    target: str
    truth: Floats
    values: Floats
    loss: Loss
    intervals: dict[tuple[str, float | None], tuple[str, str]]
    quantiles: dict[tuple[str, float], str]
    notices: tuple[Notice, ...]
    points: tuple[str, ...] = ()


def read_forecasts(
    table: ForecastTable,
    timeline: Timeline,
    options: ColumnOptions,
    fitting: Sequence[LossName] = (),
) -> Forecasts:
    """With no --loss, labels get zero-one and numbers absolute.

    If they are among the `fitting` losses, probabilities get brier instead, and quantiles pinball.
    """
    predictions, loss, cap = options.predictions, options.loss, options.max_loss
    quantile, level = options.quantile, options.level
    target = target_column(table, timeline, options.target)
    models = table.models or columns_by_model(other_columns(table, timeline, target), level)
    if predictions:
        if not table.models:
            plain = [name for name in predictions if name not in models]
            named_columns(table, plain, PREDICTIONS, target)
        models = named_models(table, models, predictions)
    intervals = {(n, at): ends for n, m in models.items() for at, ends in m.intervals().items()}
    ends = {end for pair in intervals.values() for end in pair}
    single = {
        (name, q): column
        for name, model in models.items()
        for q, column in model.quantiles.items()
        if column not in ends and q != 0.5
    }
    if (
        loss is None
        and quantile is None
        and "pinball" in fitting
        and _only_quantiles(table, models)
    ):
        loss = "pinball"
        if not table.models:
            table.note("The forecasts are quantiles, so the loss is pinball.", "--loss")
    cells = Cells(table, timeline)
    if loss in OF_QUANTILES or quantile is not None:
        loss = loss or "pinball"
        if not predictions:
            models = _found_models(table, models, any_column=quantile is not None)
        levels, columns = scored_quantiles(table, models, loss, quantile, level)
        truth = cells.moderate(target, quantities(table, timeline, target))
        values = np.stack([cells.quantiles(names) for names in columns.values()])
        if len(levels) == 1:
            single = {(name, levels[0]): own[0] for name, own in columns.items()}
        scored, notices = Loss(loss, cap, levels), crossing_notices(values)
        return Forecasts(tuple(columns), target, truth, values, scored, intervals, single, notices)

    if predictions or table.models:
        points = {name: _point_column(table, name, model) for name, model in models.items()}
        table.parse_numbers([target, *points.values(), *ends])
    else:
        points = {name: name for name in found_predictions(table, timeline, target, *ends)}
    names, used = tuple(points if table.models else points.values()), tuple(points.values())
    given = read_predictions(table, timeline, target, used, loss, cap)
    taken = Loss(_point_loss(table, given, options, fitting), cap)
    if taken.name in OF_PROBABILITIES:
        cells.refuse_other_outcomes(target, given.truth, taken.name)
        for column, chances in zip(used, given.predicted, strict=True):
            cells.refuse_impossible(column, chances, finite_log=taken.name == "log" and cap is None)
    doubtful = loss is None and taken.name == "absolute" and given.are_probabilities
    notices = (PROBABILITIES,) if doubtful else ()
    if not (predictions or table.models):
        notices += _leak_notices(table, names, given)
    return Forecasts(
        names, target, given.truth, given.predicted, taken, intervals, single, notices, used
    )


def _leak_notices(
    table: ForecastTable, names: Sequence[str], given: Predictions
) -> tuple[Notice, ...]:
    """Of two columns, one may be a poor baseline, so only one that beats several is refused."""
    loss = Loss("zero-one" if given.are_labels else "absolute")
    suspect = implausible_model(given.truth, given.predicted, loss)
    if suspect is None:
        return ()
    text = (
        f"The column {names[suspect]!r} is over {IMPLAUSIBLE} times closer to the outcome than any "
        "other, so it may be no forecast. Name the models with --predictions."
    )
    if len(names) > 2:
        raise InputError(f"{table.name}: t{text[1:]}")
    return (Notice(id="implausible-model", text=text),)


def _only_quantiles(table: ForecastTable, models: dict[str, ModelColumns]) -> bool:
    if table.models:
        # A hub's points are an aside to its quantiles, and AutoGluon's mean is not.
        return any(m.quantiles and (table.has_levels or not m.point) for m in models.values())
    if any(0.5 in model.quantiles for model in models.values()):
        return False
    points = (model.point for model in models.values() if model.point)
    with_quantiles = any(model.quantiles for model in models.values())
    return with_quantiles and not any(holds_numbers(table, column) for column in points)


def _found_models(
    table: ForecastTable, models: dict[str, ModelColumns], any_column: bool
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
    if table.models and len(found) == len(models):
        return found
    text = f"The models are {listed(list(found))}."
    if left_out := [name for name in models if name not in found]:
        text += f" Left out, as no forecasts of quantiles: {listed(left_out)}."
    table.note(text, PREDICTIONS)
    return found


def _point_column(table: ForecastTable, name: str, model: ModelColumns) -> str:
    if table.models:
        column = model.point or model.quantiles.get(0.5)
    else:
        column = model.point or table.find(name) or next(iter(point_forecasts(model.columns)), None)
    if column is None:
        raise InputError(
            f"{table.name}: the model {name!r} has quantiles and no point forecast. "
            "Give --loss pinball or --loss interval."
        )
    return column


def _point_loss(
    table: ForecastTable, given: Predictions, options: ColumnOptions, fitting: Sequence[LossName]
) -> LossName:
    if given.are_labels:
        refuse_cap_on_labels(options.max_loss)
        if fitting and options.loss is None:
            table.note("The forecasts are labels, so the loss is zero-one.", "--loss")
        return "zero-one"
    if options.loss is None and "brier" in fitting and given.are_events:
        table.note("The forecasts are probabilities, so the loss is brier.", "--loss")
        return "brier"
    return options.loss or "absolute"
