"""Cells in any script in, their words out."""

import unicodedata
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Ints, Texts
from pattern_bounds.patterns.matching.features.text import (
    DROPPED,
    LETTER,
    POINT_BITS,
    SPACE,
    roles_of,
)
from pattern_bounds.patterns.matching.local.search.hashing import Hashes, mixed

MOST_CHARACTERS = 256


@dataclass(frozen=True)
class Words:
    """`letters` holds the code points of all the words, with one space before and after each.

    `lengths` and `cells` have an entry for each word; `cell_count` includes cells with none.
    """

    letters: Ints
    lengths: Ints
    cells: Ints
    cell_count: int

    @property
    def starts(self) -> Ints:
        return np.cumsum(self.lengths + 1) - self.lengths

    def hashes(self) -> Hashes:
        return _run_hashes(self.letters[self.letters != SPACE], self.lengths)

    def joined_hashes(self) -> tuple[Hashes, Ints]:
        """Each cell of several words as if it were typed as one, and which cells those are."""
        cells, firsts, counts = np.unique(self.cells, return_index=True, return_counts=True)
        lengths = np.add.reduceat(self.lengths, firsts)
        hashes = _run_hashes(self.letters[self.letters != SPACE], lengths)
        return hashes[counts > 1], cells[counts > 1]

    def end_hashes(self, size: int) -> tuple[Hashes, Ints]:
        """The first and the last `size` letters of each longer word, and their cells."""
        longer = self.lengths > size
        starts = self.starts[longer]
        firsts = np.r_[starts, starts + self.lengths[longer] - size]
        letters = self.letters[firsts[:, None] + np.arange(size)].ravel()
        return _run_hashes(letters, np.full(len(firsts), size)), np.tile(self.cells[longer], 2)


def split_words(cells: Texts) -> Words:
    """Without case, accents or punctuation."""
    joined = "\0".join([cell[:MOST_CHARACTERS].replace("\0", " ") for cell in cells])
    plain = unicodedata.normalize("NFKD", f"\0{joined}\0").casefold()
    points = np.frombuffer(plain.encode("utf-32-le", "replace"), dtype="<u4")
    roles = roles_of().take(points, mode="clip")
    points, is_letter = points[roles != DROPPED], roles[roles != DROPPED] == LETTER
    edges = np.flatnonzero(is_letter[1:] != is_letter[:-1]) + 1
    cell_of = np.searchsorted(np.flatnonzero(points == 0), edges[::2]) - 1
    letters = np.where(is_letter, points, SPACE)[is_letter | np.r_[True, is_letter[:-1]]]
    return Words(letters, edges[1::2] - edges[::2], cell_of, len(cells))


def _run_hashes(points: Ints, lengths: Ints) -> Hashes:
    """One hash for each run of code points; the runs lie end to end, and none is empty."""
    firsts = np.cumsum(lengths) - lengths
    places = np.arange(len(points)) - np.repeat(firsts, lengths)
    return np.add.reduceat(mixed((places << POINT_BITS) + points), firsts)
