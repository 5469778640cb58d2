"""The stakes λⱼ, their weights πⱼ, what a bet wins, and the sum at which the wealth is 1/δ.

docs/theory/compare.md, "One stream", has the theorem.
"""

import numpy as np

from pattern_bounds.arrays import Floats

# No bet can lose more than this share of the wealth.
MOST_AT_RISK = 0.75
# The stakes past j = 60 are a reserve, for a first range that is a millionth of the later ones.
LAST_MAIN, RESERVE = 60, 1e-7
_J = np.arange(-20, 161)
_MAIN = np.where(_J <= LAST_MAIN, 1 / (1 + ((_J - 8) / 6) ** 2), 0)

# λⱼ times the length of the stream's first range, from the largest down.
STAKES = 2.0 ** (-_J / 2)
LOG_WEIGHTS = np.log(
    np.where(_J <= LAST_MAIN, (1 - RESERVE) * _MAIN / _MAIN.sum(), RESERVE / (_J > LAST_MAIN).sum())
)

NEWTON_STEPS = 50
TOLERANCE = 1e-10


def log_gains(stakes: Floats, errors: Floats, heights: Floats) -> Floats:
    """λ(g − ḡ) + ln(1 + λ(d − g)), from `errors` d − ḡ and `heights` d − lo. They broadcast."""
    plain = stakes * errors
    shielded = np.maximum(plain, stakes * heights - MOST_AT_RISK)
    gains: Floats = np.log1p(shielded) + (plain - shielded)
    return gains


def crossing(log_terms: Floats, stakes: Floats, level: float) -> Floats:
    """For each row, the m at which Σⱼ exp(log_termsⱼ − λⱼm) is 1/level.

    The logarithm of the sum is convex and falls, so Newton's steps from the left never pass m.
    """
    log_terms = log_terms + np.log(level)
    point: Floats = (log_terms / stakes).max(axis=-1)
    for _ in range(NEWTON_STEPS):
        exponents = log_terms - stakes * point[..., None]
        largest = exponents.max(axis=-1)
        # The floor keeps exp from its slow path for numbers that underflow.
        terms = np.exp(np.maximum(exponents - largest[..., None], -700))
        total = terms.sum(axis=-1)
        excess = np.maximum(largest + np.log(total), 0)
        point = point + excess * total / (terms * stakes).sum(axis=-1)
        if excess.max() < TOLERANCE:
            break
    return point
