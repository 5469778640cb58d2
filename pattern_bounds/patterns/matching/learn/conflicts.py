"""Pairs' chances and the fields in which they conflict in, the chances that errors explain out."""

import numpy as np
import pandas as pd
from scipy.special import gammaln

from pattern_bounds.arrays import Bools, Floats, Ints

# The odds that a match conflicts in a given field lie between these.
CONFLICT_ODDS = (0.05, 0.4)
# For each pair with no conflict, this many may share a date and conflict in any given fields.
MOVES = 0.2


class ConflictPatterns:
    """The pairs, grouped by the set of fields in which they conflict.

    `dated` pairs share a rare date. Relatives share names and homes, but seldom that.
    """

    def __init__(self, conflicts: Bools, dated: Bools, left: Ints, right: Ints) -> None:
        self._group = np.zeros(len(left), dtype=np.int64)
        for byte in np.packbits(conflicts, axis=0):
            self._group = pd.factorize(self._group << 8 | byte)[0]
        self._fields = conflicts[:, np.unique(self._group, return_index=True)[1]]
        self._counts = self._fields.sum(axis=0)
        self._clean = self._counts[self._group] == 0
        self._moved = dated & (self._counts[self._group] > 1)
        self._ends = np.r_[left, right]
        self._at_end = pd.factorize(self._ends * len(self._counts) + np.tile(self._group, 2))[0]

    def limited(self, chances: Floats, look_alikes: float = 0, order: Ints | None = None) -> Floats:
        """The chances, cut down to what errors in matches can explain."""
        if order is not None:
            passed = np.cumsum((chances * self._clean)[order])
            chances = chances.copy()
            chances[order[(passed <= look_alikes) & self._clean[order]]] = 0
        seen = np.bincount(self._group, chances)
        singles = (self._fields * (seen * (self._counts == 1))).sum(axis=1)
        # Look-alikes differ in one and the same field, or in several. Single conflicts that are
        # spread over the fields are errors, even if no match is free of them.
        spread = 2 * np.sort(np.append(singles, 0))[-2] - seen[self._counts > 1].sum()
        clean = max(seen[self._counts == 0].sum(), spread / CONFLICT_ODDS[1]) + 0.01
        odds = np.clip(singles / clean, *CONFLICT_ODDS)
        # Errors come together. With exponential rates, k of them are k! times as likely.
        rates = np.exp(
            (np.log(odds)[:, None] * self._fields).sum(axis=0) + gammaln(self._counts + 1)
        )
        overall = np.minimum(1, clean * rates / (seen + 1e-9))[self._group]
        # A move is one event, however many fields it changes.
        moved = np.bincount(self._group, chances * self._moved) + 1e-9
        by_moves = np.minimum(1, MOVES * seen[self._counts == 0].sum() / moved)[self._group]
        overall = np.maximum(overall, self._moved * by_moves)
        # One of the two records must have as many clean partners as it has such partners.
        partners = 1 + np.bincount(self._ends, np.tile(chances * self._clean, 2))[self._ends]
        such = np.bincount(self._at_end, np.tile(chances, 2))[self._at_end] + 1e-9
        nearby = np.minimum(1, (partners / such).reshape(2, -1).max(axis=0))
        return np.where(self._clean, chances, chances * overall * nearby)
