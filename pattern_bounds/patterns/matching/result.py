"""Linked records in; clusters, confidence, scores, reasons and questions out, all by row."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.matching.cluster.confidence import confidences
from pattern_bounds.patterns.matching.cluster.linking import Linking
from pattern_bounds.patterns.matching.model import MatchModel
from pattern_bounds.patterns.matching.notices import notices_of
from pattern_bounds.patterns.matching.questions import best_questions
from pattern_bounds.threads import slices

# In log-odds: pairs this far below the threshold are of no use at any other.
LOWEST_ODDS = -8.0
PAIRS_AT_ONCE = 2**16


@dataclass(frozen=True)
class PairWeights:
    """A pair's score is the sum of its weights. `searched` says whether the search proposed it."""

    columns: dict[str, float]
    others: dict[str, float]
    searched: bool

    @property
    def score(self) -> float:
        return sum(self.columns.values()) + sum(self.others.values())


class Matching:
    """A score is a log likelihood ratio. Less the threshold, it is the log-odds of a match."""

    def __init__(self, linking: Linking, model: MatchModel, own_threshold: float) -> None:
        self._linking, self._compared = linking, linking.compared
        self._records = records = linking.compared.records
        self.model, self.own_threshold = model, own_threshold
        self.threshold = round(own_threshold + linking.shift, 12)
        self.clusters: Ints = pd.factorize(linking.clusters[records.of_row])[0]
        self.contradictory = linking.constraints.contradictory
        self.placeholders, self.left_out = records.placeholders, dict(records.left_out)
        self.warnings = tuple(notices_of(records, self.clusters))
        self.pairs_scored = len(linking.compared)

    @cached_property
    def confidence(self) -> Floats:
        return confidences(self._linking)[self._records.of_row]

    def score(self, left: Ints, right: Ints) -> Floats:
        of_row = self._records.of_row
        return self._linking.odds_of(of_row[left], of_row[right]) + self.threshold

    def pairs(self) -> Iterator[tuple[Ints, Ints, Floats]]:
        """The search's pairs, down to well below the threshold."""
        compared, odds, rows = self._compared, self._linking.odds, self._records.rows
        kept = np.flatnonzero(odds >= LOWEST_ODDS)
        for some in slices(len(kept), PAIRS_AT_ONCE):
            pairs = kept[some]
            scores = (odds[pairs] + self.threshold).round(4)
            yield rows[compared.left[pairs]], rows[compared.right[pairs]], scores

    def questions(self, count: int) -> tuple[Ints, Ints]:
        """The most useful first. None has been answered, or follows from the answers."""
        left, right = best_questions(self._linking, count)
        return self._records.rows[left], self._records.rows[right]

    def explain(self, left: int, right: int) -> PairWeights:
        linking, records = self._linking, self._records
        ends = records.of_row[[left]], records.of_row[[right]]
        columns, whole = dict.fromkeys(records.names, 0.0), 0.0
        terms = linking.curves.terms(self._compared.levels_of(*ends))
        for comparison, term in zip(linking.curves.comparisons, terms, strict=True):
            if comparison.field is None:
                whole += float(term[0])
            else:
                columns[records.fields[comparison.field].name] += float(term[0])
        others = {"whole record": whole}
        if linking.paired:
            others["rivals"] = float(linking.from_rivals(*ends)[0])
        others["base"] = linking.curves.base + self.own_threshold
        return PairWeights(columns, others, bool(self._compared.places(*ends)[1][0]))
