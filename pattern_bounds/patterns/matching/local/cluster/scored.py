"""Distinct records in, their candidate pairs and scores out."""

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.matching.local.cluster.records import DistinctRecords


class CandidatePairs:
    """`left`, `right` and `scores` are the neighbour search's. Any other pair is scored once."""

    def __init__(self, records: DistinctRecords) -> None:
        self.records, self.count = records, len(records)
        self.left, self.right = records.search()
        self.scores = records.score(self.left, self.right)
        keys = self._key(self.left, self.right)
        order = np.argsort(keys, kind="stable")
        # A last key above all others gives every search somewhere to land.
        self._keys = np.append(keys[order], self.count**2)
        self._scores = np.append(self.scores[order], -np.inf)

    def __call__(self, left: Ints, right: Ints) -> Floats:
        wanted, of_pair = np.unique(self._key(left, right), return_inverse=True)
        places = np.searchsorted(self._keys, wanted)
        scores, new = self._scores[places], self._keys[places] != wanted
        if new.any():
            scores[new] = self.records.score(*np.divmod(wanted[new], self.count))
            self._keys = np.insert(self._keys, places[new], wanted[new])
            self._scores = np.insert(self._scores, places[new], scores[new])
        return scores[of_pair]

    def __len__(self) -> int:
        return len(self._keys) - 1

    def at_least(self, lowest: float) -> tuple[Ints, Ints, Floats]:
        """Every pair of two records that was scored so high, whether or not the search found it."""
        high = self._scores >= lowest
        left, right = np.divmod(self._keys[high], self.count)
        two = left != right
        return left[two], right[two], self._scores[high][two]

    def _key(self, left: Ints, right: Ints) -> Ints:
        return np.minimum(left, right).astype(np.int64) * self.count + np.maximum(left, right)
