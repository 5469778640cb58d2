"""A closer look at the records that most resemble a drawn one."""

from collections.abc import Sequence

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.matching.local.search.likeness import Index
from pattern_bounds.patterns.matching.local.search.text import TextColumn

RIDGE = 0.5
GO_BETWEENS = 8
# Below this rank the shortlist is taken to hold strangers only.
STRANGERS = 250
VERY_ALIKE = 0.6


def closer_likeness(index: Index, columns: Sequence[TextColumn], row: int, others: Ints) -> Floats:
    """The likeness, with what is common among these records counted for less."""
    drawn, batch = index.batch(np.array([row])), index.batch(others)
    extra = _reweighted(index, row, others) + index.sketcher.density * _equal(columns, row, others)
    direct = best = index.likeness(drawn, batch) + extra / (drawn.norms * batch.norms)
    # A person's old and new records may share little, and yet each resemble a third.
    for between in np.argsort(-direct, kind="stable")[:GO_BETWEENS]:
        onward = index.likeness(batch[between : between + 1], batch)
        best = np.maximum(best, max(direct[between], 0) * onward)
    return best


def outstanding(ranked: Floats, strangers: float) -> int:
    """How many of these falling likenesses reach a level that only so many strangers would."""
    if len(ranked) < 2 * STRANGERS:
        return int((ranked >= VERY_ALIKE).sum())
    # In an exponential tail, likeness rises by equal steps as the rank is halved.
    step = (ranked[STRANGERS] - ranked[-1]) / np.log(len(ranked) / STRANGERS)
    return int((ranked >= min(ranked[STRANGERS] + step * np.log(STRANGERS / strangers), 1)).sum())


def _reweighted(index: Index, row: int, others: Ints) -> Floats:
    """The change in shared bits if those that go together, as a town and its postcode, count once.

    The weights are a linear discriminant between the drawn record and the others.
    """
    places = np.flatnonzero(np.unpackbits(index.sketches[row].view(np.uint8)))
    if not len(places):
        return np.zeros(len(others))
    bits = np.unpackbits(index.sketches[others].view(np.uint8), axis=1)
    shared = bits[:, places] - bits.mean(axis=1, keepdims=True)
    centre = shared.mean(axis=0)
    covariance = (shared - centre).T @ (shared - centre) / len(others)
    weights = np.linalg.solve(covariance + RIDGE * np.eye(len(places)), 1 - centre)
    return shared @ (weights / max(np.abs(weights).mean(), 1e-9) - 1)


def _equal(columns: Sequence[TextColumn], row: int, others: Ints) -> Floats:
    """Bits for whole cells that are equal, by how few of the others have them."""
    bits = np.zeros(len(others))
    for column in columns:
        if column.distinct[column.codes[row]]:
            equal = column.codes[others] == column.codes[row]
            bits[equal] += np.log2(len(others) / max(equal.sum(), 1))
    return bits
