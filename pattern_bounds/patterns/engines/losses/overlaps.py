"""A partition in, its losses out, in closed form from its contingency table with the truth.

Counts of subsets are scaled by a power of two first, so patterns of thousands do not overflow.
"""

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.data.batches import common_refinement, pair_counts, sums_by
from pattern_bounds.patterns.data.patterns import Patterns


class Overlaps:
    """A *cell* is the non-empty overlap of one pattern and one group."""

    def __init__(self, data: Patterns, groups: Ints) -> None:
        cell = common_refinement(data.pattern, groups)
        self._data = data
        self._size = np.bincount(cell)
        example = np.empty(len(self._size), dtype=np.intp)
        example[cell] = np.arange(len(data))
        self._pattern, self._group = data.pattern[example], groups[example].astype(np.intp)
        self._collection = data.collection[example]
        self._pattern_size = data.patterns.sizes[self._pattern]
        self._group_size = np.bincount(groups)[self._group]

    def misses(self, selector: str) -> Floats:
        """miss(P) for each pattern."""
        if selector == "pairs":
            pairs = pair_counts(self._data.patterns.sizes)
            return (pairs - self._by_pattern(pair_counts(self._size))) / np.maximum(pairs, 1)
        return np.clip(1 - self._by_pattern(self._shares(selector)), 0, 1)

    def false_link_rates(self, selector: str) -> Floats:
        """For each pattern, its links to all others over their number of members."""
        links = self._by_pattern(self._shares(selector) * (self._group_size - self._size))
        return links / (len(self._data) - self._data.patterns.sizes)

    def links_to(self, partners: Ints, selector: str) -> Floats:
        """link(P, partner) for each row of partners; a negative partner gives 0."""
        width, shares = len(self._data), self._shares(selector)
        cells = pd.Index(self._pattern * width + self._group)
        sizes = np.append(self._size, 0)
        links = []
        for partner in partners:
            wanted = partner[self._pattern].astype(np.intp) * width + self._group
            links.append(self._by_pattern(shares * sizes[cells.get_indexer(wanted)]))
        return np.array(links)

    def _shares(self, selector: str) -> Floats:
        """The share of a pattern's sets V that lie inside each of its cells."""
        size, whole = self._size, self._pattern_size
        return (
            size / whole if selector == "pairs" else _subsets(size, whole) / _subsets(whole, whole)
        )

    def _by_pattern(self, values: Floats) -> Floats:
        return sums_by(self._pattern, values)

    def _by_collection(self, values: Floats) -> Floats:
        return sums_by(self._collection, values)

    def error_shares(self, selector: str) -> tuple[Floats, Floats]:
        """Of each collection's selected sets: the share wrongly refused, and wrongly accepted."""
        scales, totals = _scales(self._data, selector), _selected_sets(self._data, selector)
        scale = scales[self._collection]
        inside = _own_sets(selector, self._size, scale)
        # Differences are taken pattern by pattern, so that an intact giant adds exactly zero.
        whole = _own_sets(selector, self._data.patterns.sizes, scales[self._data.home])
        missed = sums_by(self._data.home, whole - self._by_pattern(inside))
        if selector == "greedy":
            false = _extensions(self._size, scale) * (self._group_size - self._size)
        else:
            mixed = _own_sets(selector, self._group_size, scale)
            mixed -= sums_by(self._group, inside)[self._group]
            false = mixed * self._size / self._group_size
        return missed / totals, self._by_collection(false) / totals

    def bcubed_losses(self) -> Floats:
        """1 − F1 for each collection, with precision and recall averaged over observations."""
        squares, observations = self._size**2.0, self._data.collections.sizes
        precision = self._by_collection(squares / self._group_size) / observations
        recall = self._by_collection(squares / self._pattern_size) / observations
        return np.clip(1 - 2 * precision * recall / (precision + recall), 0, 1)

    def linked_pairs(self) -> tuple[float, float]:
        """How many true pairs, and how many false ones, share a group."""
        false = self._size * (self._group_size - self._size) / 2
        return float(pair_counts(self._size).sum()), float(false.sum())


def true_shares(data: Patterns, selector: str) -> Floats:
    """The share of each collection's selected sets that lie inside a pattern."""
    inside = _own_sets(selector, data.patterns.sizes, _scales(data, selector)[data.home])
    return np.minimum(sums_by(data.home, inside) / _selected_sets(data, selector), 1)


def _selected_sets(data: Patterns, selector: str) -> Floats:
    """Each collection's scaled number of selected sets, taken as 1 where there are none."""
    scales = _scales(data, selector)
    if selector == "pairs":
        return np.maximum(pair_counts(data.collections.sizes), 1)
    if selector == "all":
        return _subsets(data.collections.sizes, scales)
    sizes, scale = data.patterns.sizes, scales[data.home]
    outsiders = data.collections.sizes[data.home] - sizes
    return sums_by(data.home, _subsets(sizes, scale) + _extensions(sizes, scale) * outsiders)


def _scales(data: Patterns, selector: str) -> Ints:
    return data.collections.sizes if selector == "all" else data.largest_patterns


def _own_sets(selector: str, sizes: Ints, scale: Ints) -> Floats:
    return pair_counts(sizes) if selector == "pairs" else _subsets(sizes, scale)


def _subsets(sizes: Ints, scale: Ints) -> Floats:
    """(2^size − 1)/2^scale."""
    return np.exp2(sizes - scale) - np.exp2(-scale)


def _extensions(sizes: Ints, scale: Ints) -> Floats:
    """Sets per outsider. A pair across two patterns arises from both, so it counts half."""
    return _subsets(sizes, scale) - sizes / 2 * np.exp2(-scale)
