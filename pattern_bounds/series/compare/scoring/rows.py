"""Each row's outcome, forecasts, scale and weight, and which rows each model has."""

import math
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from pattern_bounds.arrays import Bools, Floats, Ints
from pattern_bounds.series.data.losses import Loss
from pattern_bounds.series.data.metrics import ForecastMetric


@dataclass(frozen=True)
class ForecastRows:
    """Every array follows the timeline's rows, and is NaN where a value is missing.

    With no `loss`, the `values` are losses of at most `largest`, and the `truth` is 0 where any is
    known. The loss is taken after dividing by `scale`, and the `metric` too if it `is_scaled`.
    """

    names: tuple[str, ...]
    truth: Floats
    values: Floats
    loss: Loss | None
    largest: float = 1.0
    metric: ForecastMetric | None = None
    is_scaled: bool = False
    scale: Floats | None = None
    weights: Floats | None = None

    @cached_property
    def observed(self) -> Bools:
        return ~np.isnan(self.truth)

    @cached_property
    def absent(self) -> Bools:
        """[model, row]: where a forecast is missing."""
        absent = np.isnan(self.values)
        if self.loss is None:
            return absent & self.observed
        return np.asarray(absent.any(axis=1)) if self.loss.quantiles else absent

    @cached_property
    def counted(self) -> Bools:
        """The rows that have a scale and a weight."""
        rows = np.ones(len(self.truth), dtype=bool)
        for factor in (self.scale, self.weights):
            rows &= True if factor is None else factor > 0
        return rows

    def contested(self) -> Bools:
        """The rows that count, and that two models forecast, or the only one."""
        return np.asarray(self.counted & (self.absent.sum(axis=0) <= max(len(self.names) - 2, 0)))

    def pooled(self, model: int, rows: Ints) -> float | None:
        """The metric, or else the mean loss, over these rows at once. Each has a forecast."""
        at = slice(None) if len(rows) == len(self.truth) else rows
        truth, values = self.truth[at], self.values[model][..., at]
        if self.scale is not None and (self.metric is None or self.is_scaled):
            truth, values = truth / self.scale[at], values / self.scale[at]
        mean = partial(np.average, weights=None if self.weights is None else self.weights[at])
        metric = self.metric or ForecastMetric(
            "", formula=self.loss.of if self.loss else lambda _, own: own
        )
        value = float(metric.of(truth, values, mean))
        return value if math.isfinite(value) else None

    def skipped(self, made: Floats) -> list[int]:
        """For each model, the outcomes after its first forecast that another has and it lacks.

        `made` is when each row was forecast.
        """
        open_to_all = self.counted & self.observed & ~self.absent.all(axis=0)
        return [
            int(
                np.count_nonzero(gaps & open_to_all & (made >= made[~gaps].min(initial=made.max())))
            )
            if gaps.any()
            else 0
            for gaps in self.absent
        ]
