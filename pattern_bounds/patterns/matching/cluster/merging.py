"""Links in, clusters out. Clusters merge, best first, while their mean vote is at least 0."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.data.batches import weighted_spans
from pattern_bounds.patterns.data.patterns import Runs

Vote = Callable[[Ints, Ints], Floats]

# A cluster is judged by this many of its records, so a large one costs no more than a small one.
DELEGATES = 8
PAIRS_AT_ONCE = 2**22


@dataclass(frozen=True)
class Delegates:
    """Each cluster's first few `records`. Records are in the order of a hash, so it is a sample."""

    records: Ints
    runs: Runs

    @classmethod
    def of(cls, clusters: Ints, members: Ints, most: int = DELEGATES) -> "Delegates":
        """`members` are the records of the clusters that will be asked for."""
        sizes = np.bincount(clusters[members], minlength=len(clusters))
        runs = Runs(np.cumsum(sizes) - sizes, np.minimum(sizes, most))
        keys = np.sort(clusters[members].astype(np.int64) * len(clusters) + members)
        return cls(keys % len(clusters), runs)

    def members(self, clusters: Ints) -> tuple[Ints, Ints]:
        """For each delegate of each of these clusters: the cluster's position, and the record."""
        position, place = self.runs[clusters].members()
        return position, self.records[place]

    def pairs(self, left: Ints, right: Ints) -> tuple[Ints, Ints, Ints]:
        """For each pair of delegates across each two clusters: their position, and the records."""
        link, first = self.members(left)
        position, second = self.members(right[link])
        return link[position], first[position], second


def average_linkage(count: int, left: Ints, right: Ints, support: Floats, vote: Vote) -> Ints:
    """Each record's cluster, named after one of its records.

    The given links have passed, with the votes `support`. `vote` gives those of any other pairs.
    """
    is_linked = np.zeros(count, dtype=bool)
    is_linked[left] = is_linked[right] = True
    # The rounds see only the linked records, numbered anew in the same order.
    linked, places = np.flatnonzero(is_linked), np.cumsum(is_linked) - 1

    def ties(left: Ints, right: Ints) -> Ints:
        # By position, a run of equal links would merge one pair a round.
        return pd.util.hash_array(linked[left].astype(np.int64) * count + linked[right])

    def votes(left: Ints, right: Ints) -> Floats:
        return vote(linked[left], linked[right])

    clusters = np.arange(count)
    clusters[linked] = linked[
        _merged(len(linked), places[left], places[right], support, votes, ties)
    ]
    return clusters


def _merged(
    count: int,
    left: Ints,
    right: Ints,
    support: Floats,
    vote: Vote,
    ties: Callable[[Ints, Ints], Ints],
) -> Ints:
    names = np.arange(count)
    clusters: Ints = names
    sizes = np.ones(count, dtype=np.int64)
    while len(left):
        moves = _merges(left, right, support, ties(left, right), sizes)
        clusters, changed = moves[clusters], moves != names
        moved = np.flatnonzero(changed)
        np.add.at(sizes, moves[moved], sizes[moved])
        changed[moves[moved]] = True
        stale = changed[left] | changed[right]
        new_left, new_right = _distinct(moves[left[stale]], moves[right[stale]], count)
        new_support = mean_votes(vote, clusters, new_left, new_right)
        # A link that fails is dropped: a mean can pass again only if another part's link does.
        passing = new_support >= 0
        left = np.concatenate([left[~stale], new_left[passing]])
        right = np.concatenate([right[~stale], new_right[passing]])
        support = np.concatenate([support[~stale], new_support[passing]])
    return clusters


def _merges(left: Ints, right: Ints, support: Floats, ties: Ints, sizes: Ints) -> Ints:
    """Where each cluster goes in this round. The best link of all is always among the merges."""
    ends, others = np.r_[left, right], np.r_[right, left]
    best = np.arange(len(ends))
    for merits, least in ((support, -np.inf), (ties, 0)):
        own, highest = merits.take(best, mode="wrap"), np.full(len(sizes), least, merits.dtype)
        np.maximum.at(highest, ends[best], own)
        best = best[own == highest[ends[best]]]
    moves, names, choice = np.arange(len(sizes)), ends[best], others[best]
    moves[names] = choice
    own, chosen = sizes[names], sizes[choice]
    larger = (chosen > own) | ((chosen == own) & (choice < names))
    mutual = larger & (moves[choice] == names)
    # A newcomer hardly changes a large cluster, which may therefore take many in one round.
    joins = larger & (chosen >= DELEGATES) & (chosen >= 2 * own)
    restless = np.zeros(len(sizes), dtype=bool)
    restless[names] = mutual | joins
    moves[names] = np.where(mutual | (joins & ~restless[choice]), choice, names)
    return moves


def _distinct(left: Ints, right: Ints, count: int) -> tuple[Ints, Ints]:
    keys = (np.minimum(left, right) * count + np.maximum(left, right))[left != right]
    keys.sort()
    return np.divmod(keys[np.diff(keys, prepend=-1) != 0], count)


def mean_votes(vote: Vote, clusters: Ints, left: Ints, right: Ints) -> Floats:
    """The mean vote of the pairs between two clusters, whether or not the search found them."""
    asked = np.zeros(len(clusters), dtype=bool)
    asked[left] = asked[right] = True
    delegates = Delegates.of(clusters, np.flatnonzero(asked[clusters]))
    counts = delegates.runs.sizes[left] * delegates.runs.sizes[right]
    totals = np.zeros(len(left))
    for some in weighted_spans(counts, PAIRS_AT_ONCE):
        link, first, second = delegates.pairs(left[some], right[some])
        totals[some] = np.bincount(link, vote(first, second))
    return totals / counts
