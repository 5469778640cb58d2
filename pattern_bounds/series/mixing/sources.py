"""Scores the user's own candidates: given losses, or given predictions."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pattern_bounds.reading.table import Table
from pattern_bounds.report.result import Notice
from pattern_bounds.series.data.columns import (
    DEFAULT_TARGET,
    found_predictions,
    loss_columns,
    named_columns,
    target_column,
)
from pattern_bounds.series.data.forecasts import read_forecasts
from pattern_bounds.series.data.losses import Loss, LossName
from pattern_bounds.series.data.predictions import read_losses, read_predictions
from pattern_bounds.series.data.timeline import Timeline
from pattern_bounds.series.input_options import refuse_cap_on_labels
from pattern_bounds.series.mixing.scored import Scored

PROBABILITIES = Notice(
    id="probabilities",
    text="The predictions look like probabilities, and the absolute loss rewards overconfident "
    "ones. Give --loss brier, or --loss absolute to keep it.",
)


def score_losses(table: Table, timeline: Timeline, largest: float) -> Scored:
    names = loss_columns(table, timeline)
    losses = read_losses(table, timeline, names, largest)
    return Scored(tuple(names), losses, largest, _fixed_text(len(names)), {"max_loss": largest})


def score_points(
    table: Table,
    timeline: Timeline,
    target: str | None,
    predictions: Sequence[str] | None,
    loss: LossName | None,
    cap: float | None,
) -> Scored:
    """By the zero-one, absolute or squared loss. The arguments are the user's flags."""
    target = target_column(table, timeline, target)
    if predictions:
        names = named_columns(table, predictions, "--predictions", target)
        table.parse_numbers([target, *names])
    else:
        names = found_predictions(table, timeline, target)
    given = read_predictions(table, timeline, target, names, loss, cap)
    taken = "zero-one" if given.are_labels else loss or "absolute"
    if given.are_labels:
        refuse_cap_on_labels(cap)
    notices = (PROBABILITIES,) if loss is None and given.are_probabilities else ()
    # The predictions may be most of the process's memory, so the losses take their place.
    for column in given.predicted.T:
        column[:] = Loss(taken).of(given.truth, column)
    return Scored(
        names=tuple(names),
        losses=given.predicted,
        cap=1.0 if given.are_labels else cap,
        fixed_text=_fixed_text(len(names)),
        defaults={"target": DEFAULT_TARGET, "loss": taken},
        loss=taken,
        truth=given.truth,
        notices=notices,
    )


def score_distributions(
    table: Table,
    timeline: Timeline,
    target: str | None,
    predictions: Sequence[str] | None,
    loss: LossName,
    cap: float | None,
    quantile: float | None,
    level: float | None,
) -> Scored:
    """By a loss of probabilities or of quantiles. The arguments are the user's flags."""
    given = read_forecasts(table, timeline, target, predictions, loss, cap, quantile, level)
    uncapped = replace(given.loss, cap=None)
    return Scored(
        names=given.names,
        losses=np.array([uncapped.of(given.truth, values) for values in given.values]).T,
        cap=cap or (1.0 if loss == "brier" else None),
        fixed_text=_fixed_text(len(given.names)),
        defaults={"target": DEFAULT_TARGET, "loss": loss},
        loss=loss,
        truth=given.truth,
    )


def _fixed_text(count: int) -> str:
    subject = "The candidate was" if count == 1 else f"The {count:,} candidates were"
    return f"{subject} fixed before this data was seen."
