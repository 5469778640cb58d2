"""Losses of a classifier's margins y·h(x). NaN stays NaN."""

import numpy as np

from pattern_bounds.arrays import Floats


def errors(margins: Floats) -> Floats:
    """A margin of 0 is an error."""
    return np.heaviside(-margins, 1.0)


def hinge(margins: Floats, rho: float) -> Floats:
    """(ρ − y·h)₊/ρ, the empirical term of Theorem 3."""
    with np.errstate(over="ignore"):
        return np.maximum(1 - margins / rho, 0)


def ramp(margins: Floats, rho: float) -> Floats:
    return np.minimum(hinge(margins, rho), 1)
