"""Records in, the pairs whose measurements and dates lie near each other out."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Ints
from pattern_bounds.patterns.matching.features.prepared import PreparedRecords
from pattern_bounds.threads import cores

# A k-d tree slows sharply with each further dimension.
MOST_DIMENSIONS = 5
# Beside this much text, numbers are not needed to find a match.
TELLING_TEXT = 0.01
FEWEST_NEAR = 12


def near_points(
    records: PreparedRecords, asking: Ints, among: Ints, count: int
) -> Iterator[tuple[Ints, Ints]]:
    """Ranks stand for the values, so units, skew and outliers do not matter."""
    numeric = [field for field in records.fields if np.isfinite(field.numbers).any()]
    text = np.prod([field.collision for field in records.fields if field.kind == "text"])
    if not numeric or text < TELLING_TEXT:
        return
    from scipy.spatial import KDTree

    numeric = sorted(numeric, key=lambda field: field.collision)[:MOST_DIMENSIONS]
    ranks = [pd.Series(field.numbers[field.codes]).rank(pct=True).fillna(0.5) for field in numeric]
    # Thousands of equal points would make one leaf, which every query would read through.
    jitter = np.arange(len(records)) * (1e-3 / len(records) ** 2)
    points = np.column_stack([*ranks, records.collections * 1e3 + jitter])
    nearest = range(1, min(max(count, FEWEST_NEAR) + 1, len(among)) + 1)
    found = KDTree(points[among]).query(points[asking], nearest, workers=cores())[1]
    yield asking.repeat(len(nearest)), among[found.ravel()]
