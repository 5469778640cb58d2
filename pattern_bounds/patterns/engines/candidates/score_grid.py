"""A matcher's scores on the fit split in, a default grid of thresholds out."""

import numpy as np

from pattern_bounds.arrays import Bools, Floats
from pattern_bounds.errors import InputError

UNIT_GRID = (*(step / 20 for step in range(1, 20)), 0.99, 0.999)
QUANTILES_PER_KIND = 16


def fitted_grid(scores: Floats, true: Bools) -> tuple[float, ...]:
    """Up to 32 thresholds from the fit split's pairs, for scores on any scale.

    The best threshold lies among the lowest true scores and the highest false ones, so the
    quantiles crowd toward those ends.
    """
    if not len(scores):
        raise InputError(
            "The scores are not in [0, 1], so thresholds are chosen on a fit split, and no pair of "
            "--pairs fell inside it. Give --thresholds, or raise --fit-share."
        )
    steps = np.arange(QUANTILES_PER_KIND) / QUANTILES_PER_KIND
    found = [
        np.quantile(some, shares, method="lower")
        for some, shares in ((scores[true], steps**2), (scores[~true], 1 - steps**3))
        if len(some)
    ]
    spread = float(scores.max() - scores.min())
    return tuple(sorted({_shortened(float(value), spread) for value in np.concatenate(found)}))


def _shortened(value: float, spread: float) -> float:
    """A readable number at or just below the value, so that the pair which gave it still passes."""
    if spread == 0:
        return value
    digits = 3 - int(np.floor(np.log10(spread)))
    nearest = round(value, digits)
    return nearest if nearest <= value else min(value, round(nearest - 10.0**-digits, digits))
