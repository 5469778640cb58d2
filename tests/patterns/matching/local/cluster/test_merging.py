from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from pattern_bounds.patterns.data.accuracy import bcubed
from pattern_bounds.patterns.matching.cluster.merging import DELEGATES
from pattern_bounds.patterns.matching.local.cluster.merging import (
    MOST_OBJECTION,
    Judge,
    agglomerate,
)
from pattern_bounds.patterns.matching.local.cluster.records import DistinctRecords
from pattern_bounds.patterns.matching.local.cluster.scored import CandidatePairs

AT_ZERO = Judge(threshold=0.0, slope=1.0)


def clusters_of(count, score, found):
    rows = np.arange(count)
    pairs = CandidatePairs(DistinctRecords(rows, rows, score, lambda: found))
    return pd.factorize(agglomerate(pairs, AT_ZERO))[0], len(pairs)


def one_merge_at_a_time(matrix):
    votes, clusters = np.maximum(matrix, -MOST_OBJECTION), [[k] for k in range(len(matrix))]
    while len(clusters) > 1:
        one, other = max(combinations(clusters, 2), key=lambda two: votes[np.ix_(*two)].mean())
        if votes[np.ix_(one, other)].mean() < 0:
            break
        clusters.remove(other)
        one += other
    labels = [next(k for k, some in enumerate(clusters) if r in some) for r in range(len(matrix))]
    return pd.factorize(np.array(labels))[0]


@pytest.mark.parametrize("seed", range(10))
def test_rounds_of_merges_give_what_one_merge_at_a_time_does(seed):
    matrix = np.random.default_rng(seed).normal(-2, 3, (24, 24))
    matrix += matrix.T
    expected = one_merge_at_a_time(matrix)
    assert 2 < np.bincount(expected).max() <= DELEGATES
    found = clusters_of(24, lambda left, right: matrix[left, right], np.triu_indices(24, 1))[0]
    assert np.array_equal(found, expected)


def test_a_chain_of_strong_links_does_not_make_one_cluster():
    steps = np.arange(4999)
    clusters, _ = clusters_of(
        5000, lambda left, right: np.where(abs(left - right) == 1, 20.0, -10), (steps, steps + 1)
    )
    assert np.bincount(clusters).max() <= 6


def test_a_huge_pattern_is_joined_from_few_of_its_pairs_and_one_bad_link_is_outvoted():
    def score(left, right):
        return np.where((left // 2000 == right // 2000) | (left + 1 == right), 10.0, -10)

    steps = np.arange(3999)
    clusters, scored = clusters_of(4000, score, (steps, steps + 1))
    assert bcubed(clusters, np.arange(4000) // 2000)[2] > 0.995
    assert scored < 20 * 4000


def test_bcubed_is_the_mean_over_records():
    precision, recall, f1 = bcubed(np.array([0, 0, 0, 1]), np.array([0, 0, 1, 1]))
    assert (precision, recall) == pytest.approx(((2 / 3 + 2 / 3 + 1 / 3 + 1) / 4, 3 / 4))
    assert f1 == pytest.approx(12 / 17)
