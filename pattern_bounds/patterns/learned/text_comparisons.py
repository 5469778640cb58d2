"""Comparisons of free text.

Both count in whole numbers, so a pair's level is the same whichever other pairs come with it.
"""

from abc import ABC, abstractmethod

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Ints, Texts
from pattern_bounds.patterns.learned.comparisons import EMPTY, rarity
from pattern_bounds.patterns.learned.split import FitSplit

MOST_CHARACTERS = 256
# A full table of distinct values is about this many times cheaper a cell than pair by pair.
TABLE_ADVANTAGE = 8


class TextComparison(ABC):
    """The percentage that two texts share. `codes` index the texts, and are −1 where empty."""

    def __init__(self, codes: Ints, sizes: Ints) -> None:
        self._codes, self._sizes = codes, sizes

    def __call__(self, left: Ints, right: Ints) -> Ints:
        first, second = self._codes[left], self._codes[right]
        filled = (first >= 0) & (second >= 0)
        levels = np.full(len(left), EMPTY, dtype=np.uint8)
        if filled.any():
            first, second = first[filled], second[filled]
            together = np.maximum(self._sizes[first] + self._sizes[second], 1)
            levels[filled] = 200.0 * self._shared(first, second) / together
        return levels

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

    def __init__(self, codes: Ints, texts: Texts) -> None:
        self._texts = np.array([text[:MOST_CHARACTERS] for text in texts], dtype=object)
        super().__init__(codes, np.array([len(text) for text in self._texts]))

    def _shared_table(self, rows: Ints, columns: Ints) -> Ints:
        from rapidfuzz.distance.LCSseq import similarity
        from rapidfuzz.process import cdist

        return cdist(self._texts[rows], self._texts[columns], scorer=similarity)

    def _shared_pairwise(self, first: Ints, second: Ints) -> Ints:
        from rapidfuzz.distance.LCSseq import similarity
        from rapidfuzz.process import cpdist

        return cpdist(self._texts[first], self._texts[second], scorer=similarity)


class Words(TextComparison):
    """Words shared in any order. A word counts for more the rarer it is in the fit split."""

    def __init__(self, codes: Ints, texts: Texts, split: FitSplit) -> None:
        from sklearn.feature_extraction.text import CountVectorizer

        # The vocabulary only names the words: every weight comes from the fit split.
        self._holds = CountVectorizer(analyzer=str.split, binary=True).fit_transform(texts)
        fit_codes = codes[split.members]
        filled = fit_codes >= 0
        holders, words = self._holds[fit_codes[filled]].nonzero()
        bits = rarity(words, split.patterns[filled][holders], self._holds.shape[1])
        self._weighted = self._holds.multiply(np.ceil(bits**2).astype(np.int64)).tocsr()
        super().__init__(codes, np.asarray(self._weighted.sum(axis=1)).ravel())

    def _shared_table(self, rows: Ints, columns: Ints) -> Ints:
        return (self._weighted[rows] @ self._holds[columns].T).toarray()

    def _shared_pairwise(self, first: Ints, second: Ints) -> Ints:
        # Long texts are copied once per pair, so take fewer pairs at a time.
        parts = 1 + int(np.diff(self._holds.indptr)[np.r_[first, second]].sum()) // 2**22
        shared = [
            np.asarray(self._weighted[some].multiply(self._holds[others]).sum(axis=1)).ravel()
            for some, others in zip(
                np.array_split(first, parts), np.array_split(second, parts), strict=True
            )
        ]
        return np.concatenate(shared)
