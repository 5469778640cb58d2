"""A certified series in; each published bound out, or the reason that it does not apply."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.randomness import stream
from pattern_bounds.selection.theorem import Theorem
from pattern_bounds.series.data.steps import mean_of_complete
from pattern_bounds.series.mixing.bounds import mixing_theorems as paper
from pattern_bounds.series.mixing.bounds.mixing_theorems import (
    FINITE_CLASS_IDS,
    MARGIN_IDS,
    REGRESSION_ID,
)
from pattern_bounds.series.mixing.dependence.beta import algebraic_envelope
from pattern_bounds.series.mixing.dependence.published_layout import (
    PublishedLayout,
    published_layout,
)
from pattern_bounds.series.mixing.kernel.margin import hinge, ramp
from pattern_bounds.series.mixing.sample.certified import CertifiedSeries
from pattern_bounds.series.mixing.sample.scored import Ball
from pattern_bounds.stats.rademacher import rademacher_average


def published_theorems(sample: CertifiedSeries, selected: int, seed: int) -> list[Theorem]:
    layout = layout_of(sample)
    if layout is None:
        return _inapplicable((*FINITE_CLASS_IDS, *MARGIN_IDS, REGRESSION_ID), "It needs two steps.")
    theorems = [
        *_finite_class(sample, selected, layout, seed),
        *_margin_rows(sample, layout),
        _regression_row(sample, layout),
    ]
    if not sample.incomplete_rows:
        return theorems
    note = "Not guaranteed: some rows are incomplete."
    return [
        replace(row, proven=False, note=f"{row.note} {note}") if row.terms else row
        for row in theorems
    ]


def layout_of(sample: CertifiedSeries) -> PublishedLayout | None:
    steps, candidates = sample.losses.shape
    return published_layout(steps, sample.part.delta, candidates, sample.dependence.beta)


def ball_bound(sample: CertifiedSeries) -> float:
    value = ball_theorem(sample).value
    return sample.largest if value is None else min(value, sample.largest)


def ball_theorem(sample: CertifiedSeries) -> Theorem:
    """The headline of a model trained on the certified rows: its bound over the whole ball."""
    layout, ball = layout_of(sample), sample.scored.ball
    assert ball is not None and layout is not None
    if ball.margins is None:
        return _regression_row(sample, layout)
    return _subsample_row(sample, ball, ball.margins, layout)


def _finite_class(
    sample: CertifiedSeries, selected: int, layout: PublishedLayout, seed: int
) -> list[Theorem]:
    if sample.scored.trained_in_sample:
        return _inapplicable(FINITE_CLASS_IDS, "The model was trained on the certified rows.")
    (steps, candidates), largest, delta = sample.losses.shape, sample.largest, sample.part.delta
    first = published_layout(steps, delta, candidates, sample.dependence.beta, theorem=1)
    assert first is not None
    losses = largest * sample.losses[:, selected]
    subsample = layout.subsample(sample.losses)
    if sample.incomplete_rows:
        subsample = np.nan_to_num(subsample)
    average = rademacher_average(subsample, stream(seed, "signs"))
    complexity = 2 * largest * average.value
    return [
        paper.theorem_1(_mean(losses, first), candidates, first, largest),
        paper.theorem_2(_mean(losses, layout), complexity, layout, delta, largest, average.draws),
    ]


def _margin_rows(sample: CertifiedSeries, layout: PublishedLayout) -> list[Theorem]:
    ball = sample.scored.ball
    if ball is None or ball.margins is None:
        return _inapplicable(MARGIN_IDS, "It is for kernel classifiers.")
    empirical = _mean(sample.per_step(hinge(ball.margins, ball.limit)), layout)
    trace = float(np.nansum(sample.per_step(ball.diagonal)[: layout.rows]))
    rows = [
        paper.theorem_3(empirical, trace, ball.limit, layout),
        _subsample_row(sample, ball, ball.margins, layout),
        _corollary_row(sample, ball, empirical, layout),
    ]
    return [_with_setting(row, f"ρ = {ball.limit:.6g}.") for row in rows]


def _subsample_row(
    sample: CertifiedSeries, ball: Ball, margins: Floats, layout: PublishedLayout
) -> Theorem:
    ramps = sample.per_step(ramp(margins, ball.limit))
    trace = _subsample_trace(sample, ball, layout)
    row = paper.theorem_3_subsample(_mean(ramps, layout), trace, ball.limit, layout)
    return _paying_for_missing(row, sample, layout)


def _corollary_row(
    sample: CertifiedSeries, ball: Ball, empirical: float, layout: PublishedLayout
) -> Theorem:
    beta = algebraic_envelope(sample.dependence.declared)
    if beta is None:
        return Theorem("corollary-2", note="It needs algebraic mixing: --beta0 and --r.")
    if ball.radius is None:
        return Theorem("corollary-2", note="It needs a bounded kernel: --kernel rbf.")
    return paper.corollary_2(
        empirical, ball.radius, ball.limit, layout, sample.part.delta, beta.beta0, beta.r
    )


def _regression_row(sample: CertifiedSeries, layout: PublishedLayout) -> Theorem:
    ball = sample.scored.ball
    if ball is None or ball.margins is not None:
        return Theorem(REGRESSION_ID, note="It is for kernel regression.")
    if sample.scored.loss != "absolute":
        return Theorem(REGRESSION_ID, note="It is for the absolute loss.")
    empirical = sample.largest * _mean(sample.losses[:, 0], layout)
    trace = _subsample_trace(sample, ball, layout)
    row = paper.regression(empirical, trace, ball.limit, layout, sample.largest)
    return _with_setting(_paying_for_missing(row, sample, layout), f"Λ = {ball.limit:.6g}.")


def _paying_for_missing(row: Theorem, sample: CertifiedSeries, layout: PublishedLayout) -> Theorem:
    """A headline must hold with incomplete steps too, so it counts them at the largest loss."""
    share = float(np.isnan(sample.losses[: layout.rows, 0]).mean())
    if not (share and row.terms and sample.scored.trained_in_sample):
        return row
    missing = share * (sample.largest - row.terms["empirical"])
    return replace(row, terms={**row.terms, "missing": missing})


def _subsample_trace(sample: CertifiedSeries, ball: Ball, layout: PublishedLayout) -> float:
    return float(np.nansum(layout.subsample(sample.per_step(ball.diagonal))))


def _mean(values: Floats, layout: PublishedLayout) -> float:
    return float(mean_of_complete(values[: layout.rows, None])[0])


def _with_setting(row: Theorem, setting: str) -> Theorem:
    return replace(row, note=f"{setting} {row.note}".strip()) if row.terms else row


def _inapplicable(ids: Iterable[str], reason: str) -> list[Theorem]:
    return [Theorem(name, note=reason) for name in ids]
