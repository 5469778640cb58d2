"""Each record as a row of bits, so that records that share rare content share many bits.

A word sets bits through its letter pairs and triples, and the rarer it is the more it sets. A
number sets bits through ever narrower ranges that hold it. Text ignores its column.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints, Texts
from pattern_bounds.patterns.neighbours.hashing import Hashes, mixed, uniform
from pattern_bounds.patterns.neighbours.threads import in_threads, slices
from pattern_bounds.patterns.neighbours.words import SPACE, Words, split_words
from pattern_bounds.progress import tracked

CELLS_AT_ONCE = 8192
WIDTH = 1024
DENSITY = 1.5


@dataclass(frozen=True)
class TextColumn:
    codes: Ints
    count: int
    parts: list[tuple[slice, Words]]


def text_column(cells: Texts) -> TextColumn:
    codes, distinct = pd.factorize(cells)
    parts = in_threads(
        lambda part: (part, split_words(distinct[part])), slices(len(distinct), CELLS_AT_ONCE)
    )
    return TextColumn(codes, len(distinct), parts)


class Sketches:
    def __init__(self, texts: Sequence[Texts], numbers: Sequence[Floats]) -> None:
        self.records = len([*texts, *numbers][0])
        self._counts = np.zeros(1 << (16 * self.records).bit_length(), dtype=np.int32)
        for cells in texts:
            column = text_column(cells)
            holders = np.bincount(column.codes).astype(np.int32)
            for part, words in column.parts:
                np.add.at(
                    self._counts, words.hashes % len(self._counts), holders[part][words.cells]
                )
        self.bits = np.zeros((self.records, WIDTH // 64), dtype=np.uint64)
        for cells in tracked(texts, "Indexing text"):
            column = text_column(cells)
            self.bits |= np.concatenate(
                [self.of_words(w, p.stop - p.start) for p, w in column.parts]
            )[column.codes]
        for index, values in enumerate(numbers):
            rows = np.flatnonzero(np.isfinite(values))
            shares = pd.Series(values[rows]).rank(pct=True).to_numpy()
            for level in range(2, 20):
                bit = (
                    mixed(np.floor(shares * 2 ** (level / 2) + level * 0.618), index * 64 + level)
                    % WIDTH
                )
                self.bits[rows, bit // 64] |= np.uint64(1) << (bit % 64)
        self.sizes = np.bitwise_count(self.bits).sum(axis=1).astype(np.float32)

    def of_words(self, words: Words, cells: int) -> Hashes:
        rarity = np.log2(
            (self.records + 1) / np.maximum(self._counts[words.hashes % len(self._counts)], 2)
        )
        letters = words.letters.astype(np.uint64)
        pairs = letters[:-1] << 21 | letters[1:]
        triples = pairs << 21 | np.where(letters[1:] == SPACE, 0, np.roll(letters, -2)[:-1])
        word_of = np.repeat(np.arange(len(rarity)), words.lengths + 1)
        chance = (DENSITY * rarity / (2 * words.lengths + 2))[word_of]
        flags = np.zeros((cells, WIDTH), dtype=bool)
        for salt, grams in enumerate((pairs, triples, pairs, triples)):
            hashes = mixed(grams, salt)
            kept = uniform(hashes) + salt // 2 < chance
            flags[words.cells[word_of[kept]], hashes[kept] % WIDTH] = True
        return np.packbits(flags, axis=1).view(np.uint64)

    def likeness(self, bits: Hashes) -> Floats:
        shared = np.bitwise_count(self.bits & bits).sum(axis=1)
        size = float(np.bitwise_count(bits).sum())
        spread = size * (WIDTH - size) * self.sizes * (WIDTH - self.sizes)
        return (WIDTH * shared - size * self.sizes) / np.sqrt(np.maximum(spread, 1))
