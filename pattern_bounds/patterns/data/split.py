"""The fit split: whole collections, or whole patterns, drawn at random."""

import numpy as np

from pattern_bounds.arrays import Bools
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.data.patterns import Patterns
from pattern_bounds.patterns.options import BlockOptions, PatternOptions
from pattern_bounds.randomness import stream

FEWEST_PATTERNS = 3


def choose_fit_split(data: Patterns, options: PatternOptions) -> Bools:
    """Which observations are set aside for learning."""
    if isinstance(options, BlockOptions):
        unit, noun, fewest_fit, fewest_certified = data.collection, "collections", 1, 1
    else:
        unit, noun, fewest_fit, fewest_certified = data.pattern, "patterns", 2, FEWEST_PATTERNS
    units = int(unit[-1]) + 1
    fit_units = max(fewest_fit, round(options.fit_share * units))
    if units - fit_units < fewest_certified:
        fix = "Lower --fit-share" if units >= fewest_fit + fewest_certified else "Add data"
        if units == 1 and isinstance(options, BlockOptions):
            fix = "Use 'pbound individual' for one collection"
        raise InputError(
            f"Too few {noun} to learn from some and certify on the rest: the data has {units}, the "
            f"fit split takes {fit_units}, and the bound needs {fewest_certified}. {fix}, or give "
            "fixed candidates with --thresholds or --predicted."
        )
    fit = np.zeros(units, dtype=bool)
    fit[stream(options.seed, "fit split").permutation(units)[:fit_units]] = True
    return fit[unit]
