"""−Σ ln(1 − z·rate) over many rates, at a cost of a few passes over them for any number of z."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pattern_bounds.arrays import Floats

Complexes = NDArray[np.complexfloating[Any, Any]]

SERIES_FROM = 400
SERIES_RADIUS = 0.4
SERIES_ERROR = 1e-12


class LogProduct:
    """Rates that are small beside 1/|z| are summed as a power series, and the others one by one."""

    def __init__(self, rates: Floats) -> None:
        few = len(rates) < SERIES_FROM
        self._large = rates if few else rates[:0]
        self._start_series(rates[:0] if few else rates)

    def __call__(self, z: Complexes) -> Complexes:
        reach = float(np.abs(z).max())
        if self._largest_small * reach > SERIES_RADIUS:
            large = np.abs(self._small) > SERIES_RADIUS / reach
            self._large = np.append(self._large, self._small[large])
            self._start_series(self._small[~large])
        return self._factors(z) + self._series(z, reach)

    def _start_series(self, small: Floats) -> None:
        self._small = self._power = small
        self._largest_small = float(max(small.max(initial=0), -small.min(initial=0)))
        self._squares = float(small @ small)
        self._coefficients = [0.0, float(small.sum()), self._squares / 2]

    def _factors(self, z: Complexes) -> Complexes:
        # Real arithmetic is several times faster than NumPy's complex logarithm.
        real = 1 - np.outer(z.real, self._large)
        imaginary = np.outer(z.imag, self._large)
        modulus = np.log(real * real + imaginary * imaginary).sum(axis=1) / 2
        return 1j * np.arctan2(imaginary, real).sum(axis=1) - modulus

    def _series(self, z: Complexes, reach: float) -> Complexes:
        # The term of degree k is at most Σ rate²·reach²·ratioᵏ⁻².
        first, ratio = self._squares * reach**2, self._largest_small * reach
        while first * ratio ** (len(self._coefficients) - 2) > SERIES_ERROR:
            fresh = self._power is self._small
            self._power = np.multiply(self._power, self._small, out=None if fresh else self._power)
            self._coefficients.append(float(self._power @ self._small) / len(self._coefficients))
        return np.polyval(self._coefficients[::-1], z)
