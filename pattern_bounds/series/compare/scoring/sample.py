"""A backtest's rows in; the scores of a model or a pair out, on the rows that it has."""

from collections import OrderedDict
from threading import Lock

import numpy as np

from pattern_bounds.arrays import Ints
from pattern_bounds.series.compare.scoring.origins import Origins
from pattern_bounds.series.compare.scoring.rows import ForecastRows
from pattern_bounds.series.compare.scoring.scores import Scores

REMEMBERED = 8


class ScoredRows:
    """`series` are the timeline's, if they were declared independent.

    `members` are all the rows that count, also those that wait for outcomes or for a rival.
    """

    def __init__(
        self, data: ForecastRows, origins: Origins, series: Ints | None, members: Ints
    ) -> None:
        self.data, self.origins, self.series, self.members = data, origins, series, members
        is_all = len(origins.rows) == len(data.truth)
        self._absent = data.absent if is_all else data.absent.take(origins.rows, axis=1)
        self.common_rows = int(np.count_nonzero(~self._absent.any(axis=0)))
        # Models with the same gaps share their scores. Those with none are not listed.
        kinds: dict[bytes, int] = {}
        self._kind = {
            model: kinds.setdefault(np.packbits(gaps).tobytes(), model)
            for model, gaps in enumerate(self._absent)
            if gaps.any()
        }
        self._scores: OrderedDict[frozenset[int], Scores | None] = OrderedDict()
        self._lock = Lock()

    def within(self, members: Ints) -> "ScoredRows | None":
        """A group of rows, with streams of its own. None if no pair is judged on any of them."""
        rows = self.origins.rows
        places = np.searchsorted(rows, members).clip(max=len(rows) - 1)
        kept = places[rows[places] == members]
        if not len(kept):
            return None
        return ScoredRows(
            self.data, self.origins.among(kept).with_own_overlap(), self.series, members
        )

    def own_rows(self, model: int) -> Ints:
        """Those of the members that have an outcome and this model's forecast."""
        data, rows = self.data, self.members
        if len(rows) == len(data.truth):
            return np.flatnonzero(data.observed & ~data.absent[model])
        return np.asarray(rows[data.observed[rows] & ~data.absent[model, rows]])

    def of(self, *models: int) -> Scores | None:
        """None if these models share no row that has an outcome."""
        key = frozenset(self._kind[model] for model in models if model in self._kind)
        with self._lock:
            if key not in self._scores:
                self._scores[key] = self._scored(list(key))
            self._scores.move_to_end(key)
            if len(self._scores) > REMEMBERED:
                self._scores.popitem(last=False)
            return self._scores[key]

    def _scored(self, models: list[int]) -> Scores | None:
        kept = np.flatnonzero(~self._absent[models].any(axis=0))
        if not self.data.observed[self.origins.rows[kept]].any():
            return None
        return Scores(self.data, self.origins.among(kept), self.series)
