"""A pair score in; its best real threshold, and the complexity of all its thresholds, out.

Under the selector `pairs`, a loss is a weighted sum over the pairs of records that pass.
"""

from collections.abc import Iterable, Iterator
from decimal import ROUND_FLOOR, Context, Decimal

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.data.batches import pair_counts, pairs_within, weighted_spans
from pattern_bounds.patterns.data.patterns import Patterns, Runs
from pattern_bounds.patterns.engines.losses.individual import EXACT_RISK_BUDGET
from pattern_bounds.patterns.engines.losses.work import check_feasible
from pattern_bounds.patterns.matching.pair_scores import ABSENT, PairScore
from pattern_bounds.progress import tracked
from pattern_bounds.stats.rademacher import threshold_rademacher

# The pairs within patterns are held and sorted, and those of one pairing are about as many.
MOST_TRUE_PAIRS = 10**7
# Beside the best threshold, the report shows those that miss these shares of the scored true pairs.
SHOWN_QUANTILES = (0, 0.01, 0.03, 0.1, 0.3, 0.6)
FEWEST_DIGITS = 3

Pairs = Iterable[tuple[Ints, Ints]]


class EveryThreshold:
    def __init__(self, score: PairScore, data: Patterns, partners: Ints) -> None:
        """Each row of `partners` is a pairing of the patterns."""
        self._score, self._data, self._partners = score, data, partners
        self._sizes = data.patterns.sizes
        if (count := pair_counts(self._sizes).sum()) > MOST_TRUE_PAIRS:
            raise InputError(
                f"The patterns hold {count:,.0f} pairs, and the limit for --thresholds all is "
                f"{MOST_TRUE_PAIRS:,}. List some thresholds, so that large patterns are sampled."
            )
        self._true, self._pattern, _ = self._scored(pairs_within(data.patterns))
        self._true_weights = 1 / pair_counts(self._sizes[self._pattern])

    def shown_cuts(self, alpha: float, *, exact: bool) -> Floats:
        """The cut with the lowest empirical risk and a few others, from the strictest down."""
        # The risk falls only where a true pair starts to pass, so the best cut is at one, or above
        # every score. Bin k holds the scores that pass the first k of these.
        cuts = np.unique(true := self._true[np.isfinite(self._true)])
        gains, highest = np.zeros(len(cuts) + 1), np.r_[ABSENT, cuts]
        for scores, weights in self._risk_changes(alpha, exact):
            finite = np.isfinite(scores)
            bins = np.searchsorted(cuts, scores[finite], side="right")
            np.add.at(gains, bins, weights[finite])
            np.maximum.at(highest, bins, scores[finite])
        risks = np.r_[gains[:0:-1].cumsum()[::-1], 0]
        shown = {len(cuts) - int(risks[::-1].argmin())}
        if len(cuts):
            quantiles = np.quantile(true, SHOWN_QUANTILES, method="lower")
            shown |= set(np.searchsorted(cuts, quantiles).tolist())
        top = float(highest[-1]) if np.isfinite(highest[-1]) else 0.0
        cuts = np.r_[cuts, top + (abs(top) or 1) / 100]
        return np.array([_readable(cuts[k], highest[k]) for k in sorted(shown, reverse=True)])

    def miss_complexity(self, rng: np.random.Generator) -> float:
        units = len(self._sizes)
        return threshold_rademacher(self._true, self._true_weights, self._pattern, units, rng)

    def link_complexity(self, max_size: int, rng: np.random.Generator) -> float:
        """Of h = (link(P, P′) + link(P′, P))/(2B), over the pairs of the first pairing."""
        partner = self._partners[0]
        scores, first, second = self._scored(self._across(partner))
        weights = (1 / self._sizes[first] + 1 / self._sizes[second]) / (2 * max_size)
        unit = np.cumsum(partner > np.arange(len(partner)))[first] - 1
        return threshold_rademacher(scores, weights, unit, len(partner) // 2, rng)

    def _risk_changes(self, alpha: float, exact: bool) -> Iterator[tuple[Floats, Floats]]:
        """Pairs' scores, and how much each adds to n times the empirical risk once it passes."""
        yield self._true, -alpha * self._true_weights
        pattern = self._data.pattern
        pairs, stands_for = self._false_pairs(exact)
        rate = (1 - alpha) * stands_for / (self._sizes * (len(pattern) - self._sizes))
        for left, right in pairs:
            false = pattern[left] != pattern[right]
            left, right = left[false], right[false]
            yield self._score.of(left, right), rate[pattern[left]] + rate[pattern[right]]

    def _false_pairs(self, exact: bool) -> tuple[Pairs, float]:
        """Every pair if that is affordable, else the pairings'; and how many each stands for."""
        if self._score.listed is not None:
            return [self._score.listed], 1.0
        records, n = len(self._data), len(self._sizes)
        cost = (records**2 - float(self._sizes @ self._sizes)) * self._score.cost
        if exact:
            check_feasible(cost, f"--exact on {records:,} observations", "Leave --exact out.")
        if exact or cost <= EXACT_RISK_BUDGET:
            return pairs_within(self._data.collections), 1.0
        rounds = tracked(list(self._partners), "Searching thresholds")
        pairs = (some for partner in rounds for some in self._across(partner))
        return pairs, n * (n - 1) / (len(self._partners) * 2 * (n // 2))

    def _across(self, partner: Ints) -> Iterator[tuple[Ints, Ints]]:
        """Each record of a pattern with each of its partner's, the earlier pattern first."""
        pattern = self._data.pattern
        member = np.flatnonzero(partner[pattern] > pattern)
        others: Runs = self._data.patterns[partner[pattern[member]]]
        for span in weighted_spans(others.sizes):
            position, other = others[span].members()
            yield member[span][position], other

    def _scored(self, pairs: Pairs) -> tuple[Floats, Ints, Ints]:
        """The pairs that have a score: the scores, and the patterns of their two ends."""
        found = [(np.zeros(0), np.zeros(0, int), np.zeros(0, int))]
        for left, right in pairs:
            scores = self._score.of(left, right)
            kept = scores != ABSENT
            found.append((scores[kept], *self._data.pattern[np.array([left[kept], right[kept]])]))
        scores, first, second = map(np.concatenate, zip(*found, strict=True))
        return scores, first, second


def _readable(cut: float, below: float) -> float:
    """A short number above the score `below` and at most `cut`, so it links the same pairs."""
    for digits in range(FEWEST_DIGITS, 17):
        short = float(Context(digits, ROUND_FLOOR).plus(Decimal(repr(float(cut)))))
        if short > below:
            return short
    return float(cut)
