"""Cluster labels in; a partition, or the true clusters that a sample reached, out."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Bools, Ints
from pattern_bounds.patterns.data.batches import common_refinement


@dataclass(frozen=True, eq=False)
class Clustering:
    """`of_record` numbers the clusters in order of appearance, so equal partitions are equal."""

    name: str
    of_record: Ints
    threshold: float | None = None

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.of_record).astype(np.int32)

    @property
    def links_nothing(self) -> bool:
        return len(self.sizes) == len(self.of_record)

    def size_at(self, rows: Ints | slice = slice(None)) -> Ints:
        return self.sizes[self.of_record[rows]]

    def around(self, rows: Ints) -> list[Ints]:
        """The members of each row's cluster, found in one pass over the records."""
        clusters = self.of_record[rows]
        wanted = np.zeros(len(self.sizes), dtype=bool)
        wanted[clusters] = True
        members = np.flatnonzero(wanted[self.of_record])
        members = members[np.argsort(self.of_record[members], kind="stable")]
        starts = np.searchsorted(self.of_record[members], clusters)
        ends = starts + self.sizes[clusters]
        return [members[start:end] for start, end in zip(starts, ends, strict=True)]

    def differs_from(self, other: "Clustering") -> Bools:
        """The records whose cluster is another set of records there, whatever its label."""
        some_member = np.empty(len(self.sizes), dtype=np.intp)
        some_member[self.of_record] = np.arange(len(self.of_record))
        strays = other.of_record != other.of_record[some_member][self.of_record]
        changed = self.sizes != other.size_at(some_member)
        changed[self.of_record[strays]] = True
        result: Bools = changed[self.of_record]
        return result


def numbered(labels: Ints) -> Ints:
    """Cluster numbers in order of appearance. A label of −1 is a cluster of one."""
    if labels.min(initial=0) < 0:
        labels = np.where(labels < 0, -1 - np.arange(len(labels)), labels)
    numbers: Ints = pd.factorize(labels)[0].astype(np.int32)
    return numbers


@dataclass(frozen=True, eq=False)
class ClusterSample:
    """Whole true clusters, numbered from 0, and the one that each draw reached; −1 if skipped."""

    members: Ints
    of_member: Ints
    of_draw: Ints

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.of_member)

    @property
    def reviewed(self) -> Ints:
        return self.of_draw[self.of_draw >= 0]

    def overlaps(self, clustering: Clustering) -> Ints:
        """For each member, how many records share both its true and its predicted cluster."""
        cell = common_refinement(self.of_member, clustering.of_record[self.members])
        counts: Ints = np.bincount(cell)[cell]
        return counts
