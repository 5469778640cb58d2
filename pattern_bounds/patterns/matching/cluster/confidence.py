"""Clusters and their pairs' log-odds in, each record's confidence out."""

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.patterns.matching.cluster.linking import Linking
from pattern_bounds.patterns.matching.cluster.merging import Delegates
from pattern_bounds.patterns.matching.cluster.twins import possible_twins
from pattern_bounds.threads import slices

RECORDS_AT_ONCE = 2**20
ANSWERED = 9.0


def confidences(linking: Linking) -> Floats:
    """The share of the odds that a record's place has: its cluster, its best rival, or none."""
    compared, clusters = linking.compared, linking.clusters
    own, rival = _own_votes(linking), np.full(len(clusters), -np.inf)
    apart = clusters[compared.left] != clusters[compared.right]
    apart &= ~linking.constraints.settled(compared.left, compared.right)
    for end in (compared.left, compared.right):
        np.maximum.at(rival, end[apart], linking.odds[apart])
    # A record too empty to match even a copy of itself may belong anywhere.
    filled = np.sum([field.codes >= 0 for field in compared.records.fields], axis=0, dtype=np.uint8)
    bare = np.flatnonzero(np.isinf(own) & (2 * filled < len(compared.records.fields)))
    of_copy = linking.curves(compared.comparer(bare, bare))
    rival[bare] = np.maximum(rival[bare], np.minimum(-of_copy, 0))
    total = np.logaddexp(0, np.logaddexp(own, rival))
    confidence = np.exp(np.where(np.isinf(own), 0, own) - total)
    twins, chances = possible_twins(linking)
    for end in (compared.left, compared.right):
        np.minimum.at(confidence, end[twins], np.maximum(chances, 1 - chances))
    return confidence


def _own_votes(linking: Linking) -> Floats:
    """Each record's mean vote with the rest of its cluster; −inf if there is no rest."""
    clusters, groups = linking.clusters, linking.constraints.groups
    means = np.full(len(clusters), -np.inf)
    linked = np.flatnonzero(np.bincount(clusters)[clusters] > 1)
    delegates = Delegates.of(clusters, linked)
    for some in slices(len(linked), RECORDS_AT_ONCE):
        position, other = delegates.members(clusters[linked[some]])
        two = linked[some][position] != other
        position, other = position[two], other[two]
        votes = np.maximum(linking.votes(linked[some][position], other), -ANSWERED)
        means[linked[some]] = np.bincount(position, votes) / np.bincount(position)
    return np.where(np.bincount(groups)[groups] > 1, np.maximum(means, ANSWERED), means)
