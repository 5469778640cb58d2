"""A record's text in, a row of bits out. Records that share rare words share many bits.

A word sets bits through its letter pairs and triples, so a typing error changes only some of
them. The rarer the word, the more it sets. Its column plays no part.
"""

from collections.abc import Sequence

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.matching.features.text import POINT_BITS, SPACE
from pattern_bounds.patterns.matching.local.search.hashing import Hashes, mixed, uniform
from pattern_bounds.patterns.matching.local.search.text import CELLS_AT_ONCE, TextColumn, Vocabulary
from pattern_bounds.patterns.matching.local.search.words import Words
from pattern_bounds.progress import tracked
from pattern_bounds.threads import slices

WIDTH = 1024
# With many more bits set, unrelated records would share too many by chance.
MEAN_BITS_SET = 200
MOST_DENSITY = 4.0
# Pairs survive more typing errors than triples, but are more often shared by chance.
PAIRS_SHARE = 0.25


class Sketcher:
    """`density` is the number of bits that a word sets for each bit of its rarity."""

    def __init__(self, columns: Sequence[TextColumn], records: int) -> None:
        self._vocabulary = Vocabulary(columns, lambda words: (words.hashes(), words.cells))
        counts = self._vocabulary.counts
        # A word seen once is as likely a typing error, so it counts as seen twice.
        self._rarities = np.log2(1 + records / np.append(counts, 2))
        uses = np.append(counts, self._vocabulary.total - counts.sum())
        mean_rarity = float((uses * self._rarities).sum()) / max(records, 1)
        self.density = MEAN_BITS_SET / max(mean_rarity, MEAN_BITS_SET / MOST_DENSITY)
        self.words_a_record = self._vocabulary.total / max(records, 1)

    def rarities(self, words: Words) -> Floats:
        """In bits."""
        return self._rarities[self._vocabulary.places(words.hashes())]

    def of_cells(self, words: Words) -> Hashes:
        letters = words.letters.astype(np.uint64)
        pairs = letters[:-1] << POINT_BITS | letters[1:]
        thirds = np.where(letters[1:] == SPACE, 0, np.roll(letters, -2)[:-1])
        triples = pairs << POINT_BITS | thirds
        grams = words.lengths + 1
        bits_a_gram = np.repeat(self.density * self.rarities(words) / grams, grams)
        cells = np.repeat(words.cells * WIDTH, grams)
        flags = np.zeros(words.cell_count * WIDTH, dtype=bool)
        # A gram has the same draws in every word, so a mistyped word keeps the right one's bits.
        for hashes, share in ((mixed(pairs), PAIRS_SHARE), (mixed(triples), 1 - PAIRS_SHARE)):
            copies = share * bits_a_gram - uniform(hashes)
            for copy in range(int(np.ceil(copies.max(initial=0)))):
                kept = np.flatnonzero(copies > copy)
                flags[cells[kept] + (mixed(hashes[kept], copy) % WIDTH).astype(np.int64)] = True
        return np.packbits(flags).view("<u8").reshape(words.cell_count, WIDTH // 64)

    def of_records(self, columns: Sequence[TextColumn], records: int) -> Hashes:
        sketches = np.zeros((records, WIDTH // 64 if columns else 0), dtype=np.uint64)
        for column in tracked(columns, "Indexing text"):
            self._add(column, sketches)
        return sketches

    def _add(self, column: TextColumn, sketches: Hashes) -> None:
        of_cells = np.empty((len(column.distinct), WIDTH // 64), dtype=np.uint64)
        column.in_parts(lambda part, words: np.copyto(of_cells[part], self.of_cells(words)))
        for part in slices(len(sketches), CELLS_AT_ONCE):
            sketches[part] |= of_cells[column.codes[part]]


def bits_set(sketches: Hashes) -> Ints:
    """Along the first axis, over which NumPy sums fastest."""
    return np.bitwise_count(sketches).sum(axis=0, dtype=np.uint16)
