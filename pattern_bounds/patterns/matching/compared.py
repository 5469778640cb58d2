"""A record set in, its candidate pairs and their comparison vectors out. This is the slow part."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from pattern_bounds.arrays import Bools, Ints
from pattern_bounds.patterns.matching.features.comparisons import Comparer
from pattern_bounds.patterns.matching.features.kinds import ColumnKind
from pattern_bounds.patterns.matching.features.prepared import prepare
from pattern_bounds.patterns.matching.records import RecordSet
from pattern_bounds.patterns.matching.search.candidates import candidate_pairs
from pattern_bounds.randomness import stream

RANDOM_PAIRS, COPIES = 30_000, 100


class ComparedPairs:
    """`left`, `right` and `levels` are the search's pairs. Any other pair is compared once.

    They are the pairs of `size` records, which have `possible_pairs` in all.
    """

    def __init__(
        self,
        records: RecordSet,
        kinds: Mapping[str, ColumnKind] | None = None,
        units: Sequence[float] | None = None,
    ) -> None:
        self.records = prepare(records, kinds)
        self.size, self.possible_pairs = len(self.records), self.records.possible_pairs()
        self.comparer = Comparer(self.records.fields, units)
        self.left, self.right = candidate_pairs(self.records, self.comparer)
        self.levels = self.comparer(self.left, self.right)
        # A last key above all others gives every search somewhere to land.
        end = np.array([len(self.records) ** 2])
        self._keys = np.append(self.key(self.left, self.right), end)
        self._others = end, np.zeros((len(self.levels), 1), dtype=np.uint8)

    def __len__(self) -> int:
        return len(self.left)

    def key(self, left: Ints, right: Ints) -> Ints:
        low, high = np.minimum(left, right).astype(np.int64), np.maximum(left, right)
        return low * len(self.records) + high

    def places(self, left: Ints, right: Ints) -> tuple[Ints, Bools]:
        """Where these pairs are among the search's, and whether they are."""
        wanted = self.key(left, right)
        places = np.searchsorted(self._keys, wanted)
        return places, self._keys[places] == wanted

    def levels_of(self, left: Ints, right: Ints) -> Ints:
        places, found = self.places(left, right)
        levels = np.empty((len(self.levels), len(left)), dtype=np.uint8)
        levels[:, found] = self.levels[:, places[found]]
        wanted, of_pair = np.unique(self.key(left[~found], right[~found]), return_inverse=True)
        # Read and replaced in one step, since another thread may be reading.
        keys, others = self._others
        places = np.searchsorted(keys, wanted)
        if (new := keys[places] != wanted).any():
            compared = self.comparer(*np.divmod(wanted[new], len(self.records)))
            keys = np.insert(keys, places[new], wanted[new])
            others = np.insert(others, places[new], compared, axis=1)
            self._others = keys, others
        levels[:, ~found] = others[:, np.searchsorted(keys, wanted)[of_pair]]
        return levels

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
