"""Labelled patterns in, the fit split out: whole collections or patterns, drawn at random."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from pattern_bounds.arrays import Bools
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.data.patterns import Patterns
from pattern_bounds.randomness import stream

FEWEST_PATTERNS = 3


@dataclass(frozen=True)
class FitSplit:
    units: Literal["collections", "patterns"]
    share: float
    seed: int

    def choose(self, data: Patterns) -> Bools:
        """Which observations are set aside for learning."""
        if self.units == "collections":
            unit, fewest_fit, fewest_certified = data.collection, 1, 1
        else:
            unit, fewest_fit, fewest_certified = data.pattern, 2, FEWEST_PATTERNS
        units = int(unit[-1]) + 1
        fit_units = max(fewest_fit, round(self.share * units))
        if units - fit_units < fewest_certified:
            fix = "Lower --fit-share" if units >= fewest_fit + fewest_certified else "Label more"
            if units == 1 and self.units == "collections":
                fix = "Use 'pbound individual' for one collection"
            raise InputError(
                f"Too few {self.units} to learn from some and certify on the rest: the data has "
                f"{units}, the fit split takes {fit_units}, and the bound needs "
                f"{fewest_certified}. {fix}. Fixed candidates need no split."
            )
        fit = np.zeros(units, dtype=bool)
        fit[stream(self.seed, "fit split").permutation(units)[:fit_units]] = True
        return fit[unit]
