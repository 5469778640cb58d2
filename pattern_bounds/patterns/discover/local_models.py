"""A distance or a model of version 1, and a table, in; their clusters and scored pairs out."""

from collections.abc import Iterator

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.data.patterns import Runs
from pattern_bounds.patterns.matching.local.cluster.merging import Judge
from pattern_bounds.patterns.matching.local.cluster.partition import confidences, partition
from pattern_bounds.patterns.matching.local.cluster.records import read_records
from pattern_bounds.patterns.matching.local.cluster.scored import CandidatePairs
from pattern_bounds.patterns.matching.local.cluster.threshold import Tuning, threshold_for
from pattern_bounds.patterns.matching.local.features.saved import PairModel
from pattern_bounds.patterns.model.evidence import HeldOut
from pattern_bounds.reading.table import Table
from pattern_bounds.threads import slices

# In log-odds: pairs this far below the threshold are of no use at any other.
LOWEST_ODDS = -8.0
# Of identical rows, only so many are paired with others, or their pairs would grow as a square.
MOST_COPIES = 8
PAIRS_AT_ONCE = 2**15


class LocalMatching:
    """What `discover` needs of a Matching. A distance is negated in scores, not in thresholds."""

    def __init__(
        self, score: PairModel, tuning: Tuning, table: Table, collections: Ints, cut: float | None
    ) -> None:
        self._records = read_records(score, table, np.arange(table.rows), collections)
        self._pairs = pairs = CandidatePairs(self._records)
        self.sign = sign = -1 if score.kind == "distance" else 1
        own = sign * threshold_for(tuning, pairs.scores, pairs.count, collections)
        # Rounded as it is printed, so that it repeats the run.
        self.own_threshold = float(f"{own if sign > 0 else max(0.0, own):.4g}")
        self.threshold = self.own_threshold if cut is None else cut
        self._judge = Judge(sign * self.threshold, tuning.slope)
        self.clusters = partition(pairs, self._judge)
        self.confidence = confidences(pairs, self._judge, self.clusters)
        self.pairs_scored, self.warnings = len(pairs), self._records.warnings
        self.contradictory = np.zeros(0, dtype=np.intp)
        self.left_out: dict[str, str] = {}
        self.held_out = HeldOut(
            records=tuning.records,
            threshold=sign * tuning.threshold,
            bcubed_f1=tuning.bcubed_f1,
            true_pairs_found=tuning.true_pairs_found,
            true_pairs_reached=tuning.true_pairs_reached,
            pair_precision=None,
            pair_recall=None,
            bcubed_f1_unlinked=None,
        )

    def score(self, left: Ints, right: Ints) -> Floats:
        return self._records.compare(left, right)

    def weights(self, left: int, right: int) -> dict[str, float]:
        """By column. A distance has none."""
        return self._records.weights(left, right)

    def pairs(self) -> Iterator[tuple[Ints, Ints, Floats]]:
        of_row = self._records.of_row
        rows, copies = np.argsort(of_row, kind="stable"), Runs.of(of_row)
        few = Runs(copies.starts, np.minimum(copies.sizes, MOST_COPIES))
        lowest = self._judge.threshold + LOWEST_ODDS / self._judge.slope
        left, right, scores = self._pairs.at_least(lowest)
        for some in slices(len(left), PAIRS_AT_ONCE):
            pair, first = few[left[some]].members()
            position, second = few[right[some][pair]].members()
            yield rows[first[position]], rows[second], scores[some][pair[position]]
        for step in range(1, MOST_COPIES):
            first, second = rows[:-step], rows[step:]
            same = np.flatnonzero(of_row[first] == of_row[second])
            scores = self._pairs(of_row[first[same]], of_row[second[same]])
            high = scores >= lowest
            yield first[same[high]], second[same[high]], scores[high]
