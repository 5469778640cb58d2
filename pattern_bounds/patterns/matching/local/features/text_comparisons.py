"""Two records' texts in, a comparison level out.

All count in whole numbers, so a pair's level is the same whichever other pairs come with it.
"""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
import pandas as pd
from rapidfuzz.distance import OSA, LCSseq, Prefix
from rapidfuzz.process import cdist, cpdist

from pattern_bounds.arrays import Ints, Texts
from pattern_bounds.patterns.matching.local.features.comparisons import Feature, bits_of
from pattern_bounds.patterns.matching.local.features.saved import EMPTY

MOST_CHARACTERS = 256
MOST_EDITS = 4
# A full table of distinct values is about this many times cheaper a cell than pair by pair.
TABLE_ADVANTAGE = 8
WORDS_AT_ONCE = 2**22


class TextComparison(ABC):
    """By default, the percentage that two texts share. `codes` index the texts; −1 is empty."""

    def __init__(self, codes: Ints, sizes: Ints) -> None:
        self._codes, self._sizes = codes, sizes

    def __call__(self, left: Ints, right: Ints) -> Ints:
        first, second = self._codes[left], self._codes[right]
        filled = (first >= 0) & (second >= 0)
        levels = np.full(len(left), EMPTY, dtype=np.uint8)
        if filled.any():
            first, second = first[filled], second[filled]
            shared = self._shared(first, second)
            levels[filled] = self._level(shared, self._sizes[first], self._sizes[second])
        return levels

    def _level(self, shared: Ints, one_size: Ints, other_size: Ints) -> Any:
        return 200.0 * shared / np.maximum(one_size + other_size, 1)

    def _shared(self, first: Ints, second: Ints) -> Ints:
        (row_of, rows), (column_of, columns) = pd.factorize(first), pd.factorize(second)
        if len(rows) * len(columns) <= TABLE_ADVANTAGE * len(first):
            return self._shared_table(rows, columns)[row_of, column_of]
        return self._shared_pairwise(first, second)

    @abstractmethod
    def _shared_table(self, rows: Ints, columns: Ints) -> Ints: ...

    @abstractmethod
    def _shared_pairwise(self, first: Ints, second: Ints) -> Ints: ...


class Characters(TextComparison):
    """Characters shared in order, which survives typing errors."""

    measure: Any = LCSseq

    def __init__(self, feature: Feature) -> None:
        self._texts = shortened(feature.values.texts)
        super().__init__(feature.values.codes, np.array([len(text) for text in self._texts]))

    def _shared_table(self, rows: Ints, columns: Ints) -> Ints:
        return cdist(self._texts[rows], self._texts[columns], scorer=self.measure.similarity)

    def _shared_pairwise(self, first: Ints, second: Ints) -> Ints:
        return cpdist(self._texts[first], self._texts[second], scorer=self.measure.similarity)


class Start(Characters):
    """How much of the shorter text begins the other, as an initial or a nickname does."""

    measure = Prefix

    def _level(self, shared: Ints, one_size: Ints, other_size: Ints) -> Any:
        return 100.0 * shared / np.maximum(np.minimum(one_size, other_size), 1)


class Edits(Characters):
    """How few slips of the hand lead from one text to the other. An exchange is one slip."""

    measure = OSA

    def _level(self, shared: Ints, one_size: Ints, other_size: Ints) -> Any:
        return MOST_EDITS - np.minimum(np.maximum(one_size, other_size) - shared, MOST_EDITS)


class WordOverlap(TextComparison):
    """Words shared in any order. A word counts for more the rarer it is in the fit split."""

    def __init__(self, feature: Feature) -> None:
        self._holds, words = feature.values.words
        weights = np.ceil(bits_of(words, feature.learned.words) ** 2).astype(np.int64)
        self._weighted = self._holds.multiply(weights).tocsr()
        super().__init__(feature.values.codes, self._weighted.sum(axis=1))

    def _shared_table(self, rows: Ints, columns: Ints) -> Ints:
        return (self._weighted[rows] @ self._holds[columns].T).toarray()

    def _shared_pairwise(self, first: Ints, second: Ints) -> Ints:
        # Long texts are copied once per pair, so take fewer pairs at a time.
        ends, both = self._holds.indptr, np.r_[first, second]
        parts = 1 + int((ends[both + 1] - ends[both]).sum()) // WORDS_AT_ONCE
        shared = [
            self._weighted[some].multiply(self._holds[others]).sum(axis=1)
            for some, others in zip(
                np.array_split(first, parts), np.array_split(second, parts), strict=True
            )
        ]
        return np.concatenate(shared)


def shortened(texts: Texts) -> Texts:
    return np.array([text[:MOST_CHARACTERS] for text in texts], dtype=object)
