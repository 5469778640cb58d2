"""A record set in, its candidate pairs and their comparison vectors out. This is the slow part."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cached_property
from threading import Lock

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Bools, Floats, Ints
from pattern_bounds.patterns.matching.features.comparisons import Comparer
from pattern_bounds.patterns.matching.features.kinds import ColumnKind
from pattern_bounds.patterns.matching.features.measures import FieldMeasure
from pattern_bounds.patterns.matching.features.prepared import prepare
from pattern_bounds.patterns.matching.records import RecordSet
from pattern_bounds.patterns.matching.search.candidates import candidate_pairs
from pattern_bounds.patterns.matching.workers import THREADS, Workers
from pattern_bounds.randomness import stream
from pattern_bounds.threads import in_threads, slices

Score = Callable[[Ints], Floats]

RANDOM_PAIRS, COPIES = 30_000, 100
SAMPLED_RECORDS, NEIGHBOURHOOD_STEPS = 25_000, 3
# A last key above all others gives every search somewhere to land.
LAST_KEY = np.iinfo(np.int64).max
# One thread may read a matching while another makes the next.
_ADDING = Lock()
KEYS_AT_ONCE, SCORED_AT_ONCE = 2**18, 2**16


class ComparedPairs:
    """`left`, `right` and `levels` are the search's pairs. Any other pair is compared once.

    They are the pairs of `size` records, which have `possible_pairs` in all.
    """

    def __init__(
        self,
        records: RecordSet,
        kinds: Mapping[str, ColumnKind] | None = None,
        units: Sequence[float] | None = None,
        workers: Workers = THREADS,
    ) -> None:
        self.records = prepare(records, kinds)
        self.size, self.possible_pairs = len(self.records), self.records.possible_pairs()
        self.comparer = Comparer(self.records.fields, units)
        self._hold(candidate_pairs(self.records, self.comparer, workers))
        self.levels = self.comparer(self.left, self.right, workers)
        self._others = _FurtherPairs(self.comparer)

    def _hold(self, keys: Ints) -> None:
        self.left, self.right = np.divmod(keys, len(self.records))
        self._keys = np.append(keys, LAST_KEY)
        self._scored: tuple[Score, Floats] | None = None

    def __len__(self) -> int:
        return len(self.left)

    def key(self, left: Ints, right: Ints) -> Ints:
        low, high = np.minimum(left, right).astype(np.int64), np.maximum(left, right)
        return low * len(self.records) + high

    def places(self, left: Ints, right: Ints) -> tuple[Ints, Bools]:
        """Where these pairs are among the search's, and whether they are."""
        return _looked_up(self._keys, self.key(left, right))

    def levels_of(self, left: Ints, right: Ints) -> Ints:
        places, found = self.places(left, right)
        others = self._others.levels(self.key(left[~found], right[~found]))
        if not found.any():
            return others
        levels = self.levels.take(np.where(found, places, 0), axis=1)
        levels[:, ~found] = others
        return levels

    def scored(self, score: Score) -> Floats:
        """Of the search's pairs. The last result is kept, so do not write to it."""
        if (last := self._scored) is None or last[0] is not score:
            self._scored = last = score, in_chunks(score, self.levels)
        return last[1]

    def sample(self) -> "ComparedPairs":
        """The pairs of a few whole neighbourhoods, which are enough to learn from."""
        if self.size <= 2 * SAMPLED_RECORDS:
            return self
        cosines = self.levels[self.comparer.comparisons.index(FieldMeasure(None, "cosine"))]
        homes = _neighbourhoods(self.size, self.left, self.right, cosines)
        chosen = pd.util.hash_array(homes) < 2**64 // self.size * SAMPLED_RECORDS
        kept = np.flatnonzero(chosen[self.left])
        sample = copy(self)
        sample._hold(self._keys[kept])
        sample.levels, sample.size = self.levels.take(kept, axis=1), max(int(chosen.sum()), 1)
        sample.possible_pairs *= sample.size / self.size
        return sample

    @cached_property
    def copy_levels(self) -> Ints:
        """Of a few records, each with itself."""
        some = np.arange(0, len(self.records), 1 + len(self.records) // COPIES)
        return self.comparer(some, some)

    @cached_property
    def random_levels(self) -> Ints:
        """Of pairs drawn within collections, nearly all of which are no match."""
        rng, collections = stream(0, "random pairs"), self.records.collections
        left = rng.integers(len(collections), size=min(4 * RANDOM_PAIRS, 20 * len(collections)))
        own = collections[left]
        right = rng.integers(collections.searchsorted(own), collections.searchsorted(own, "right"))
        kept = np.flatnonzero(self.records.may_link(left, right))[:RANDOM_PAIRS]
        return self.comparer(left[kept], right[kept])


def in_chunks(score: Score, levels: Ints) -> Floats:
    scores = np.empty(levels.shape[1])

    def part(some: slice) -> None:
        scores[some] = score(levels[:, some])

    in_threads(part, slices(len(scores), SCORED_AT_ONCE))
    return scores


class _FurtherPairs:
    """The levels of the pairs that the search did not propose, as far as they were asked for."""

    def __init__(self, comparer: Comparer) -> None:
        self._comparer = comparer
        self._keys, self._places = np.array([LAST_KEY]), np.zeros(1, dtype=np.int32)
        self._levels = np.empty((0, len(comparer.comparisons)), dtype=np.uint8)

    def levels(self, keys: Ints) -> Ints:
        wanted, of_pair = np.unique(keys, return_inverse=True)
        with _ADDING:
            at, known = _looked_up(self._keys, wanted)
            places = self._places[at]
            if len(new := np.flatnonzero(~known)):
                places[new] = self._add(wanted[new])
                self._keys = np.insert(self._keys, at[new], wanted[new])
                self._places = np.insert(self._places, at[new], places[new])
            return np.ascontiguousarray(self._levels.take(places[of_pair], axis=0).T)

    def _add(self, keys: Ints) -> Ints:
        start = len(self._keys) - 1
        end = start + len(keys)
        if end > len(self._levels):
            held = self._levels[:start]
            self._levels = np.empty((2 * end, held.shape[1]), dtype=np.uint8)
            self._levels[:start] = held
        self._levels[start:end] = self._comparer(*np.divmod(keys, self._comparer.records)).T
        return np.arange(start, end)


def _looked_up(keys: Ints, wanted: Ints) -> tuple[Ints, Bools]:
    places, found = np.empty(len(wanted), dtype=np.intp), np.empty(len(wanted), dtype=bool)

    def part(some: slice) -> None:
        # In order, one search finds in the cache what the last one read.
        order = np.argsort(wanted[some])
        at = keys.searchsorted(own := wanted[some][order])
        places[some][order], found[some][order] = at, keys[at] == own

    in_threads(part, slices(len(wanted), KEYS_AT_ONCE))
    return places, found


def _neighbourhoods(records: int, left: Ints, right: Ints, cosines: Ints) -> Ints:
    """For each record, the first that a few steps reach, along pairs near the best of both ends."""
    best = np.zeros(records, dtype=cosines.dtype)
    for end in (left, right):
        np.maximum.at(best, end, cosines)
    near = cosines > np.maximum(best[left], best[right]) // 3
    left, right, homes = left[near], right[near], np.arange(records, dtype=np.int32)
    for _ in range(NEIGHBOURHOOD_STEPS):
        np.minimum.at(homes, right, homes[left])
        np.minimum.at(homes, left, homes[right])
    return homes
