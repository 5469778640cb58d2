"""Outcomes and forecasts in; the forecast accuracy metrics of --metric out.

A metric is a mean of one term for each row, over a mean of the rows' sizes. To add one, give it a
name in `MetricName` and an entry in `METRICS`.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from pattern_bounds.arrays import Bools, Floats
from pattern_bounds.series.data.losses import Loss

MetricName = Literal["mae", "rmse", "wape", "mape", "smape", "mase", "wis", "qlike"]
# Takes one value for each row to a mean: over all rows, or one for each origin.
Mean = Callable[[Floats], Floats]


@dataclass(frozen=True)
class ForecastMetric:
    """A row's term is its `formula`, or else its `loss` times a `factor` of its outcome.

    Rows whose outcome is not `defined` are left out. A `relative` metric has no units.
    """

    title: str
    loss: Loss = Loss("absolute")  # noqa: RUF009 (frozen)
    factor: Callable[[Floats], Floats | float] | None = None
    formula: Callable[[Floats, Floats], Floats] | None = None
    defined: Callable[[Floats], Bools] = np.isfinite
    size: Callable[[Floats], Floats] | None = None
    root: bool = False
    relative: bool = False

    def at(self, quantiles: tuple[float, ...]) -> Self:
        return replace(self, loss=replace(self.loss, quantiles=quantiles))

    def of(self, truth: Floats, forecast: Floats, mean: Mean) -> Floats:
        """NaN where it is undefined."""
        with np.errstate(all="ignore"):
            score = self._mean(truth, (self.formula or self.loss.of)(truth, forecast), mean)
        return np.sqrt(score) if self.root else score

    def difference(self, truth: Floats, model: Floats, rival: Floats, mean: Mean) -> Floats:
        """The rival's score minus the model's, from their differences row by row."""
        with np.errstate(all="ignore"):
            terms: Floats
            if self.formula:
                terms = self.formula(truth, rival) - self.formula(truth, model)
            else:
                terms = self.loss.difference(truth, model, rival)
            difference = self._mean(truth, terms, mean)
            if self.root:
                return difference / (self.of(truth, model, mean) + self.of(truth, rival, mean))
        return difference

    def _mean(self, truth: Floats, terms: Floats, mean: Mean) -> Floats:
        defined = self.defined(truth)
        terms = terms * self.factor(truth) if self.factor else terms
        if self.size is None and defined.all():
            return mean(terms)
        terms = np.where(defined, terms, 0.0)
        sizes = mean(np.where(defined, self.size(truth) if self.size else 1.0, 0.0))
        return mean(terms) / np.where(sizes > 0, sizes, np.nan)


def _smape(truth: Floats, forecast: Floats) -> Floats:
    sizes = np.abs(truth) + np.abs(forecast)
    return np.where(sizes > 0, np.abs(truth - forecast) / sizes, 0.0)


def _qlike(truth: Floats, forecast: Floats) -> Floats:
    """For forecasts of a variance, in the form that is 0 for a perfect one."""
    return truth / forecast - np.log(truth / forecast) - 1


METRICS: dict[MetricName, ForecastMetric] = {
    "mae": ForecastMetric("MAE"),
    "rmse": ForecastMetric("RMSE", Loss("squared"), root=True),
    "wape": ForecastMetric("WAPE", size=np.abs, relative=True),
    "mape": ForecastMetric(
        "MAPE", factor=lambda y: 1 / np.abs(y), defined=lambda y: np.abs(y) > 0, relative=True
    ),
    "smape": ForecastMetric("sMAPE", formula=_smape, relative=True),
    # Its outcomes and forecasts come already divided by each series' naive error.
    "mase": ForecastMetric("MASE"),
    "wis": ForecastMetric("WIS", Loss("pinball"), factor=lambda _: 2.0),
    "qlike": ForecastMetric("QLIKE", formula=_qlike, defined=lambda y: y > 0, relative=True),
}
