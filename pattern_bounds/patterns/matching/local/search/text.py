"""Text columns in, their distinct cells and term frequencies out."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import chain
from typing import TypeVar

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Ints, Texts
from pattern_bounds.patterns.matching.local.search.hashing import Hashes
from pattern_bounds.patterns.matching.local.search.words import Words, split_words
from pattern_bounds.progress import tracked
from pattern_bounds.threads import in_threads, slices

Done = TypeVar("Done")
# Gives the hashes of some cells' terms, and the cell that each is in.
Terms = Callable[[Words], tuple[Hashes, Ints]]

CELLS_AT_ONCE = 4096
MOST_ANSWERS = 32
_RARE_IDEOGRAPHS = 0x2A000


@dataclass(frozen=True)
class TextColumn:
    codes: Ints
    distinct: Texts

    @classmethod
    def of(cls, cells: Texts) -> "TextColumn":
        codes, distinct = pd.factorize(cells)
        return cls(codes.astype(np.int32), distinct)

    def in_parts(self, work: Callable[[slice, Words], Done]) -> list[Done]:
        """The words are split anew for each use: kept, they would outweigh the table."""
        parts = slices(len(self.distinct), CELLS_AT_ONCE)
        return in_threads(lambda part: work(part, split_words(self.distinct[part])), parts)


def text_columns(texts: Sequence[Texts]) -> list[TextColumn]:
    """Where columns choose among the same few answers, such as yes and no, the column matters."""
    columns = [TextColumn.of(cells) for cells in texts]
    answers = [
        {cell.casefold() for cell in column.distinct if cell}
        if len(column.distinct) <= MOST_ANSWERS
        else set()
        for column in columns
    ]
    offered = Counter(chain.from_iterable(answers))
    return [
        _marked(column, place) if any(offered[answer] > 1 for answer in answers[place]) else column
        for place, column in enumerate(columns)
    ]


def _marked(column: TextColumn, place: int) -> TextColumn:
    """Each answer gains a word of its own, spelt in rare ideographs that no search will hold."""

    def mark(cell: str) -> str:
        digest = blake2b(f"{place} {cell.casefold()}".encode(errors="replace"), digest_size=3)
        return "".join(chr(_RARE_IDEOGRAPHS + byte) for byte in digest.digest())

    cells = [cell and f"{mark(cell)} {cell}" for cell in column.distinct]
    return TextColumn(column.codes, np.array(cells, dtype=object))


class Vocabulary:
    """The terms that occur more than once, by hash. `total` counts the others too."""

    def __init__(self, columns: Sequence[TextColumn], terms: Terms) -> None:
        hashes: Hashes = np.zeros(0, dtype=np.uint64)
        counts: Ints = np.zeros(0, dtype=np.int64)
        for column in tracked(columns, "Counting words"):
            hashes, counts = _totals([(hashes, counts), *_counted(column, terms)])
        self.total = int(counts.sum())
        self.hashes, self.counts = hashes[counts > 1], counts[counts > 1]

    def places(self, hashes: Hashes) -> Ints:
        """−1 for a term that is not in the vocabulary."""
        if not len(self.hashes):
            return np.full(len(hashes), -1)
        places = np.searchsorted(self.hashes[:-1], hashes)
        return np.where(self.hashes[places] == hashes, places, -1)


def _counted(column: TextColumn, terms: Terms) -> list[tuple[Hashes, Ints]]:
    holders = np.bincount(column.codes)

    def count(part: slice, words: Words) -> tuple[Hashes, Ints]:
        hashes, cells = terms(words)
        return _totals([(hashes, holders[part][cells])])

    return column.in_parts(count)


def _totals(parts: Sequence[tuple[Hashes, Ints]]) -> tuple[Hashes, Ints]:
    hashes, counts = map(np.concatenate, zip(*parts, strict=True))
    order = np.argsort(hashes)
    hashes = hashes[order]
    firsts = np.flatnonzero(np.r_[True, hashes[1:] != hashes[:-1]][: len(hashes)])
    return hashes[firsts], np.add.reduceat(counts[order], firsts)
