"""Which candidates the options ask the mixing engine to score."""

from dataclasses import fields

from pattern_bounds.errors import InputError
from pattern_bounds.reading.table import Table
from pattern_bounds.series.data.columns import listed
from pattern_bounds.series.data.timeline import Timeline
from pattern_bounds.series.mixing.dependence.models import Beta
from pattern_bounds.series.mixing.kernel.settings import KernelSettings
from pattern_bounds.series.mixing.options import KERNEL_SETTINGS, MixingOptions
from pattern_bounds.series.mixing.scored import Scored
from pattern_bounds.series.mixing.sources import score_distributions, score_losses, score_points


def score(table: Table, timeline: Timeline, options: MixingOptions, beta: Beta | None) -> Scored:
    if options.losses:
        return score_losses(table, timeline, options.max_loss or 1.0)
    if loss := options.loss_of_distributions():
        given = options.target, options.predictions
        ends = options.quantile, options.level
        return score_distributions(table, timeline, *given, loss, options.max_loss, *ends)
    if options.predictions or (timeline.keys.cutoff and not options.given(*KERNEL_SETTINGS)):
        options.refuse_zero_fit_share()
        flags = options.target, options.predictions, options.loss, options.max_loss
        return score_points(table, timeline, *flags)
    if options.target:
        from pattern_bounds.series.mixing.kernel.candidate import score_kernel_model

        settings = {field.name: getattr(options, field.name) for field in fields(KernelSettings)}
        return score_kernel_model(table, timeline, options.target, KernelSettings(**settings), beta)
    raise InputError(
        f"Say what to certify in {table.name}, whose columns are {listed(table.columns)}: "
        "--losses if they are losses, --predictions A,B --target Y for your models' predictions, "
        "or --target Y alone to train a kernel model."
    )
