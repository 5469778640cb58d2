"""Scores the candidates of a series: given losses, given predictions, or a kernel model."""

from pattern_bounds.errors import InputError
from pattern_bounds.reading.table import Table
from pattern_bounds.series.data.columns import (
    found_predictions,
    holds_numbers,
    listed,
    loss_columns,
    named_columns,
    target_column,
)
from pattern_bounds.series.data.predictions import read_losses, read_predictions
from pattern_bounds.series.data.steps import prediction_losses
from pattern_bounds.series.data.timeline import Timeline
from pattern_bounds.series.dependence.models import Beta
from pattern_bounds.series.long_run.kernel import score_kernel_model
from pattern_bounds.series.long_run.scored import Scored
from pattern_bounds.series.options import KERNEL_SETTINGS, MixingOptions

DEFAULT_TARGET = "y"


def score(table: Table, timeline: Timeline, options: MixingOptions, beta: Beta | None) -> Scored:
    if options.losses:
        return _given_losses(table, timeline, options.max_loss or 1.0)
    if options.predictions or (timeline.keys.cutoff and not options.given(*KERNEL_SETTINGS)):
        return _given_predictions(table, timeline, options)
    if options.target:
        return score_kernel_model(table, timeline, options.target, options, beta)
    raise InputError(
        f"Say what to certify in {table.name}, whose columns are {listed(table.columns)}: "
        "--losses if they are losses, --predictions A,B --target Y for your models' predictions, "
        "or --target Y alone to train a kernel model."
    )


def _given_losses(table: Table, timeline: Timeline, largest: float) -> Scored:
    names = loss_columns(table, timeline)
    losses = read_losses(table, timeline, names, largest)
    return Scored(tuple(names), losses, largest, _fixed_text(len(names)), {"max_loss": largest})


def _given_predictions(table: Table, timeline: Timeline, options: MixingOptions) -> Scored:
    options.refuse_zero_fit_share()
    target = target_column(table, timeline, options.target or DEFAULT_TARGET)
    if options.predictions:
        names = named_columns(table, options.predictions, "--predictions", target)
    else:
        names = found_predictions(table, timeline, target)
    labels = options.loss == "zero-one" if options.loss else None
    if labels is None and options.max_loss is not None and holds_numbers(table, target):
        # With a cap both losses would be `declared`, so the sample must not choose between them.
        labels = False
    given = read_predictions(table, timeline, target, names, labels)
    loss = "zero-one" if given.are_labels else options.loss or "absolute"
    if loss == "zero-one":
        options.refuse_cap_on_labels()
    return Scored(
        names=tuple(names),
        losses=prediction_losses(given.truth[:, None], given.predicted, loss),
        cap=1.0 if loss == "zero-one" else options.max_loss,
        fixed_text=_fixed_text(len(names)),
        defaults={"target": DEFAULT_TARGET, "loss": loss},
        loss=loss,
        truth=given.truth,
    )


def _fixed_text(count: int) -> str:
    subject = "The candidate was" if count == 1 else f"The {count:,} candidates were"
    return f"{subject} fixed before this data was seen."
