"""The pairs of records that are worth scoring."""

from collections.abc import Sequence

import numpy as np

from pattern_bounds.arrays import Floats, Ints, Texts
from pattern_bounds.patterns.neighbours.sketches import Sketches


def candidate_pairs(
    texts: Sequence[Texts],
    numbers: Sequence[Floats] = (),
    collections: Ints | None = None,
    per_record: int = 12,
    scales: Sequence[float] | None = None,
) -> tuple[Ints, Ints]:
    sketches = Sketches(texts, numbers)
    count = sketches.records
    groups = np.zeros(count, dtype=int) if collections is None else collections
    found = []
    for row in range(count):
        others = np.flatnonzero((groups == groups[row]) & (np.arange(count) != row))
        best = others[np.argsort(-sketches.likeness(sketches.bits[row])[others])[:per_record]]
        found.append(np.minimum(best, row) * count + np.maximum(best, row))
    left, right = np.divmod(np.unique(np.concatenate(found)), count)
    return left.astype(np.int32), right.astype(np.int32)
