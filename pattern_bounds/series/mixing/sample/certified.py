"""Scored rows in; the capped losses to certify out, with the β and δ that they are bounded at."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pattern_bounds.arrays import Bools, Floats, Ints
from pattern_bounds.errors import InputError
from pattern_bounds.series.data.losses import OF_PROBABILITIES, OF_QUANTILES, Loss
from pattern_bounds.series.data.steps import (
    StepLosses,
    complete_rows,
    row_weights,
    step_losses,
    step_means,
)
from pattern_bounds.series.data.table import ForecastTable
from pattern_bounds.series.data.times.timeline import Timeline
from pattern_bounds.series.input_options import LARGEST_SCALE, SMALLEST_SCALE
from pattern_bounds.series.mixing.dependence.beta import (
    Certifiable,
    Dependence,
    estimated_dependence,
)
from pattern_bounds.series.mixing.dependence.models import Beta
from pattern_bounds.series.mixing.sample.best_constant import best_constant_risk
from pattern_bounds.series.mixing.sample.naive import last_values
from pattern_bounds.series.mixing.sample.scored import Scored

NAIVE_COVERAGE = 0.9


@dataclass(frozen=True)
class CertifiedSeries:
    """`scored` and `steps` still hold the gap after a fit split. `step` counts from its start."""

    scored: Scored
    steps: StepLosses
    step: Ints
    dependence: Dependence
    part: Certifiable

    @property
    def losses(self) -> Floats:
        """[certified step, candidate] in [0, 1], NaN where a step has no complete row."""
        return self.steps.scaled[self.part.gap :]

    @property
    def largest(self) -> float:
        return self.steps.largest

    @cached_property
    def rows(self) -> Bools:
        """The scored rows that are complete and certified."""
        return self.steps.complete & (self.step >= self.part.gap)

    @cached_property
    def incomplete_rows(self) -> int:
        return int((~self.steps.complete & (self.step >= self.part.gap)).sum())

    @property
    def shares_steps(self) -> bool:
        """Whether some step holds several rows."""
        return len(self.step) > len(self.steps.scaled)

    def per_step(self, values: Floats) -> Floats:
        """A value of each scored row, averaged like the losses."""
        return step_means(values[:, None], self.steps.complete, self.step)[self.part.gap :, 0]

    def under(self, dependence: Dependence, delta: float) -> "CertifiedSeries | None":
        """The same losses under another β. None if the gap after the fit split takes them all."""
        part: Certifiable | None = Certifiable(0, delta)
        if self.scored.fit_steps:
            part = dependence.after_fit(len(self.steps.scaled), delta)
        return None if part is None else replace(self, dependence=dependence, part=part)

    def baseline_risk(self) -> float | None:
        if (
            self.scored.truth is None
            or self.scored.loss is None
            or self.scored.loss in OF_QUANTILES
        ):
            return None
        truth, step = _kept(self.rows, self.scored.truth, self.step)
        return best_constant_risk(truth, row_weights(step), self.scored.loss, self.largest)

    def naive_risk(self, timeline: Timeline) -> float | None:
        """That of the last-value forecast, if the file holds one for nearly every row."""
        truth, loss = self.scored.truth, self.scored.loss
        if truth is None or loss is None or loss in (*OF_PROBABILITIES, *OF_QUANTILES):
            return None
        losses = Loss(loss, self.largest).of(truth, last_values(truth, timeline))
        rows = self.rows & ~np.isnan(losses)
        if rows.sum() < NAIVE_COVERAGE * self.rows.sum():
            return None
        losses, step = _kept(rows, losses, self.step)
        return float(row_weights(step) @ losses)

    def capped_share(self, candidate: int) -> float:
        capped = self.steps.capped
        return 0.0 if capped is None else float(capped[:, candidate][self.rows].mean())


def certified_sample(
    table: ForecastTable,
    timeline: Timeline,
    scored: Scored,
    declared: Beta | None,
    lags: int | None,
    delta: float,
) -> CertifiedSeries:
    first = timeline.first_row_of(scored.start)
    complete = complete_rows(scored.losses)
    _refuse_no_rows(table, complete)
    largest = scored.cap or _largest_seen(table, timeline.rows[first:], scored, complete)
    step = timeline.step[first:] - scored.start
    steps = step_losses(scored.losses, complete, step, largest)

    dependence = Dependence(declared)
    if declared is None:
        dependence = estimated_dependence(steps.scaled, lags)
    whole = CertifiedSeries(scored, steps, step, dependence, Certifiable(0, delta))
    sample = whole.under(dependence, delta)
    if sample is None and declared is None:
        # An estimate that does not fall within the series has not shown the decay.
        sample = whole.under(replace(dependence, beta=None), delta)
    if sample is None:
        raise InputError(
            f"{table.name} has {len(steps.scaled):,} steps after the fit split, and under this β "
            "the gap that must follow the split takes them all. Give more data, a smaller "
            "--fit-share, or --fit-share 0 with fixed kernel settings."
        )
    _refuse_no_rows(table, sample.rows)
    if scored.trained_in_sample and len(sample.losses) < 2:
        raise InputError(
            f"{table.name} has one time step to certify, and a bound with --fit-share 0 needs two. "
            "Give more data, or check --time."
        )
    return sample


def _kept(rows: Bools, values: Floats, step: Ints) -> tuple[Floats, Ints]:
    return (values, step) if rows.all() else (values[rows], step[rows])


def _refuse_no_rows(table: ForecastTable, complete: Bools) -> None:
    if not complete.any():
        raise InputError(
            f"{table.name} has no complete row to certify: each has a missing value in a column "
            "in use. Fill them in, or leave out the columns that are mostly empty."
        )


def _largest_seen(table: ForecastTable, rows: Ints, scored: Scored, complete: Bools) -> float:
    worst = np.where(complete, scored.losses.max(axis=1), 0.0)
    if worst.max() > LARGEST_SCALE:
        raise InputError(
            f"{table.place(int(rows[worst.argmax()]))}: the {scored.loss} loss is above "
            f"{LARGEST_SCALE:g}. Correct the row, or cap the loss with --max-loss."
        )
    # When every loss is 0 the data gives no scale, and any would do.
    return max(float(worst.max()), SMALLEST_SCALE) if worst.any() else 1.0
