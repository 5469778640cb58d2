"""Turn predicted labels, or the transitive closure of linked pairs, into partitions."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Ints
from pattern_bounds.patterns.data.batches import common_refinement, weighted_spans
from pattern_bounds.patterns.data.patterns import Patterns, Runs
from pattern_bounds.patterns.engines.candidates.thresholded import Thresholded
from pattern_bounds.progress import tracked

OBSERVATIONS_PER_BATCH = 5000


@dataclass(frozen=True)
class Partitions:
    """`groups[k]` gives each observation's group, a code below the number of observations.

    No group spans two collections. If `nested`, each partition refines or coarsens the others.
    """

    groups: list[Ints]
    nested: bool = False

    def __len__(self) -> int:
        return len(self.groups)


def from_codes(columns: Iterable[Ints], data: Patterns) -> Partitions:
    """Equal codes share a group, and each negative one is a group of one."""
    alone = np.arange(len(data))
    groups = (np.where(codes < 0, alone, codes + len(data)) for codes in columns)
    return Partitions([common_refinement(data.collection, codes) for codes in groups])


def closure(candidates: Thresholded, data: Patterns) -> Partitions:
    """The connected parts of each whole collection, at each threshold."""
    by_level = np.empty((len(candidates), len(data)), dtype=np.int32)
    batches = weighted_spans(data.collections.sizes, OBSERVATIONS_PER_BATCH)
    for span in tracked(batches, "Connecting collections"):
        collections = data.collections[span]
        start = int(collections.starts[0])
        parts = _connected_parts(candidates, collections)
        by_level[:, start : start + parts.shape[1]] = parts + start
    return Partitions([by_level[level - 1] for level in candidates.needed_levels], nested=True)


def _connected_parts(candidates: Thresholded, collections: Runs) -> Ints:
    """Pairs come in pieces. A spanning forest of the strongest ones remembers all that matters."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components, minimum_spanning_tree

    start, size, top = collections.starts[0], int(collections.sizes.sum()), len(candidates)
    parts = np.tile(np.arange(size, dtype=np.int32), (top, 1))
    forest = csr_array((size, size))
    for left, right, level in candidates.linked_pairs(collections):
        left, right = (left - start).astype(np.int32), (right - start).astype(np.int32)
        new = parts[level - 1, left] != parts[level - 1, right]
        if new.any():
            weakness = top + 1.0 - level[new]
            edges = csr_array((weakness, (left[new], right[new])), shape=(size, size))
            forest = minimum_spanning_tree(forest + edges)
            for index in range(int(level[new].max())):
                passing = forest.copy()
                passing.data[passing.data > top - index] = 0
                passing.eliminate_zeros()
                parts[index] = connected_components(passing, directed=False)[1]
    return parts
