"""A slow, exact oracle for sums of exponentials that shares nothing with the product's integral."""


def tail(coefficients):
    """Pr[Σ cᵢEᵢ > 0], as a race between the positive and the negative terms.

    By memorylessness, whichever of the two leading terms ends first, the other starts afresh.
    Every step is a convex combination, so nothing cancels.
    """
    ahead = [c for c in coefficients if c > 0]
    behind = [-c for c in coefficients if c < 0]
    wins = [0.0] * len(behind) + [1.0 if ahead else 0.0]
    for a in ahead:
        for j in reversed(range(len(behind))):
            wins[j] = (a * wins[j + 1] + behind[j] * wins[j]) / (a + behind[j])
    return wins[0]


def quantile(numerators, denominators, delta):
    low, high = 0.0, 1.0
    for _ in range(44):
        middle = (low + high) / 2
        coefficients = [n - middle * d for n, d in zip(numerators, denominators, strict=True)]
        low, high = (middle, high) if tail(coefficients) > delta else (low, middle)
    return high
