"""DATA and the options in; a checked backtest out: its forecasts, weights and origins."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.errors import InputError
from pattern_bounds.reading.context import counted
from pattern_bounds.reading.load import Source, read_table
from pattern_bounds.report.result import Notice
from pattern_bounds.series.compare.options import CompareOptions
from pattern_bounds.series.compare.scoring.history import naive_scales
from pattern_bounds.series.compare.scoring.origins import find_origins
from pattern_bounds.series.compare.scoring.rows import ForecastRows
from pattern_bounds.series.compare.scoring.sample import ScoredRows
from pattern_bounds.series.compare.scoring.work import ROWS_FOR_THREADS, refuse_too_many
from pattern_bounds.series.data.checks import Cells
from pattern_bounds.series.data.column_roles import columns_by_model
from pattern_bounds.series.data.columns import DEFAULT_TARGET, loss_columns
from pattern_bounds.series.data.forecasts import Forecasts, read_forecasts
from pattern_bounds.series.data.layouts.actuals import read_outcomes
from pattern_bounds.series.data.layouts.only import conditions_of
from pattern_bounds.series.data.layouts.read import read_layout
from pattern_bounds.series.data.losses import OF_PROBABILITIES, OF_QUANTILES
from pattern_bounds.series.data.metrics import METRICS, MetricName
from pattern_bounds.series.data.predictions import read_losses
from pattern_bounds.series.data.times.cutoffs import refuse_unnamed_cutoff, unexplained_repeat
from pattern_bounds.series.data.times.timeline import numbers_in_order, read_timeline
from pattern_bounds.series.input_options import LossName


@dataclass(frozen=True)
class Backtest:
    """`forecasts` is None if the table holds losses. `metric` is the user's, or a hub's default."""

    cells: Cells
    sample: ScoredRows
    forecasts: Forecasts | None
    metric: MetricName | None
    skipped: list[int]
    notices: tuple[Notice, ...]


def read_backtest(source: Source, options: CompareOptions) -> Backtest:
    cells = _cells(source, options)
    table, timeline = cells.table, cells.timeline
    forecasts, metric = None, options.metric
    notices: tuple[Notice, ...] = ()
    if options.losses:
        data = _given_losses(cells, options.max_loss or 1.0)
    else:
        forecasts = _forecasts(cells, options)
        if table.has_levels and options.loss is None and len(forecasts.loss.quantiles) > 1:
            metric = metric or "wis"
        scale, notices = _scale(cells, forecasts, options)
        notices += forecasts.notices
        data = ForecastRows(
            forecasts.names,
            forecasts.truth,
            forecasts.values,
            forecasts.loss,
            metric=metric and METRICS[metric].at(forecasts.loss.quantiles),
            is_scaled=metric == "mase",
            scale=scale,
        )
    if options.weights is not None:
        data = replace(data, weights=_weights(cells, options.weights))
    origins = find_origins(cells, data.contested(), data.observed, options.horizon, options.streams)
    streams = min(origins.overlap, origins.count)
    refuse_too_many(len(data.names), options.baseline is not None, table.rows, streams)
    series = timeline.series if options.independent_series else None
    sample = ScoredRows(data, origins, series, np.flatnonzero(data.counted))
    made = timeline.step * 1.0 if timeline.cutoffs is None else timeline.cutoffs.values
    return Backtest(cells, sample, forecasts, metric, data.skipped(made), notices)


def _cells(source: Source, options: CompareOptions) -> Cells:
    table, keys = read_layout(source, options, options)
    values = (table.target or DEFAULT_TARGET, *(options.predictions or ()))
    # By the names alone, so that a refusal does not wait for the numbers.
    others = [name for name in table.columns if name not in (*keys.columns, table.target)]
    models = options.predictions or table.models or columns_by_model(others, options.level)
    refuse_too_many(len(models), options.baseline is not None, table.rows)
    # Rows of one time may move together, so they are never taken for successive steps.
    keys = replace(keys, inferred=False)
    if keys.cutoff is None and options.horizon is None:
        refuse_unnamed_cutoff(table, keys, others)
    with ThreadPoolExecutor(1) as beside:
        if table.rows >= ROWS_FOR_THREADS:
            wanted = (
                [table.target, *others] if options.predictions is None else map(table.find, values)
            )
            beside.submit(
                table.parse_numbers, list(filter(None, (*wanted, keys.time, keys.cutoff)))
            )
        timeline = read_timeline(table, keys, values, options.duplicates, may_average=True)
    if timeline.clash is not None and keys.cutoff is None and options.duplicates is None:
        raise unexplained_repeat(table.place(timeline.clash))
    return Cells(table, timeline)


def _given_losses(cells: Cells, largest: float) -> ForecastRows:
    """Where no model has a loss, it is the outcome that is missing."""
    columns = loss_columns(cells.table, cells.timeline)
    losses = read_losses(cells.table, cells.timeline, columns.values(), largest).T
    truth = np.where(np.isnan(losses).all(axis=0), np.nan, 0.0)
    return ForecastRows(tuple(columns), truth, losses, None, largest)


def _forecasts(cells: Cells, options: CompareOptions) -> Forecasts:
    metric, table = options.metric, cells.table
    fitting: tuple[LossName, ...] = ("brier",) if metric else ("brier", "pinball")
    if metric and METRICS[metric].loss.name in OF_QUANTILES:
        options = options.model_copy(update={"loss": "pinball"})
    forecasts = read_forecasts(table, cells.timeline, options, fitting)
    loss, truth = forecasts.loss, cells.moderate(forecasts.target, forecasts.truth)
    if metric and loss.name == "zero-one":
        raise InputError(
            f"--metric {metric} is for numbers, and {table.name} holds labels. Leave it out, or "
            "give --loss absolute."
        )
    for column, values in zip(forecasts.points, forecasts.values, strict=False):
        cells.moderate(column, values)
        if metric == "qlike":
            cells.refuse(column, values <= 0, "is no variance, which --metric qlike scores.")
    if loss.name in OF_PROBABILITIES and loss.cap and (loss.name == "log" or loss.cap < 1):
        # Capped, a difference is no longer linear in the outcome, and may leave its range.
        problem = f"is not 0 or 1, as --loss {loss.name} needs under a cap. Leave out --max-loss."
        cells.refuse(forecasts.target, (truth > 0) & (truth < 1), problem)
    return forecasts


def _scale(
    cells: Cells, forecasts: Forecasts, options: CompareOptions
) -> tuple[Floats | None, tuple[Notice, ...]]:
    source = options.history
    if source is None and options.metric == "mase":
        source = options.actuals
    if source is None:
        return None, ()
    if forecasts.loss.name in ("brier", "zero-one"):
        raise InputError(
            f"The loss for this data is {forecasts.loss.name}, which has no units for --history to "
            "scale. Leave it out, or give --loss absolute."
        )
    file, table = read_table(source, options, role="history"), cells.table
    target = file.find(forecasts.target) or options.target
    history, keys = read_outcomes(
        file, table, cells.timeline.keys, target, conditions_of(options.only)
    )
    power = 2 if forecasts.loss.name == "squared" and options.metric != "mase" else 1
    found = naive_scales(cells, history, keys, options.season or 1, options.horizon or 1, power)
    table.guesses.extend(file.guesses)
    return found


def _weights(cells: Cells, name: str) -> Floats:
    table = cells.table
    column = table.require(name, "--weights")
    weights = cells.moderate(column, numbers_in_order(table, cells.timeline, column))
    cells.refuse(column, ~(weights >= 0), "is no weight. Give each row one of 0 or more.")
    if not weights.any():
        raise InputError(f"{table.name}: every weight in {column!r} is 0. Check --weights.")
    if zeros := np.count_nonzero(weights == 0):
        table.context.guess(f"Left out {counted(int(zeros), 'row')} with a weight of 0.")
    return weights / weights.max()
