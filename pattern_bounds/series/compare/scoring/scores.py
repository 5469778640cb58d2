"""Some origins' rows in; each model's score, and any two models' differences, out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.series.compare.bounds.limits import Limits
from pattern_bounds.series.compare.bounds.units import Units, spans
from pattern_bounds.series.compare.bounds.wealth import PIECE
from pattern_bounds.series.compare.scoring.grouping import group_rows
from pattern_bounds.series.compare.scoring.origins import Origins
from pattern_bounds.series.compare.scoring.rows import ForecastRows
from pattern_bounds.series.data.losses import OF_PROBABILITIES
from pattern_bounds.series.input_options import SMALLEST_SCALE
from pattern_bounds.threads import slices

# Scores that differ by a smaller share of the forecasts' size are tied but for rounding.
TIE = 1e-12


class Scores:
    """With the timeline's `series`, a unit is one series at one origin, and else a whole origin.

    A row with no outcome adds 0 to every loss. Ask only about models that have all these rows.
    """

    def __init__(self, data: ForecastRows, origins: Origins, series: Ints | None) -> None:
        self.data, self.origins, self._series = data, origins, series
        self.grouping = group_rows(origins, series, data.weights)
        self.missing = np.isnan(self.grouping.arranged(data.truth))
        self._has_missing = bool(self.missing.any())
        self._seen = self.grouping.means(1.0 - self.missing)
        # The share of the units' rows that have an outcome.
        self.observed = float(self._seen.mean())
        self._columns: dict[tuple[str, int | None, bool], Floats] = {}
        self._metrics: dict[int, float | None] = {}

    def limits(self, delta: float, members: int) -> Limits:
        origins = self.origins
        return Limits(delta, members, origins.overlap, self.grouping.origin, origins.count)

    @cached_property
    def _whole(self) -> "Scores":
        return Scores(self.data, self.origins, None)

    @property
    def by_origin(self) -> "Scores":
        return self if self._series is None else self._whole

    def column(self, model: int | None, scaled: bool = True) -> Floats:
        """A model's forecasts, or with None the outcomes, in the order of the units."""
        data, key = self.data, ("values", model, scaled and self.data.scale is not None)
        if key not in self._columns:
            values = self.grouping.arranged(data.truth if model is None else data.values[model])
            if scaled and data.scale is not None:
                values = values / self.grouping.arranged(data.scale)
            self._columns[key] = values
        return self._columns[key]

    def row_losses(self, model: int, capped: bool = True) -> Floats:
        loss, losses = self.data.loss, self.column(model)
        if loss is not None:
            losses = (loss if capped else replace(loss, cap=None)).of(self.column(None), losses)
        return np.where(self.missing, 0, losses) if self._has_missing else losses

    def mean_loss(self, model: int, capped: bool = True) -> float:
        """The mean over units, of the rows that have an outcome."""
        if (key := ("loss", model, capped)) not in self._columns:
            with np.errstate(over="ignore"):
                self._columns[key] = self.grouping.means(self.row_losses(model, capped)).mean(
                    keepdims=True
                )
        return float(self._columns[key][0]) / self.observed

    def ranking_score(self, model: int) -> float | None:
        """The metric over these rows at once if there is one, and else the mean loss."""
        if self.data.metric is None:
            return self.mean_loss(model)
        if model not in self._metrics:
            self._metrics[model] = self.data.pooled(model, self.origins.rows)
        return self._metrics[model]

    def size(self, model: int, scaled: bool = True) -> Floats:
        """How large a model's forecasts are on each unit, in the units of the loss."""
        loss, units = self.data.loss, len(self.grouping.starts)
        if loss is None or loss.name in (*OF_PROBABILITIES, "zero-one"):
            return np.broadcast_to(self.data.largest, units)
        if (key := ("size", model, scaled)) not in self._columns:
            sizes = np.abs(self.column(model, scaled))
            size = self.grouping.means(sizes.mean(axis=0) if loss.quantiles else sizes)
            if loss.name == "squared":
                assert loss.cap is not None
                size *= 2 * loss.cap**0.5
            self._columns[key] = np.clip(size, SMALLEST_SCALE, loss.cap, out=size)
        return self._columns[key]

    def difference(self, model: int, rival: int, worst_case: bool = False) -> "Difference":
        """A missing outcome is a tie, or in the `worst_case` as bad for the model as it can be."""
        loss, truth, own, other = self.data.loss, *map(self.column, (None, model, rival))
        values = np.empty(len(truth))
        for at in slices(len(truth), PIECE):
            pair = own[..., at], other[..., at]
            values[at] = loss.difference(truth[at], *pair) if loss else pair[1] - pair[0]
        if self._has_missing:
            least = loss.lead_range(own, other)[0] if loss and worst_case else -self.data.largest
            values = np.where(self.missing, least if worst_case else 0, values)
        return Difference(self, model, rival, self.grouping.means(values), self.grouping.counts)

    def margins(self, difference: "Difference") -> Floats:
        """The rival's score minus the model's at each whole origin, in time order. A tie is 0."""
        whole, data, pair = self.by_origin, self.data, (difference.model, difference.rival)
        if data.metric is None:
            margins = (difference if whole is self else whole.difference(*pair)).values
            if self._has_missing:
                margins = margins / np.where(whole._seen > 0, whole._seen, 1)
        else:
            truth, own, other = (whole.column(k, data.is_scaled) for k in (None, *pair))
            margins = data.metric.difference(truth, own, other, whole.grouping.means)
        if data.metric and data.metric.relative:
            first = second = np.broadcast_to(1.0, len(margins))
        else:
            first, second = (whole.size(k, data.metric is None or data.is_scaled) for k in pair)
        decided = np.empty(len(margins), dtype=bool)
        for at in slices(len(margins), PIECE):
            decided[at] = np.abs(margins[at]) > TIE * np.maximum(first[at], second[at])
        return whole.grouping.in_time_order(
            margins if decided.all() else np.where(decided, margins, 0)
        )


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
        loss, grouping = scores.data.loss, scores.grouping
        for at, counts in spans(self.counts, length):
            size = np.maximum(scores.size(self.model)[at], scores.size(self.rival)[at])
            rows = grouping.rows_of(at)
            if loss is None:
                high = size * grouping.means(np.ones(rows.stop - rows.start), at)
                low = -high
            else:
                ends = loss.lead_range(*(scores.column(k)[..., rows] for k in pair))
                low, high = (grouping.means(end, at) for end in ends)
            # Only rounding can put a value outside.
            values = np.maximum(self.values[at], low)
            yield Units(np.minimum(values, high, out=values), low, high, size, counts)
