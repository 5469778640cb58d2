"""Two columns of two records in, the likeness gained by exchanging their cells out."""

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cpdist

from pattern_bounds.arrays import Ints
from pattern_bounds.patterns.matching.local.features.comparisons import Feature
from pattern_bounds.patterns.matching.local.features.text_comparisons import shortened

FEWEST_CHARACTERS = 3
# Unrelated texts seldom share this percentage of their characters.
ALIKE = 70


class Swapped:
    """The likeness that two records gain when one's two cells are exchanged; 0 if none."""

    def __init__(self, one: Feature, other: Feature) -> None:
        texts = [shortened(feature.values.texts) for feature in (one, other)]
        self._texts = np.concatenate([*texts, [""]])
        self._sizes = np.array([len(text) for text in self._texts])
        self._one = one.values.codes
        self._other = np.where(other.values.codes < 0, -1, other.values.codes + len(texts[0]))

    def __call__(self, left: Ints, right: Ints) -> Ints:
        one, other = self._one, self._other
        gain = self._likeness(one[left], other[right]) + self._likeness(other[left], one[right])
        some = np.flatnonzero(gain)
        for codes in (one, other):
            gain[some] -= self._likeness(codes[left[some]], codes[right[some]])
        return np.maximum(gain, 0).astype(np.uint8)

    def _likeness(self, first: Ints, second: Ints) -> Ints:
        shorter = np.minimum(self._sizes[first], self._sizes[second])
        together = self._sizes[first] + self._sizes[second]
        some = np.flatnonzero((shorter >= FEWEST_CHARACTERS) & (200 * shorter >= ALIKE * together))
        likeness = np.zeros(len(first), dtype=np.int64)
        if len(some):
            texts = self._texts[first[some]], self._texts[second[some]]
            likeness[some] = 200 * cpdist(*texts, scorer=LCSseq.similarity) // together[some]
        return likeness * (likeness >= ALIKE)
