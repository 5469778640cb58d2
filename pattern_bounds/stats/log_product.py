"""−Σ ln(1 − z·rate) over many rates, at a cost of a few passes over them for any number of z."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pattern_bounds.arrays import Bools, Floats

Complexes = NDArray[np.complexfloating[Any, Any]]

SERIES_FROM = 400
SERIES_RADIUS = 0.4
SERIES_ERROR = 1e-12


def tallied(values: Floats, counts: Floats | None) -> Floats:
    """Terms whose sum takes each value `counts` times, or once."""
    return values if counts is None else values * counts


class LogProduct:
    """Rates that are small beside 1/|z| are summed as a power series, and the others one by one."""

    def __init__(self, rates: Floats, counts: Floats | None = None) -> None:
        self._large = self._large_counts = rates[:0]
        self._start_series(rates, counts)
        if len(rates) < SERIES_FROM:
            self._take_from_series(np.ones(len(rates), dtype=bool))

    def __call__(self, z: Complexes) -> Complexes:
        reach = float(np.abs(z).max())
        if self._largest_small * reach > SERIES_RADIUS:
            self._take_from_series(np.abs(self._small) > SERIES_RADIUS / reach)
        return self._factors(z) + self._series(z, reach)

    def _take_from_series(self, large: Bools) -> None:
        counts = self._counts
        taken = np.ones(large.sum()) if counts is None else counts[large]
        self._large = np.append(self._large, self._small[large])
        self._large_counts = np.append(self._large_counts, taken)
        self._start_series(self._small[~large], None if counts is None else counts[~large])

    def _start_series(self, small: Floats, counts: Floats | None) -> None:
        self._small, self._counts, self._power = small, counts, tallied(small, counts)
        self._largest_small = float(max(small.max(initial=0), -small.min(initial=0)))
        self._squares = float(self._power @ small)
        self._coefficients = [0.0, float(self._power.sum()), self._squares / 2]

    def _factors(self, z: Complexes) -> Complexes:
        # Real arithmetic is several times faster than NumPy's complex logarithm.
        real = 1 - np.outer(z.real, self._large)
        imaginary = np.outer(z.imag, self._large)
        modulus = np.log(real * real + imaginary * imaginary) @ self._large_counts / 2
        return 1j * (np.arctan2(imaginary, real) @ self._large_counts) - modulus

    def _series(self, z: Complexes, reach: float) -> Complexes:
        # The term of degree k is at most Σ rate²·reach²·ratioᵏ⁻².
        first, ratio = self._squares * reach**2, self._largest_small * reach
        while first * ratio ** (len(self._coefficients) - 2) > SERIES_ERROR:
            fresh = self._power is self._small
            self._power = np.multiply(self._power, self._small, out=None if fresh else self._power)
            self._coefficients.append(float(self._power @ self._small) / len(self._coefficients))
        return np.polyval(self._coefficients[::-1], z)
