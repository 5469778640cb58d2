"""A grouping in; its groups out, the most doubtful first, each with its nearest outsiders."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Ints
from pattern_bounds.patterns.discover.linker import Grouping
from pattern_bounds.patterns.discover.result import DOUBTFUL


@dataclass(frozen=True)
class FoundGroup:
    """`number` is as in the output. `rows` start with the surest, and `confidence` is the least."""

    number: int
    rows: list[int]
    confidence: float

    @property
    def is_doubtful(self) -> bool:
        return self.confidence < DOUBTFUL

    def some(self, most: int) -> list[int]:
        """The surest row, as a yardstick, and the least sure of the others."""
        return self.rows[:1] + self.rows[:0:-1][: most - 1]


class GroupIndex:
    def __init__(self, grouping: Grouping) -> None:
        self.grouping = grouping
        self.clusters, confidence = grouping.matching.clusters, grouping.rows.confidence
        self._rows = np.lexsort((-confidence, self.clusters))
        sizes = np.bincount(self.clusters)
        self._ends = np.r_[0, np.cumsum(sizes)]
        self._least = confidence[self._rows[self._ends[1:] - 1]]
        self.count, self.doubtful = len(sizes), int((self._least < DOUBTFUL).sum())
        self.alone = int((sizes == 1).sum())
        # A record that is surely alone leaves nothing to look at.
        is_dull = (sizes == 1) & (self._least >= DOUBTFUL)
        self._order = np.lexsort((-sizes, self._least, is_dull))

    def of(self, row: int) -> FoundGroup:
        return self.group(int(self.clusters[row]))

    def group(self, cluster: int) -> FoundGroup:
        rows = self._rows[self._ends[cluster] : self._ends[cluster + 1]]
        number = int(self.grouping.rows.patterns[rows[0]])
        return FoundGroup(number, rows.tolist(), float(self._least[cluster]))

    def doubtful_first(self, holding: Ints | None = None) -> Ints:
        """The clusters: all of them, or those that hold one of these rows."""
        order = self._order
        return order if holding is None else order[np.isin(order, self.clusters[holding])]

    def nearest_outsiders(self, row: int, most: int) -> list[int]:
        """Of each group that comes near this row's, the row that comes nearest. Best first."""
        clusters, outsiders = self._crossing
        best = outsiders[clusters == self.clusters[row]]
        return best[~pd.Index(self.clusters[best]).duplicated()][:most].tolist()

    @cached_property
    def _crossing(self) -> tuple[Ints, Ints]:
        """The pairs between groups, each way round and the best first: a cluster and a row."""
        found = [(np.zeros(0, dtype=np.intp), np.zeros(0, dtype=np.intp), np.zeros(0))]
        for left, right, scores in self.grouping.matching.pairs():
            apart = self.clusters[left] != self.clusters[right]
            for own, other in ((left, right), (right, left)):
                found.append((self.clusters[own[apart]], other[apart], scores[apart]))
        clusters, rows, scores = map(np.concatenate, zip(*found, strict=True))
        order = np.argsort(-scores, kind="stable")
        return clusters[order], rows[order]
