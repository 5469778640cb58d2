"""The fit split's labels in, sampled true and false training pairs out."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Bools, Floats, Ints
from pattern_bounds.patterns.data.patterns import Runs


@dataclass(frozen=True)
class Pairs:
    """Pairs of observations. `shares` sum to 1: how much of their kind each pair stands for."""

    left: Ints
    right: Ints
    shares: Floats


@dataclass(frozen=True)
class TrainingRecords:
    """The fit observations, with each collection's and each pattern's side by side."""

    members: Ints
    patterns: Ints
    collections: Ints
    share_of_units: float

    @classmethod
    def of(cls, patterns: Ints, collections: Ints, fit: Bools) -> Self:
        members = np.flatnonzero(fit)
        # The caller's codes count certified units too, so number the fit units afresh.
        own_patterns = pd.factorize(patterns[members])[0]
        own_collections = pd.factorize(collections[members])[0]
        order = np.lexsort((own_patterns, own_collections))
        units = collections if collections.min() < collections.max() else patterns
        share = len(pd.unique(units[members])) / len(pd.unique(units))
        return cls(
            members[order], pd.factorize(own_patterns[order])[0], own_collections[order], share
        )

    def true_pairs(self, count: int, rng: np.random.Generator) -> Pairs:
        """Draw an observation, then a partner in its pattern, so no giant pattern dominates."""
        start, size = _spans(self.patterns)
        return self._draw((start, size), (np.arange(len(size)), np.ones_like(size)), count, rng)

    def false_pairs(self, count: int, rng: np.random.Generator) -> Pairs:
        """Draw an observation, then a partner in its collection but outside its pattern."""
        return self._draw(_spans(self.collections), _spans(self.patterns), count, rng)

    def with_near_misses(
        self, drawn: Pairs, left: Ints, right: Ints, most: int, rng: np.random.Generator
    ) -> Pairs:
        """The false pairs among these positions at their exact share, and `drawn` for the rest.

        Links are decided among look-alikes, of which a random draw holds few. At `most` so many
        are kept, to stand for them all.
        """
        apart = self.patterns[left] != self.patterns[right]
        left, right = left[apart], right[apart]
        partners = _spans(self.collections)[1] - _spans(self.patterns)[1]
        shares = (1 / partners[left] + 1 / partners[right]) / np.count_nonzero(partners)
        left, right, base = self.members[left], self.members[right], self.members.max() + 1
        rest = ~np.isin(drawn.left * base + drawn.right, left * base + right)
        kept = np.sort(rng.permutation(len(left))[:most])
        stand_for = len(left) / max(len(kept), 1)
        shares = np.concatenate([stand_for * shares[kept], drawn.shares[rest]])
        return Pairs(
            np.concatenate([left[kept], drawn.left[rest]]),
            np.concatenate([right[kept], drawn.right[rest]]),
            shares / shares.sum(),
        )

    def _draw(
        self,
        inside: tuple[Ints, Ints],
        outside: tuple[Ints, Ints],
        count: int,
        rng: np.random.Generator,
    ) -> Pairs:
        (start, size), (hole_start, hole_size) = inside, outside
        with_partners = np.flatnonzero(size > hole_size)
        first = rng.choice(with_partners, count if len(with_partners) else 0)
        second = start[first] + rng.integers(size[first] - hole_size[first])
        second += hole_size[first] * (second >= hole_start[first])
        keys = np.minimum(first, second) * len(size) + np.maximum(first, second)
        distinct, draws = np.unique(keys, return_counts=True)
        left, right = np.divmod(distinct, len(size))
        return Pairs(self.members[left], self.members[right], draws / count)


def pairs_within(groups: Ints) -> int:
    """How many pairs share a group."""
    sizes = np.unique(groups, return_counts=True)[1]
    return int(sizes @ (sizes - 1)) // 2


def _spans(sorted_codes: Ints) -> tuple[Ints, Ints]:
    """For each position, where its run of equal codes starts and how long it is."""
    runs = Runs.of(sorted_codes)[sorted_codes]
    return runs.starts, runs.sizes
