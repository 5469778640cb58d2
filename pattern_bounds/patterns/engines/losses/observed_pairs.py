"""One candidate in, its observed pair precision and recall out. Nothing here is a bound."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from pattern_bounds.arrays import Ints
from pattern_bounds.patterns.data.batches import CELLS, draw_pairs, pair_counts, pairs_within
from pattern_bounds.patterns.data.patterns import Patterns, Runs
from pattern_bounds.patterns.engines.candidates.partitions import Partitions
from pattern_bounds.patterns.engines.losses.overlaps import Overlaps
from pattern_bounds.patterns.engines.losses.work import SECOND, SetScorer
from pattern_bounds.selection.pattern_sections import Observed
from pattern_bounds.threads import slices

BUDGET = SECOND
MOST_DRAWS = 4_000_000


def pair_quality(
    candidates: SetScorer | Partitions, k: int, data: Patterns, rng: Generator, *, exact: bool
) -> Observed:
    if isinstance(candidates, Partitions):
        (true, false), exact = Overlaps(data, candidates.groups[k]).linked_pairs(), True
    else:
        counter = _LinkCounter(candidates, k, data, rng, exact)
        true = counter.count(data.patterns, of_true_pairs=True)
        false = counter.count(data.collections, of_true_pairs=False)
        exact = not counter.sampled
    true_pairs = float(pair_counts(data.patterns.sizes).sum())
    return Observed(
        pair_precision=true / (true + false) if true + false else None,
        pair_recall=true / true_pairs if true_pairs else None,
        exact=exact,
        certified=False,
    )


@dataclass
class _LinkCounter:
    candidates: SetScorer
    k: int
    data: Patterns
    rng: Generator
    never_sample: bool
    sampled: bool = False

    def count(self, groups: Runs, *, of_true_pairs: bool) -> float:
        """The linked pairs within the groups that are true, or that are false."""
        pairs, weight = self._pairs(groups)
        linked = 0
        for left, right in pairs:
            wanted = (self.data.pattern[left] == self.data.pattern[right]) == of_true_pairs
            linked += int(self.candidates.links(self.k, left[wanted], right[wanted]).sum())
        return linked * weight

    def _pairs(self, groups: Runs) -> tuple[Iterable[tuple[Ints, Ints]], float]:
        """Pairs to look at, and how many each stands for."""
        candidates, counts = self.candidates, pair_counts(groups.sizes)
        if candidates.listed is not None:
            return [candidates.listed], 1.0
        affordable = int(BUDGET / candidates.pair_cost)
        if self.never_sample or counts.sum() <= affordable:
            return pairs_within(groups), 1.0
        self.sampled, draws = True, min(affordable, MOST_DRAWS)
        drawn = self.rng.multinomial(draws, counts / counts.sum())
        owners = np.repeat(np.arange(len(groups), dtype=np.int32), drawn * (counts > 0))
        pairs = (draw_pairs(self.rng, groups[owners[span]]) for span in slices(len(owners), CELLS))
        return pairs, float(counts.sum()) / draws
