"""Labelled rows in, an order out that depends on their content and not on the file's."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Bools, Floats, Ints, Texts


@dataclass(frozen=True)
class Runs:
    """Groups of consecutive observations."""

    starts: Ints
    sizes: Ints

    def __len__(self) -> int:
        return len(self.sizes)

    def __getitem__(self, which: Ints | Bools | slice) -> "Runs":
        return Runs(self.starts[which], self.sizes[which])

    @classmethod
    def of(cls, codes: Ints) -> "Runs":
        """The groups of codes that count up from 0."""
        sizes = np.bincount(codes)
        return cls(np.cumsum(sizes) - sizes, sizes)

    def members(self) -> tuple[Ints, Ints]:
        """For each member of each group in turn: the group's position, and the observation."""
        owner = np.repeat(np.arange(len(self)), self.sizes)
        shift = self.starts - (np.cumsum(self.sizes) - self.sizes)
        return owner, np.arange(len(owner)) + np.repeat(shift, self.sizes)


@dataclass(frozen=True)
class Patterns:
    """Each observation's table row, pattern and collection. Both codes count up from 0."""

    rows: Ints
    pattern: Ints
    collection: Ints

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def patterns(self) -> Runs:
        return Runs.of(self.pattern)

    @cached_property
    def collections(self) -> Runs:
        return Runs.of(self.collection)

    @cached_property
    def home(self) -> Ints:
        """Each pattern's collection."""
        return self.collection[self.patterns.starts]

    @cached_property
    def largest_patterns(self) -> Ints:
        """The size of each collection's largest pattern."""
        return np.maximum.reduceat(self.patterns.sizes, self.pattern[self.collections.starts])

    def take(self, which: Ints | Bools) -> "Patterns":
        """These observations, renumbered. Each pattern and collection must stay consecutive."""
        return Patterns(
            self.rows[which], _recount(self.pattern[which]), _recount(self.collection[which])
        )


def _recount(codes: Ints) -> Ints:
    return np.cumsum(np.diff(codes, prepend=codes[:1]) != 0)


def content_keys(columns: Iterable[Floats | Texts], length: int) -> Ints:
    """One number per observation that is equal where all the columns are."""
    keys: Ints = np.zeros(length, dtype=np.uint64)
    for values in columns:
        if values.dtype != object:
            # -0.0 and the many bit patterns of NaN must not tell equal cells apart.
            values = np.where(np.isnan(values), np.inf, values + 0.0)
        keys = _scramble(keys + pd.util.hash_array(values))
    return keys


def canonical(rows: Ints, pattern: Ints, collection: Ints, keys: Ints) -> Patterns:
    """Sort by content, so that neither the order of rows nor the spelling of labels matters.

    Units that tie have the same content, so their order is immaterial. The order only fixes
    what a seed draws: each draw is still uniform, whatever the content.
    """
    home = np.zeros(pattern.max() + 1, dtype=np.intp)
    home[pattern] = collection
    pattern_keys = _group_keys(pattern, keys)
    collection_place = np.argsort(np.argsort(_group_keys(home, pattern_keys), kind="stable"))
    pattern_place = np.argsort(np.lexsort((pattern_keys, collection_place[home])))
    return Patterns(rows, pattern, collection).take(np.lexsort((keys, pattern_place[pattern])))


def _group_keys(group: Ints, keys: Ints) -> Ints:
    sums = np.zeros(group.max() + 1, dtype=np.uint64)
    np.add.at(sums, group, keys)
    return _scramble(sums)


def _scramble(keys: Ints) -> Ints:
    return pd.util.hash_array(keys + np.uint64(1))
