"""Pair patterns at random, and turn the false links within each pair into link rates."""

from collections.abc import Iterator

import numpy as np

from pattern_bounds.arrays import Floats, Ints

NO_PARTNER = -1
# Covers the three roundings to single precision that a stored value has been through.
ROUND_UP = 1 + 2.0**-22


class Pairings:
    """Each round pairs the patterns uniformly. With an odd number of them, one sits out."""

    def __init__(self, sizes: Ints, rounds: int, candidates: int, rng: np.random.Generator) -> None:
        n, pairs = len(sizes), len(sizes) // 2
        meetings = rounds * 2 * pairs / (n * (n - 1))
        self._outsiders_met = meetings * (sizes.sum() - sizes)
        self.partners = np.full((rounds, n), NO_PARTNER, dtype=np.int32)
        self.pair_sizes = np.empty((rounds, pairs), dtype=np.min_scalar_type(2 * sizes.max()))
        # Each pattern's pair, numbered through all the rounds.
        self._pair = np.empty((rounds, n), dtype=np.int32)
        for turn in range(rounds):
            seat, seated = rng.permutation(n), np.empty(n, dtype=np.intp)
            seated[seat] = np.arange(n)
            first, second = seated[: 2 * pairs].reshape(2, pairs)
            self.partners[turn, first], self.partners[turn, second] = second, first
            self.pair_sizes[turn] = sizes[first] + sizes[second]
            self._pair[turn] = turn * pairs + seat % pairs
        self._pair_links = [_Tally(rounds * pairs) for _ in range(candidates)]
        # Each pattern's false-link rate over all outsiders, estimated without bias. Only the signs
        # of the published rows read it, so single precision serves. Its means are kept in double.
        self.estimated_rates = np.zeros((n, candidates), dtype=np.float32)
        self.estimated_risks = np.zeros(candidates)

    def add(self, turn: Ints, pattern: Ints, candidate: Ints, links: Floats) -> None:
        """Record link(pattern, its partner in that turn). Those that are 0 may be left out."""
        width = len(self._pair_links)
        rates = links / self._outsiders_met[pattern]
        cells = pattern * width + candidate
        np.add.at(self.estimated_rates.reshape(-1), cells, rates.astype(np.float32))
        self.estimated_risks += np.bincount(candidate, rates, width) / len(self._outsiders_met)
        order = np.argsort(candidate.astype(np.min_scalar_type(width)), kind="stable")
        pairs, values = self._pair[turn, pattern][order], links.astype(np.float32)[order]
        counts = np.bincount(candidate)
        ends = np.cumsum(counts)
        for k in np.flatnonzero(counts):
            own = slice(ends[k] - counts[k], ends[k])
            self._pair_links[k].add(pairs[own], values[own])

    def link_rates(self, candidate: int) -> Iterator[Floats]:
        """For each round, its pairs' x = (link(P, P′) + link(P′, P))/t, never rounded down."""
        links = self._pair_links[candidate].sums().reshape(self.pair_sizes.shape)
        for sums, sizes in zip(links, self.pair_sizes, strict=True):
            yield np.minimum(sums.astype(float) * ROUND_UP / sizes, 1)

    def link_shares(self, candidate: int, max_size: int) -> Iterator[Floats]:
        """For each round, its pairs' h = (link(P, P′) + link(P′, P))/(2B)."""
        for rates, sizes in zip(self.link_rates(candidate), self.pair_sizes, strict=True):
            yield rates * sizes / (2 * max_size)


class _Tally:
    """Sums in single precision. Few pairs link, so the terms are listed while that is smaller."""

    def __init__(self, length: int) -> None:
        self._length = length
        self._terms: list[tuple[Ints, Floats]] = []
        self._listed = 0
        self._dense: Floats | None = None

    def add(self, places: Ints, values: Floats) -> None:
        if self._dense is not None:
            np.add.at(self._dense, places, values)
            return
        self._terms.append((places.copy(), values.copy()))
        self._listed += len(places)
        if 2 * self._listed > self._length:
            self._dense, self._terms = self.sums(), []

    def sums(self) -> Floats:
        if self._dense is not None:
            return self._dense
        sums = np.zeros(self._length, dtype=np.float32)
        for places, values in self._terms:
            np.add.at(sums, places, values)
        return sums
