"""Work cut into pieces that are large enough for NumPy and small enough for memory."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.data.patterns import Runs

CELLS = 2**19


def weighted_spans(weights: Ints | Floats, most: float = CELLS) -> list[slice]:
    """Consecutive items, cut wherever their running weight passes a multiple of `most`."""
    if not len(weights):
        return []
    piece = np.floor_divide(np.cumsum(weights) - weights, most)
    edges = [0, *(np.flatnonzero(np.diff(piece)) + 1).tolist(), len(weights)]
    return [slice(start, stop) for start, stop in pairwise(edges)]


def equal_sized(sizes: Ints, weights: Ints | Floats) -> list[Ints]:
    """The positions of all groups, in batches of one size and of limited weight."""
    order = np.argsort(sizes, kind="stable")
    classes = np.split(order, np.flatnonzero(np.diff(sizes[order])) + 1)
    return [same[span] for same in classes for span in weighted_spans(weights[same])]


def member_grid(groups: Runs) -> Ints:
    """The members [N, s] of groups of one size."""
    return groups.starts[:, None] + np.arange(groups.sizes[0])


def sums_by(codes: Ints, values: Floats) -> Floats:
    return np.asarray(np.bincount(codes, weights=values), dtype=float)


def crossed(first: Ints, second: Ints) -> Ints:
    """Codes that are equal where both of the given codes, which are not negative, are."""
    return first.astype(np.int64) * (int(second.max(initial=0)) + 1) + second


def common_refinement(first: Ints, second: Ints) -> Ints:
    """Codes, in order of appearance, that are equal where both the given codes are."""
    return pd.factorize(crossed(first, second))[0]


def pair_counts(sizes: Ints) -> Floats:
    return sizes * (sizes - 1.0) / 2


def pairs_within(groups: Runs) -> Iterator[tuple[Ints, Ints]]:
    """Every pair that shares a group, once."""
    group, member = groups.members()
    later = Runs(member + 1, (groups.starts + groups.sizes)[group] - member - 1)
    for span in weighted_spans(later.sizes):
        position, right = later[span].members()
        if len(right):
            yield member[span][position], right


def draw_pairs(rng: np.random.Generator, groups: Runs) -> tuple[Ints, Ints]:
    """One uniform pair from each of the groups, which have two or more members."""
    first = rng.integers(groups.sizes)
    second = (first + rng.integers(1, groups.sizes)) % groups.sizes
    return groups.starts + first, groups.starts + second
