"""Random pairings of patterns, and the false links found within their pairs."""

import numpy as np

from pattern_bounds.arrays import Floats, Ints

NO_PARTNER = -1
# Covers the three roundings to single precision that a stored value has been through.
ROUND_UP = 1 + 2.0**-22


class Pairings:
    """Each round pairs the patterns uniformly. With an odd number of them, one sits out."""

    def __init__(self, sizes: Ints, rounds: int, candidates: int, rng: np.random.Generator) -> None:
        n, pairs = len(sizes), len(sizes) // 2
        self._sizes = sizes
        self._seat = np.array([rng.permutation(n) for _ in range(rounds)], dtype=np.int32)
        self.partners = np.full((rounds, n), NO_PARTNER, dtype=np.int32)
        self.pair_sizes = np.empty((rounds, pairs), dtype=np.int32)
        for turn, seat in enumerate(self._seat):
            first, second = np.argsort(seat)[: 2 * pairs].reshape(2, pairs)
            self.partners[turn, first], self.partners[turn, second] = second, first
            self.pair_sizes[turn] = sizes[first] + sizes[second]
        self._pair_links = np.zeros((rounds, pairs, candidates), dtype=np.float32)
        self._pattern_links = np.zeros((n, candidates))

    def add(self, patterns: Ints, links: Floats, columns: slice = slice(None)) -> None:
        """Record link(pattern, partner), given as [round, pattern, candidate]."""
        self._pattern_links[patterns, columns] += links.sum(axis=0)
        pairs = self.pair_sizes.shape[1]
        for turn, found in enumerate(links):
            side, pair = np.divmod(self._seat[turn, patterns], pairs)
            # Both halves of a pair may be here, and an indexed += would keep only one.
            for half in (np.flatnonzero(side == 0), np.flatnonzero(side == 1)):
                self._pair_links[turn, pair[half], columns] += found[half].astype(np.float32)

    def link_rates(self, candidate: int) -> Floats:
        """x = (link(P, P′) + link(P′, P))/t, as [round, pair], never rounded down."""
        links = self._pair_links[:, :, candidate].astype(float)
        return np.minimum(links * ROUND_UP / self.pair_sizes, 1)

    def false_link_estimates(self) -> Floats:
        """Each pattern's false-link rate over all outsiders, estimated without bias."""
        rounds, pairs = self.pair_sizes.shape
        n = len(self._sizes)
        meetings = rounds * 2 * pairs / (n * (n - 1))
        return self._pattern_links / (meetings * (self._sizes.sum() - self._sizes))[:, None]
