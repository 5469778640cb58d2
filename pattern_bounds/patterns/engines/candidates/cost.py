"""Estimates of work, in rough nanoseconds from group sizes: candidates give them, losses add them.

Costs are formulas and never timings, so that a run repeats on any machine. They decide what is
sampled, so changing a figure changes what a seed gives.
"""

from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Bools, Floats

# Stands for work that does not fit in memory. It is finite, so that zero times it is zero.
IMPOSSIBLE = 1e100
# Two arrays of this size fit under a cap of 2 GB.
LARGEST_ARRAY_BYTES = 8.1e8


@dataclass(frozen=True)
class Cost:
    """For each group: scoring its own sets, and scoring them with one outsider added."""

    own: Floats
    per_outsider: Floats

    def unless(self, too_large: Bools) -> "Cost":
        return Cost(*(np.where(too_large, IMPOSSIBLE, x) for x in (self.own, self.per_outsider)))


@dataclass(frozen=True)
class SubsetTime:
    """The time for one subset: a fixed part, and one for each member and each pair of its group."""

    fixed: float
    per_member: float = 0
    per_pair: float = 0


@dataclass(frozen=True, kw_only=True)
class LinkageWork:
    enumerated: SubsetTime
    drawn: SubsetTime
    # All the subsets of a larger group do not fit in memory.
    largest_enumerated: int
    # For each member of the group in each drawn subset.
    bytes_per_mask: int
