"""The bound of the mixing engine, and the sections of its report that put the bound in context."""

from dataclasses import asdict

import numpy as np

from pattern_bounds.randomness import stream
from pattern_bounds.selection.series_sections import (
    Approximate,
    Diagnostics,
    Lag,
    Layout,
    Sensitivity,
    Window,
)
from pattern_bounds.series.bounds.certificate import certify
from pattern_bounds.series.bounds.clipped_limit import ClippedLimit
from pattern_bounds.series.data.timeline import Timeline
from pattern_bounds.series.dependence.bootstrap import bootstrap_bound
from pattern_bounds.series.dependence.layout import BlockLayout
from pattern_bounds.series.dependence.refute import BetaCheck
from pattern_bounds.series.long_run.published import ball_bound, layout_of
from pattern_bounds.series.long_run.sample import Sample

FACTORS = (0.25, 0.5, 1.0, 2.0, 4.0)
MOST_WINDOWS = 200
FEWEST_STEPS_PER_WINDOW = 5


class Certifier:
    """Bounds a sample's candidates, in the loss's units.

    A model trained on the certified rows has only its bound over the ball, and no block layout.
    """

    def __init__(self, sample: Sample) -> None:
        self._sample = sample
        self._layout: BlockLayout | None = None
        self._limits: dict[int, ClippedLimit] = {}
        if not sample.scored.trained_in_sample:
            steps, candidates = sample.losses.shape
            self._layout = sample.dependence.layout(steps, sample.part.delta, candidates)

    def bound(self, candidate: int) -> float:
        if self._layout is None:
            return ball_bound(self._sample)
        return self._sample.largest * self._limit(candidate, self._layout).bound

    def layout(self, selected: int) -> Layout:
        sample, layout = self._sample, self._layout
        if layout is None:
            return self._paper_layout()
        return Layout(
            blocks=layout.blocks,
            length=layout.length,
            gap=layout.gap,
            coupling=layout.coupling,
            spacing=layout.spacing,
            allowance=sample.largest * layout.allowance,
            ceiling=sample.largest * self._limit(selected, layout).ceiling,
        )

    def _limit(self, candidate: int, layout: BlockLayout) -> ClippedLimit:
        if candidate not in self._limits:
            self._limits[candidate] = certify(self._sample.losses[:, candidate], layout)
        return self._limits[candidate]

    def _paper_layout(self) -> Layout:
        sample, paper = self._sample, layout_of(self._sample)
        assert paper is not None
        return Layout(
            blocks=paper.blocks,
            length=paper.length,
            gap=paper.length,
            coupling=sample.part.delta - paper.level,
            spacing=None,
            allowance=0.0,
            ceiling=sample.largest,
        )


def sensitivity_of(
    sample: Sample, selected: int, empirical_risk: float, delta: float
) -> tuple[Sensitivity, ...]:
    """Each factor gets its own layout, and its own gap after a fit split."""
    rows = []
    for factor in FACTORS:
        other = sample.under(sample.dependence.stretched(factor), delta)
        bound = sample.largest if other is None else Certifier(other).bound(selected)
        rows.append(Sensitivity(factor=factor, bound=max(bound, empirical_risk)))
    return tuple(rows)


def approximate_of(sample: Sample, selected: int, seed: int) -> Approximate | None:
    """None for a model trained on the certified rows: resampling them hides its overfitting."""
    if sample.scored.trained_in_sample:
        return None
    found = bootstrap_bound(sample.losses, selected, sample.part.delta, stream(seed, "bootstrap"))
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
    sample: Sample, selected: int, check: BetaCheck, timeline: Timeline
) -> Diagnostics:
    losses = sample.losses[:, selected]
    count = min(MOST_WINDOWS, max(len(losses) // FEWEST_STEPS_PER_WINDOW, 1))
    starts = np.arange(count) * len(losses) // count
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
