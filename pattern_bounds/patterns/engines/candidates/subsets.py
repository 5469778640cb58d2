"""Values of a group's members in; their maximum or sum over each of its subsets out.

In the shapes, N counts groups, s their members, T the subsets of each and R the rows asked for.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pattern_bounds.arrays import Bools, Floats, Ints

Values = NDArray[Any]
# Selects from an array [N, ..., T] the part [R, ..., T or 1] that each row is about.
Pick = Callable[[Values], Values]


@dataclass(frozen=True)
class EverySubset:
    """All non-empty subsets. Those with member i are those without it plus i, so work doubles."""

    size: int

    @property
    def count(self) -> int:
        return 2**self.size - 1

    @property
    def masks(self) -> Bools:
        bits = np.arange(self.size)[:, None]
        return ((np.arange(1, 2**self.size, dtype=np.int32) >> bits) & 1).astype(bool)[None]

    def largest(self, values: Values, pick: Pick) -> Values:
        return _doubled(np.maximum, values)[:, 1:]

    def total(self, values: Floats, pick: Pick) -> Floats:
        return _doubled(np.add, values)[:, 1:]

    def largest_pair(self, matrix: Values) -> Values:
        return _doubled_pairs(np.maximum, matrix)[:, 1:]

    def total_pairs(self, matrix: Floats) -> Floats:
        return _doubled_pairs(np.add, matrix)[:, 1:]


def _doubled(combine: np.ufunc, values: Values) -> Values:
    out = np.zeros((len(values), 2 ** values.shape[1]), dtype=values.dtype)
    for i in range(values.shape[1]):
        combine(out[:, : 2**i], values[:, i, None], out=out[:, 2**i : 2 ** (i + 1)])
    return out


def _doubled_pairs(combine: np.ufunc, matrix: Values) -> Values:
    out = np.zeros((len(matrix), 2 ** matrix.shape[1]), dtype=matrix.dtype)
    for i in range(1, matrix.shape[1]):
        with_i = _doubled(combine, matrix[:, i, :i])
        combine(out[:, : 2**i], with_i, out=out[:, 2**i : 2 ** (i + 1)])
    return out


@dataclass(frozen=True)
class DrawnSubsets:
    """`masks[group, member, subset]` says who is in."""

    masks: Bools

    @property
    def count(self) -> int:
        return self.masks.shape[2]

    def largest(self, values: Values, pick: Pick) -> Values:
        return (pick(self.masks) * values[:, :, None]).max(axis=1)

    def total(self, values: Floats, pick: Pick) -> Floats:
        return np.einsum("rst,rs->rt", pick(self.masks), values)

    def largest_pair(self, matrix: Values) -> Values:
        out = np.zeros((len(matrix), self.count), dtype=matrix.dtype)
        for i in range(1, matrix.shape[1]):
            # In a large group every subset soon meets a large value, and few pairs can add to it.
            others = np.flatnonzero((matrix[:, i, :i] > out.min(axis=1, keepdims=True)).any(axis=0))
            if len(others):
                with_i = (self.masks[:, others] * matrix[:, i, others, None]).max(axis=1)
                np.maximum(out, with_i * self.masks[:, i], out=out)
        return out

    def total_pairs(self, matrix: Floats) -> Floats:
        masks = self.masks.astype(float)
        return np.einsum("nst,nst->nt", matrix @ masks, masks) / 2


Subsets = EverySubset | DrawnSubsets


def draw_masks(rng: np.random.Generator, size: int, fewest: Ints) -> Bools:
    """Independent subsets [N, s, T], each uniform over those of size `fewest[N, T]` or more."""
    wanted = fewest.ravel()
    masks = rng.integers(2, size=(len(wanted), size), dtype=bool)
    redo = np.flatnonzero(masks.sum(axis=1) < wanted)
    while len(redo):
        masks[redo] = rng.integers(2, size=(len(redo), size), dtype=bool)
        redo = redo[masks[redo].sum(axis=1) < wanted[redo]]
    return np.ascontiguousarray(masks.reshape(*fewest.shape, size).transpose(0, 2, 1))
