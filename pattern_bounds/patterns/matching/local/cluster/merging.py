"""Pairs with a local score in, clusters out."""

from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.matching.cluster.merging import average_linkage
from pattern_bounds.patterns.matching.local.cluster.scored import CandidatePairs

# In log-odds. Two records of one pattern may share nothing, so no pair objects more than this.
MOST_OBJECTION = 4.0


@dataclass(frozen=True)
class Judge:
    """Turns scores into log-odds for a link, which are 0 at the threshold."""

    threshold: float
    slope: float

    def odds(self, scores: Floats) -> Floats:
        return self.slope * (scores - self.threshold)

    def votes(self, scores: Floats) -> Floats:
        return np.maximum(self.odds(scores), -MOST_OBJECTION)


def agglomerate(pairs: CandidatePairs, judge: Judge) -> Ints:
    passing = pairs.scores >= judge.threshold
    links = pairs.left[passing], pairs.right[passing], judge.votes(pairs.scores[passing])
    return average_linkage(pairs.count, *links, lambda *ends: judge.votes(pairs(*ends)))
