"""A certified series in; the report's bootstrap bound and diagnostics out."""

from dataclasses import asdict

import numpy as np

from pattern_bounds.randomness import stream
from pattern_bounds.selection.series_sections import Approximate, Diagnostics, Lag, Window
from pattern_bounds.series.data.steps import complete_steps
from pattern_bounds.series.data.times.timeline import Timeline
from pattern_bounds.series.mixing.dependence.bootstrap import bootstrap_bound
from pattern_bounds.series.mixing.dependence.decay import slowest_decay
from pattern_bounds.series.mixing.dependence.refute import BetaCheck
from pattern_bounds.series.mixing.sample.certified import CertifiedSeries

MOST_WINDOWS = 200
FEWEST_STEPS_PER_WINDOW = 5


def approximate_of(sample: CertifiedSeries, selected: int, seed: int) -> Approximate | None:
    """None for a model trained on the certified rows: resampling them hides its overfitting."""
    if sample.scored.trained_in_sample:
        return None
    losses, estimate = sample.losses, sample.dependence.estimate
    measured = estimate is not None and not sample.part.gap
    decay = estimate.decay if estimate and measured else slowest_decay(complete_steps(losses))
    found = bootstrap_bound(losses, selected, decay, sample.part.delta, stream(seed, "bootstrap"))
    if found is None:
        return None
    return Approximate(
        bound=sample.largest * found.bound,
        method=found.method,
        block_length=found.block_length,
        draws=found.draws,
        guaranteed=False,
    )


def diagnostics_of(
    sample: CertifiedSeries, selected: int, check: BetaCheck, timeline: Timeline
) -> Diagnostics:
    losses = sample.losses[:, selected]
    count = min(MOST_WINDOWS, max(len(losses) // FEWEST_STEPS_PER_WINDOW, 1))
    starts = np.arange(count) * len(losses) // count
    sums, sizes = np.add.reduceat(losses, starts), np.diff(starts, append=len(losses))
    if sample.incomplete_rows:
        sums = np.add.reduceat(np.nan_to_num(losses), starts)
        sizes = np.add.reduceat(~np.isnan(losses), starts, dtype=np.int64)
    steps = (sample.scored.start + sample.part.gap + starts).tolist()
    return Diagnostics(
        dependence=tuple(Lag(**asdict(lag)) for lag in check.lags),
        loss_over_time=tuple(
            Window(
                step=step,
                time=timeline.label(step),
                mean_loss=sample.largest * float(total / size) if size else None,
            )
            for step, total, size in zip(steps, sums, sizes, strict=True)
        ),
    )
