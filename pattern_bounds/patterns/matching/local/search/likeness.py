"""Two records in, the share of their information that they have in common out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.matching.local.search.hashing import Hashes, mixed
from pattern_bounds.patterns.matching.local.search.sketches import WIDTH, Sketcher, bits_set
from pattern_bounds.patterns.matching.local.search.space import Space
from pattern_bounds.patterns.matching.local.search.text import TextColumn


@dataclass(frozen=True)
class Batch:
    """Some records, along the last axis of each array. `sizes` counts their sketches' bits."""

    sketches: Hashes
    sizes: Floats
    points: Floats
    norms: Floats

    def __getitem__(self, part: slice) -> "Batch":
        return Batch(
            self.sketches[:, part], self.sizes[part], self.points[:, part], self.norms[part]
        )


class Index:
    """Text and numbers are weighed together in bits of a sketch."""

    def __init__(self, columns: Sequence[TextColumn], space: Space) -> None:
        self.records, self.space = space.points.shape[1], space
        self.sketcher = Sketcher(columns, self.records)
        self.sketches = self.sketcher.of_records(columns, self.records)
        self._sizes = bits_set(self.sketches.T).astype(np.float32)
        held = self._sizes * (1 - self._sizes / WIDTH)
        for points, worth in zip(space.points, space.worth, strict=True):
            held[~np.isnan(points)] += self.sketcher.density * worth
        self._norms = np.sqrt(np.maximum(held, 1))

    def batch(self, rows: Ints) -> Batch:
        sketches = np.ascontiguousarray(self.sketches.take(rows, axis=0).T)
        return Batch(sketches, self._sizes[rows], self.space.points[:, rows], self._norms[rows])

    def likeness(self, one: Batch, other: Batch) -> Floats:
        """1 for equal records and about 0 for unrelated ones. A batch of one is broadcast."""
        by_chance = one.sizes * other.sizes / WIDTH
        shared = bits_set(one.sketches & other.sketches) - by_chance
        for first, second, worth in zip(one.points, other.points, self.space.worth, strict=True):
            # Each doubling of a gap halves its surprise.
            gaps = (first - second).astype(np.float32)
            bits = np.float32(worth) - np.log2(1 + gaps * gaps) / 2
            shared += self.sketcher.density * np.where(np.isnan(bits), 0, np.maximum(bits, -2))
        return shared / (one.norms * other.norms)


def content_hashes(
    columns: Sequence[TextColumn], numbers: Sequence[Floats], records: int
) -> Hashes:
    """Equal for records with equal cells. They give an order that owes nothing to the rows'."""
    hashes = np.zeros(records, dtype=np.uint64)
    for column in columns:
        encoded = np.array(
            [cell.encode(errors="replace") for cell in column.distinct], dtype=object
        )
        hashes = mixed(hashes ^ pd.util.hash_array(encoded, categorize=False)[column.codes])
    for values in numbers:
        canonical = np.where(np.isfinite(values), values + 0.0, np.inf).astype(np.float64)
        hashes = mixed(hashes ^ canonical.view(np.uint64))
    return hashes
