"""Units in; the log wealth of every stake in every stream out, from one pass.

Each value is at most the exact one, so a limit made from it errs on the safe side.
docs/theory/compare.md, "Computing it", says why.
"""

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.series.compare.bounds.stakes import MOST_AT_RISK, STAKES, log_gains
from pattern_bounds.series.compare.bounds.units import (
    InPieces,
    Units,
    counts_among,
    per_unit,
    stream_products,
    stream_sums,
)

# For |x| ≤ SMALL, ln(1 + x) is at least the polynomial with these coefficients of x, x², …
SMALL = 1 / 8
COEFFICIENTS = np.array([1, -1 / 2, 1 / 3, -1 / 4, 1 / 5, -1 / (6 * (1 - SMALL))])
POWERS = np.arange(1, len(COEFFICIENTS) + 1)
# The stakes in use, as shares of the largest. Any smaller ones are in the reserve, and add nothing.
RATIOS = STAKES[:81] / STAKES[0]
TERMS = COEFFICIENTS[:, None] * RATIOS ** POWERS[:, None]
# So many numbers stay in the processor's cache.
PIECE = 2**16


class Tally:
    """Each stream's sums over its staked units, which serve any stake up to its `ceiling`.

    `scale` is the length of its first range. `idle` has the sums of the other units' two ends.
    """

    def __init__(self, units: InPieces, ceiling: Floats) -> None:
        self.ceiling, self.idle = ceiling, np.zeros(2)
        self.count, self.scale, self.total, self.centre, self.low, self.high = np.zeros(
            (6, len(ceiling))
        )
        self._moments = np.zeros((len(ceiling), len(POWERS)))
        self._large: list[Floats] = []
        self._large_counts: Ints = np.zeros(len(ceiling), dtype=np.int64)
        for piece in units.pieces(PIECE):
            staked = piece.staked
            if staked.all():
                self._add(piece)
                continue
            idle = np.flatnonzero(~staked)
            self.idle += piece.low[idle].sum(), piece.high[idle].sum()
            if staked.any():
                self._add(piece.only(staked))

    def log_gains(self, top: Floats) -> Floats:
        """[lower or upper side, stream, stake]: Σ log_gains at the stakes top[stream]·RATIOS."""
        gains = _by_polynomial(self._moments * (top / self.ceiling)[:, None] ** POWERS)
        if self._large:
            gains += _of_large_units(np.hstack(self._large), self._large_counts, top)
        return gains

    def _add(self, piece: Units) -> None:
        counts, widths = piece.counts, piece.high - piece.low
        starts, opening = np.cumsum(counts) - counts, (counts > 0) & (self.count == 0)
        self.scale[opening] = widths[starts[opening]]
        centres = self._centres(piece, starts)
        errors, ceiling = piece.values - centres, per_unit(self.ceiling, counts)
        scaled = errors * ceiling
        # Past these sizes the polynomial does not hold, or g may not be ḡ.
        large = np.flatnonzero((np.abs(scaled) > SMALL) | (widths > MOST_AT_RISK / ceiling))
        if len(large):
            values, scaled[large] = piece.values[large], 0
            heights = (values - piece.low[large], piece.high[large] - values)
            self._large.append(np.stack([errors[large], *heights]))
            self._large_counts += counts_among(large, counts)
        self._moments += _moments(scaled, counts)
        self.count += counts
        self.total += stream_sums(piece.values, counts)
        self.centre += stream_sums(centres, counts)
        self.low += stream_sums(piece.low, counts)
        self.high += stream_sums(piece.high, counts)

    def _centres(self, piece: Units, starts: Ints) -> Floats:
        """ḡ: the sum of the stream's earlier values over the unit's number, kept in its range."""
        sums = np.zeros(len(piece.values) + 1)
        np.cumsum(piece.values, out=sums[1:])
        centres = sums[:-1] + per_unit(self.total - sums[starts], piece.counts)
        centres /= np.arange(1.0, len(sums)) + per_unit(self.count - starts, piece.counts)
        return np.minimum(np.maximum(centres, piece.low, out=centres), piece.high, out=centres)


def _moments(scaled: Floats, counts: Ints) -> Floats:
    square = scaled * scaled
    cube = square * scaled
    halves = ((scaled, scaled), (square, scaled), (square, square), (cube, square), (cube, cube))
    higher = (stream_products(left, right, counts) for left, right in halves)
    return np.stack([stream_sums(scaled, counts), *higher], axis=1)


def _by_polynomial(moments: Floats) -> Floats:
    return np.stack([moments @ TERMS, (moments * (-1.0) ** POWERS) @ TERMS])


def _of_large_units(large: Floats, counts: Ints, top: Floats) -> Floats:
    """Exactly, down to the stake at which these units too are small."""
    (errors, above_low, below_high), tops = large, per_unit(top, counts)
    size = tops * np.maximum(np.abs(errors) / SMALL, (above_low + below_high) / MOST_AT_RISK)
    exact = int((size.max() * RATIOS > 1).sum())
    gains = np.empty((2, len(top), len(RATIOS)))
    if exact < len(RATIOS):
        rest = _by_polynomial(_moments(errors * tops * RATIOS[exact], counts))
        gains[..., exact:] = rest[..., : len(RATIOS) - exact]
    at_once = max(1, PIECE // len(errors))
    for first in range(0, exact, at_once):
        some = slice(first, min(first + at_once, exact))
        stakes = RATIOS[some, None] * tops
        gains[0, :, some] = stream_sums(log_gains(stakes, errors, above_low), counts).T
        gains[1, :, some] = stream_sums(log_gains(stakes, -errors, below_high), counts).T
    return gains
