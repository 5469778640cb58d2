"""A table and options in; each candidate's loss on each row out."""

from dataclasses import fields, replace

import numpy as np

from pattern_bounds.errors import InputError
from pattern_bounds.series.data.checks import Cells
from pattern_bounds.series.data.columns import listed, loss_columns
from pattern_bounds.series.data.forecasts import Forecasts, read_forecasts
from pattern_bounds.series.data.predictions import read_losses
from pattern_bounds.series.data.table import ForecastTable
from pattern_bounds.series.data.times.timeline import Timeline
from pattern_bounds.series.mixing.dependence.models import Beta
from pattern_bounds.series.mixing.kernel.settings import KernelSettings
from pattern_bounds.series.mixing.options import KERNEL_SETTINGS, MixingOptions
from pattern_bounds.series.mixing.sample.scored import Scored

SWAMPS = 1e12


def score(
    table: ForecastTable, timeline: Timeline, options: MixingOptions, beta: Beta | None
) -> Scored:
    if options.losses:
        names, largest = loss_columns(table, timeline), options.max_loss or 1.0
        losses = read_losses(table, timeline, names.values(), largest)
        return Scored(tuple(names), losses, largest, _fixed_text(len(names)), {"max_loss": largest})
    is_backtest = (
        timeline.keys.cutoff or table.models or options.actuals is not None
    ) and not options.given(*KERNEL_SETTINGS)
    if options.predictions or options.loss_of_distributions() or is_backtest:
        options.refuse_zero_fit_share()
        forecasts = read_forecasts(table, timeline, options)
        if options.max_loss is None and len(forecasts.names) > 1:
            _refuse_fill_values(Cells(table, timeline), forecasts)
        return _scored(forecasts)
    if options.target:
        from pattern_bounds.series.mixing.kernel.candidate import score_kernel_model

        settings = {field.name: getattr(options, field.name) for field in fields(KernelSettings)}
        return score_kernel_model(table, timeline, options.target, KernelSettings(**settings), beta)
    raise InputError(
        f"Say what to certify in {table.name}, whose columns are {listed(table.columns)}: "
        "--losses if they are losses, --predictions A,B --target Y for your models' predictions, "
        "or --target Y alone to train a kernel model."
    )


def _refuse_fill_values(cells: Cells, forecasts: Forecasts) -> None:
    """Under a cap, such rows are ties. With none, they set the scale and swamp every difference."""
    reach = max(
        np.fmax.reduce(forecasts.values, axis=None), -np.fmin.reduce(forecasts.values, axis=None)
    )
    problem = (
        "is so large that rounding hides the forecasts. If it is a fill value, empty the cell. "
        "If not, cap the loss with --max-loss."
    )
    cells.refuse(forecasts.target, np.abs(forecasts.truth) > SWAMPS * (reach or np.inf), problem)


def _scored(forecasts: Forecasts) -> Scored:
    loss, values = forecasts.loss, forecasts.values
    # The forecasts may be most of the process's memory, so the losses take their place.
    losses = values[:, 0] if loss.quantiles else values
    for model, forecast in enumerate(values):
        losses[model] = replace(loss, cap=None).of(forecasts.truth, forecast)
    return Scored(
        names=forecasts.names,
        losses=losses.T,
        cap=loss.cap or (1.0 if loss.name in ("brier", "zero-one") else None),
        fixed_text=_fixed_text(len(values)),
        defaults={"target": forecasts.target, "loss": loss.name},
        loss=loss.name,
        truth=forecasts.truth,
        notices=forecasts.notices,
    )


def _fixed_text(count: int) -> str:
    subject = "The candidate was" if count == 1 else f"The {count:,} candidates were"
    return f"{subject} fixed before this data was seen."
