"""The differences to be bounded, with their ranges, laid out one stream after another."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np

from pattern_bounds.arrays import Bools, Floats, Ints

# A unit whose range is a smaller share of its forecasts' size is idle: it is not bet on.
NEGLIGIBLE = 1e-6


@dataclass(frozen=True)
class Units:
    """Each unit's d, the range that was known to hold it, and its forecasts' size, above 0.

    `counts` are the streams' lengths.
    """

    values: Floats
    low: Floats
    high: Floats
    size: Floats
    counts: Ints

    @property
    def staked(self) -> Bools:
        return self.high - self.low >= NEGLIGIBLE * self.size

    def mirrored(self) -> Self:
        return type(self)(-self.values, -self.high, -self.low, self.size, self.counts)

    def only(self, kept: Bools) -> Self:
        dropped = counts_among(np.flatnonzero(~kept), self.counts)
        return self._part(kept, np.subtract(self.counts, dropped))

    def pieces(self, length: int) -> Iterator[Self]:
        return (self._part(at, counts) for at, counts in spans(self.counts, length))

    def _part(self, at: Bools | slice, counts: Ints) -> Self:
        return type(self)(self.values[at], self.low[at], self.high[at], self.size[at], counts)


class InPieces(Protocol):
    """Units whose ranges may be worked out a piece at a time, which keeps them in the cache."""

    @property
    def values(self) -> Floats: ...

    @property
    def counts(self) -> Ints: ...

    def pieces(self, length: int) -> Iterator[Units]: ...


def spans(counts: Ints, length: int) -> Iterator[tuple[slice, Ints]]:
    """Successive runs of units, each with how many it has of each stream."""
    ends = np.cumsum(counts)
    for start in range(0, ends[-1], length):
        stop = start + length
        within: Ints = np.clip(ends, start, stop)
        yield slice(start, stop), np.diff(within, prepend=start)


def counts_among(places: Ints, counts: Ints) -> Ints:
    """How many of these rising places lie in each stream."""
    return np.diff(np.searchsorted(places, np.cumsum(counts)), prepend=0)


def stream_sums(values: Floats, counts: Ints) -> Floats:
    """Sums along the last axis, over runs of these lengths."""
    if len(counts) == 1:
        return np.asarray(np.einsum("...i->...", values))[..., None]
    sums, filled = np.zeros((*values.shape[:-1], len(counts))), counts > 0
    sums[..., filled] = np.add.reduceat(values, (np.cumsum(counts) - counts)[filled], axis=-1)
    return sums


def stream_products(left: Floats, right: Floats, counts: Ints) -> Floats:
    if len(counts) == 1:
        return np.array([np.einsum("i,i", left, right)])
    return stream_sums(left * right, counts)


def per_unit(values: Floats, counts: Ints) -> Floats:
    """Each stream's value for each of its units, as far as broadcasting needs."""
    return values if len(counts) == 1 else np.repeat(values, counts)
