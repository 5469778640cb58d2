"""Columns of numbers in, scaled coordinates and the pairs of near points out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.matching.local.search.hashing import mixed, uniform
from pattern_bounds.threads import cores, slices

FEWEST_BITS = 2.0
FARTHEST = 1e12
# A k-d tree slows sharply with each further dimension.
MOST_DIMENSIONS = 5
MOST_TREES = 6
POINTS_AT_ONCE = 65_536


@dataclass(frozen=True)
class Space:
    """`points` has a row for each column; NaN if empty. `worth` is what agreeing tells, in bits."""

    points: Floats
    worth: Floats


def space_of(numbers: Sequence[Floats], scales: Sequence[float] | None, records: int) -> Space:
    """With no scales, ranks stand for the values, so units, skew and outliers do not matter."""
    points, worth = [], []
    for index, column in enumerate(numbers):
        values = np.where(np.isfinite(column), column, np.nan)
        distinct = np.unique(values[~np.isnan(values)])
        if len(distinct) < 2 or (scales is not None and not np.isfinite(scales[index])):
            continue
        if scales is None or scales[index] <= 0:
            # Together, the columns resolve pairs of records and not just records.
            bits = min(
                max(2 * np.log2(records) / len(numbers), FEWEST_BITS), np.log2(len(distinct))
            )
            points.append(pd.Series(values).rank(pct=True).to_numpy() * 2 ** (bits + 1))
        else:
            with np.errstate(over="ignore"):
                steps = (values - distinct[len(distinct) // 2]) / scales[index]
            points.append(np.clip(steps, -FARTHEST, FARTHEST))
            low, high = np.nanquantile(points[-1], (0.1, 0.9))
            bits = min(np.log2(2 + (high - low) / 2), np.log2(len(distinct)))
        worth.append(bits)
    return Space(np.array(points).reshape(len(points), records), np.array(worth))


def number_orders(space: Space, turns: int) -> list[np.ndarray]:
    """Values to sort the records by: a few columns themselves, or many by halves, in turns."""
    if len(space.points) <= MOST_DIMENSIONS:
        return list(space.points)
    upper = np.array([points > np.nanmean(np.unique(points)) for points in space.points])
    places = 2 ** np.arange(min(len(upper), 31), dtype=np.int32)
    shuffles = (np.argsort(mixed(np.arange(len(upper)), turn)) for turn in range(turns))
    return [places @ upper[shuffle[: len(places)]] for shuffle in shuffles]


def near_pairs(space: Space, rows: Ints, groups: Ints, count: int) -> Iterator[tuple[Ints, Ints]]:
    """Places among the rows: each with its `count` nearest, in a few sets of columns."""
    from scipy.spatial import KDTree

    points = space.points[:, rows]
    for columns, asking in _views(~np.isnan(points), space.worth):
        held = np.flatnonzero(~np.isnan(points[columns]).any(axis=0))
        # Thousands of equal points would make one leaf, which every query would read through.
        jitter = [uniform(mixed(held, int(column))) / 64 for column in columns]
        apart = groups[held] * (8 * FARTHEST)
        tree = KDTree(np.column_stack([*(points[np.ix_(columns, held)] + jitter), apart]))
        # In the tree's own order, one query finds the last one's nodes still in the cache.
        askers = tree.indices[asking[held][tree.indices]]
        nearest = range(1, min(count + 1, len(held)) + 1)
        for part in slices(len(askers), POINTS_AT_ONCE):
            found = tree.query(tree.data[askers[part]], nearest, eps=0.5, workers=cores())[1]
            yield held[askers[part]].repeat(len(nearest)), held[found.ravel()]


def _views(filled: np.ndarray, worth: Floats) -> Iterator[tuple[Ints, np.ndarray]]:
    """Sets of columns, and the records to look up in each: those that have just these filled."""
    by_worth = np.argsort(-worth, kind="stable")
    bands = np.array_split(by_worth, -(-len(worth) // MOST_DIMENSIONS) or 1)[:MOST_TREES]
    for band in bands:
        flags = 1 << np.arange(len(band))
        shapes = flags @ filled[band]
        counts = np.bincount(shapes, minlength=1)
        for shape in np.argsort(-counts, kind="stable")[: MOST_TREES // len(bands)]:
            if shape and counts[shape]:
                yield band[flags & shape > 0], shapes == shape
