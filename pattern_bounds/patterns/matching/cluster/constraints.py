"""Answers in, the constraints that they set out; then clusters in, clusters that obey them out."""

from collections import defaultdict

import numpy as np

from pattern_bounds.arrays import Bools, Floats, Ints
from pattern_bounds.patterns.matching.answers import PairAnswers
from pattern_bounds.patterns.matching.cluster.merging import DELEGATES, Vote
from pattern_bounds.patterns.matching.features.prepared import PreparedRecords


class Constraints:
    """`groups` joins the records that a chain of "yes" does. `answers` are those that are obeyed.

    A "no" inside a group gives way, as does a "yes" that the links or collections forbid.
    """

    def __init__(self, records: PreparedRecords, given: PairAnswers) -> None:
        self._records = records
        ends = records.of_row[given.left], records.of_row[given.right]
        left, right, same = np.minimum(*ends), np.maximum(*ends), np.asarray(given.same, dtype=bool)
        self.groups: Ints = np.arange(len(records))
        self._members: dict[int, list[int]] = {}
        order = np.lexsort((same, right, left))
        for one, other in zip(left[order][same[order]], right[order][same[order]], strict=True):
            self._join(int(self.groups[one]), int(self.groups[other]))
        obeyed = (self.groups[left] == self.groups[right]) == same
        self.contradictory: Ints = np.flatnonzero(~obeyed)
        self.asked = PairAnswers(left, right, same)
        kept = order[(obeyed & (left != right))[order]]
        new = np.diff(left[kept] * len(records) + right[kept], prepend=-1) != 0
        self.answers = self.asked[kept[new]]

    def settled(self, left: Ints, right: Ints) -> Bools:
        """Whether these pairs were asked about, or their answer follows from the others."""
        if not len(self.asked):
            return left == right

        def keys(one: Ints, other: Ints) -> Ints:
            one, other = self.groups[one], self.groups[other]
            return np.minimum(one, other) * len(self.groups) + np.maximum(one, other)

        known = np.isin(keys(left, right), keys(self.asked.left, self.asked.right))
        return known | (self.groups[left] == self.groups[right])

    def obeyed(self, clusters: Ints, vote: Vote) -> Ints:
        """As few records as will do are moved, so a wrong answer spoils little."""
        clusters, sizes = clusters.copy(), np.bincount(clusters)
        for members in self._members.values():
            held, counts = np.unique(clusters[members], return_counts=True)
            clusters[members] = held[np.lexsort((sizes[held], counts))[-1]]
        no = self.answers[~self.answers.same]
        inside = no[clusters[no.left] == clusters[no.right]]
        enemies: defaultdict[int, set[int]] = defaultdict(set)
        for one, other in zip(self.groups[inside.left], self.groups[inside.right], strict=True):
            enemies[one].add(other)
            enemies[other].add(one)
        broken = set(clusters[inside.left].tolist())
        if self._records.links == "one-to-one":
            broken |= set(clusters[list(self._members)].tolist())
        touched = np.flatnonzero(np.isin(clusters, list(broken)))
        touched = touched[np.argsort(clusters[touched], kind="stable")]
        name = len(clusters)
        for own in np.split(touched, np.flatnonzero(np.diff(clusters[touched])) + 1):
            for part in self._parts(own, enemies, vote):
                clusters[part], name = name, name + 1
        return np.unique(clusters, return_inverse=True)[1]

    def _parts(self, cluster: Ints, enemies: dict[int, set[int]], vote: Vote) -> list[list[int]]:
        """The cluster's groups, best attached first, each put in the first part that allows it."""
        groups = np.unique(self.groups[cluster]).tolist()
        if len(groups) < 2:
            return []
        attachment = self._attachment(cluster, vote) if enemies.keys() & groups else {}
        groups.sort(key=lambda k: (len(enemies.get(k, ())), -attachment.get(k, len(self._of(k)))))
        parts: list[tuple[set[int], list[int]]] = []
        for group in groups:
            for held, members in parts:
                if not held & enemies.get(group, set()) and self._fit(members, self._of(group)):
                    held.add(group)
                    members += self._of(group)
                    break
            else:
                parts.append(({group}, list(self._of(group))))
        return [members for _, members in parts]

    def _attachment(self, cluster: Ints, vote: Vote) -> dict[int, float]:
        some = cluster[:DELEGATES]
        left, right = cluster.repeat(len(some)), np.tile(some, len(cluster))
        votes: Floats = np.where(left == right, 0, np.clip(vote(left, right), -5, 5))
        groups, of_pair = np.unique(self.groups[left], return_inverse=True)
        return dict(zip(groups.tolist(), np.bincount(of_pair, votes).tolist(), strict=True))

    def _of(self, group: int) -> list[int]:
        return self._members.get(group, [group])

    def _fit(self, one: list[int], other: list[int]) -> bool:
        tables, collections = self._records.tables, self._records.collections
        if collections[one[0]] != collections[other[0]]:
            return False
        return self._records.links != "one-to-one" or not set(tables[one]) & set(tables[other])

    def _join(self, one: int, other: int) -> None:
        if one != other and self._fit(self._of(one), self._of(other)):
            larger, smaller = sorted((one, other), key=lambda group: -len(self._of(group)))
            self.groups[self._of(smaller)] = larger
            self._members.setdefault(larger, [larger]).extend(self._of(smaller))
            self._members.pop(smaller, None)
