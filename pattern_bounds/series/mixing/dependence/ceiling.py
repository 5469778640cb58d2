"""How far the mean of a long block can stray above the risk (docs/theory/series.md, Lemma 2).

A block that holds `points` rows at a distance of `spacing` from each other has
E(block mean − τ)₊ ≤ E(Binomial(points, risk)/points − τ)₊ + β(spacing)/2.
"""

import numpy as np
from scipy.special import bdtrc

from pattern_bounds.arrays import Floats

# Covers the rounding of the binomial tails.
ROUNDING_MARGIN = 1e-12


def binomial_ceiling(points: int, risk: float, excess: Floats | float) -> Floats:
    """The lowest τ ≥ risk with E(Binomial(points, risk)/points − τ)₊ ≤ excess."""
    # The excess is linear in τ between the multiples of 1/points, which run from 1 down to 0 here.
    counts = np.arange(points, -1, -1)
    excesses = np.cumsum(bdtrc(counts, points, risk)) / points
    ceiling = np.interp(excess, excesses, counts / points)
    return np.clip(ceiling + ROUNDING_MARGIN, risk, 1.0)
