"""Each model's loss on each unit, and the units of any two models' difference."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pattern_bounds.arrays import Bools, Floats, Ints
from pattern_bounds.series.compare.bounds.units import Units, spans
from pattern_bounds.series.compare.scoring.grouping import Grouping
from pattern_bounds.series.data.losses import OF_PROBABILITIES, Loss
from pattern_bounds.series.input_options import SMALLEST_SCALE
from pattern_bounds.threads import FOR_TABLES, in_threads


@dataclass(frozen=True)
class Scores:
    """`losses` and `sizes` are by model and unit. A row with no outcome adds 0 to every loss.

    `observed` is the share of the units' rows that have an outcome. With no `loss`, the losses were
    given, and `sizes` holds their range. If the loss has a cap, `uncapped` are the means without.
    """

    grouping: Grouping
    losses: Sequence[Floats]
    sizes: Sequence[Floats]
    observed: float
    loss: Loss | None = None
    forecasts: Sequence[Floats] = ()
    uncapped: Sequence[float] = ()

    @cached_property
    def mean_losses(self) -> list[float]:
        """Over the rows that have an outcome."""
        return [float(losses.mean()) / self.observed for losses in self.losses]

    def difference(self, model: int, rival: int) -> "Difference":
        values = self.losses[rival] - self.losses[model]
        return Difference(self, model, rival, values, self.grouping.counts)

    def lead(self, model: int, rival: int) -> Units:
        return self.difference(model, rival).whole()


@dataclass(frozen=True)
class Difference:
    """The rival's loss minus the model's, on each unit."""

    scores: Scores
    model: int
    rival: int
    values: Floats
    counts: Ints

    def whole(self) -> Units:
        return next(self.pieces(len(self.values)))

    def pieces(self, length: int) -> Iterator[Units]:
        scores, pair = self.scores, (self.model, self.rival)
        for at, counts in spans(self.counts, length):
            size = np.maximum(scores.sizes[self.model][at], scores.sizes[self.rival][at])
            if scores.loss is None:
                low, high = -size, size
            else:
                rows = scores.grouping.rows_of(at)
                ends = scores.loss.lead_range(*(scores.forecasts[k][..., rows] for k in pair))
                low, high = (scores.grouping.means(end, at) for end in ends)
            # Only rounding can put a value outside.
            values = np.maximum(self.values[at], low)
            yield Units(np.minimum(values, high, out=values), low, high, size, counts)


def score_forecasts(
    grouping: Grouping, loss: Loss, truth: Floats, values: Floats, scale: Floats | None
) -> Scores:
    """`scale` divides each of the timeline's rows."""

    def arranged(column: Floats) -> Floats:
        return grouping.arranged(column if scale is None else column / scale)

    truth = arranged(truth)
    missing = np.isnan(truth)

    def scored(column: Floats) -> tuple[Floats, Floats, Floats]:
        forecast = arranged(column)
        losses = _unit_losses(grouping, loss.of(truth, forecast), missing)
        return forecast, losses, _size(grouping, loss, forecast)

    forecasts, losses, sizes = zip(*in_threads(scored, values, FOR_TABLES), strict=True)
    uncapped = []
    if loss.cap is not None:
        whole = (replace(loss, cap=None).of(truth, forecast) for forecast in forecasts)
        with np.errstate(over="ignore"):
            uncapped = [float(_unit_losses(grouping, one, missing).mean()) for one in whole]
    return Scores(grouping, losses, sizes, _observed(grouping, missing), loss, forecasts, uncapped)


def score_losses(grouping: Grouping, given: Sequence[Floats], largest: float) -> Scores:
    """A row's losses are all there or all missing."""
    missing = np.isnan(grouping.arranged(given[0]))
    losses = [_unit_losses(grouping, grouping.arranged(column), missing) for column in given]
    sizes = [np.full(len(grouping.starts), largest)] * len(given)
    return Scores(grouping, losses, sizes, _observed(grouping, missing))


def _unit_losses(grouping: Grouping, losses: Floats, missing: Bools) -> Floats:
    return grouping.means(np.where(missing, 0, losses) if missing.any() else losses)


def _observed(grouping: Grouping, missing: Bools) -> float:
    return float(grouping.means(1.0 - missing).mean())


def _size(grouping: Grouping, loss: Loss, forecast: Floats) -> Floats:
    """How large a forecast is, in the units of the loss."""
    if loss.name in (*OF_PROBABILITIES, "zero-one"):
        return np.broadcast_to(1.0, len(grouping.starts))
    size = grouping.means(np.abs(forecast).mean(axis=0) if loss.quantiles else np.abs(forecast))
    if loss.name == "squared":
        assert loss.cap is not None
        size *= 2 * loss.cap**0.5
    return np.clip(size, SMALLEST_SCALE, loss.cap, out=size)
