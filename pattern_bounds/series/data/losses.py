"""Outcomes and forecasts in; their losses out, and how far two forecasts' losses can differ.

docs/theory/compare.md proves the ranges.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import xlogy

from pattern_bounds.arrays import Floats
from pattern_bounds.series.input_options import LossName

LOSS_TITLES = {
    "absolute": "absolute error",
    "squared": "squared error",
    "pinball": "pinball loss",
    "interval": "interval score",
    "brier": "Brier score",
    "log": "log loss",
    "zero-one": "zero-one loss",
}
OF_PROBABILITIES = ("brier", "log")
OF_QUANTILES = ("pinball", "interval")


@dataclass(frozen=True)
class Loss:
    """A forecast is an array over rows; for a loss of quantiles, `forecast[quantile, row]`.

    `pinball` is the mean over its `quantiles`. `interval` is the mean score of central intervals,
    whose ends its `quantiles` are. `brier` and `log` score the probability that the outcome is 1.
    """

    name: LossName
    cap: float | None = None
    quantiles: tuple[float, ...] = ()

    def of(self, truth: Floats, forecast: Floats) -> Floats:
        """NaN where either is missing. A loss too large for a float is infinite, until capped."""
        with np.errstate(over="ignore", under="ignore", divide="ignore"):
            losses = self._uncapped(truth, forecast)
        return losses if self.cap is None else np.minimum(losses, self.cap, out=losses)

    def difference(self, truth: Floats, model: Floats, rival: Floats) -> Floats:
        """The rival's loss minus the model's, which rounding keeps however large the outcome is."""
        if self.name in ("log", "zero-one"):
            return self.of(truth, rival) - self.of(truth, model)
        with np.errstate(over="ignore", under="ignore"):
            exact = self._uncapped_difference(truth, model, rival)
        if self.cap is None:
            return exact
        own, other = self.of(truth, model), self.of(truth, rival)
        return np.where(np.maximum(own, other) < self.cap, exact, other - own)

    def lead_range(self, model: Floats, rival: Floats) -> tuple[Floats, Floats]:
        """Limits on the rival's loss minus the model's, whatever the outcome. They enclose 0."""
        if self.name in OF_PROBABILITIES:
            outcomes = (np.zeros_like(model), np.ones_like(model))
            if_no, if_yes = (self.of(truth, rival) - self.of(truth, model) for truth in outcomes)
            return np.minimum(if_no, if_yes), np.maximum(if_no, if_yes)
        if self.name in OF_QUANTILES:
            low, high = self._pinball_range(model - rival)
            if self.cap is None:
                return low, high
            return np.maximum(low, -self.cap), np.minimum(high, self.cap)
        high = model - rival
        np.abs(high, out=high)
        if self.name == "zero-one":
            np.sign(high, out=high)
        if self.name == "squared":
            assert self.cap is not None
            high *= 2 * self.cap**0.5
        if self.cap is not None:
            np.minimum(high, self.cap, out=high)
        return -high, high

    def _uncapped(self, truth: Floats, forecast: Floats) -> Floats:
        if self.name in OF_QUANTILES:
            total = np.zeros(len(truth))
            for (quantile, weight), values in zip(self._terms(), forecast, strict=True):
                errors = truth - values
                total += weight * np.maximum(quantile * errors, (quantile - 1) * errors)
            return total
        if self.name == "log":
            return np.asarray(0.0 - xlogy(truth, forecast) - xlogy(1 - truth, 1 - forecast))
        errors = np.abs(forecast - truth)
        if self.name == "zero-one":
            return np.sign(errors)
        return errors if self.name == "absolute" else errors**2

    def _uncapped_difference(self, truth: Floats, model: Floats, rival: Floats) -> Floats:
        if self.name == "absolute":
            return _absolute_difference(truth, model, rival)
        gaps = model - rival
        if self.name in OF_QUANTILES:
            total = np.zeros(len(truth))
            for (quantile, weight), own, other, gap in zip(
                self._terms(), model, rival, gaps, strict=True
            ):
                # A pinball loss is |e|/2 + (q − ½)e.
                total += weight * (
                    _absolute_difference(truth, own, other) / 2 + (quantile - 0.5) * gap
                )
            return total
        return gaps * ((truth - model) + (truth - rival))

    def _pinball_range(self, gaps: Floats) -> tuple[Floats, Floats]:
        """Each term is monotone in the outcome, so it lies between its limits at ±∞."""
        low, high = np.zeros((2, gaps.shape[1]))
        for (quantile, weight), gap in zip(self._terms(), gaps, strict=True):
            above, below = weight * quantile * gap, weight * (quantile - 1) * gap
            low += np.minimum(above, below)
            high += np.maximum(above, below)
        return low, high

    def _terms(self) -> list[tuple[float, float]]:
        """Each quantile with the weight of its pinball loss."""
        count = len(self.quantiles)
        if self.name == "pinball":
            return [(quantile, 1 / count) for quantile in self.quantiles]
        # An interval's score is 2/α times the pinball losses at α/2 and 1 − α/2.
        return [(q, 2 / (min(q, 1 - q) * count)) for q in self.quantiles]


def _absolute_difference(truth: Floats, model: Floats, rival: Floats) -> Floats:
    """It is constant for outcomes beyond both forecasts, so the nearer one stands for them."""
    near = np.maximum(truth, np.minimum(model, rival))
    np.minimum(near, np.maximum(model, rival), out=near)
    other = np.abs(near - rival)
    near -= model
    other -= np.abs(near, out=near)
    return other


def interval_ends(level: float) -> tuple[float, float]:
    """The quantiles at the ends of a central interval, whose level is in percent."""
    return round((100 - level) / 200, 12), round((100 + level) / 200, 12)
