from itertools import combinations

import numpy as np
import pytest

from pattern_bounds.patterns.data.accuracy import pair_accuracy


def test_pair_accuracy_counts_every_pair_once():
    found, true = np.random.default_rng(0).integers(5, size=(2, 30))
    linked, wanted = (
        {(i, j) for i, j in combinations(range(30), 2) if codes[i] == codes[j]}
        for codes in (found, true)
    )
    precision, recall = (len(linked & wanted) / len(pairs) for pairs in (linked, wanted))
    f1 = 2 * precision * recall / (precision + recall)
    assert pair_accuracy(found, true) == pytest.approx((precision, recall, f1))


def test_linking_nothing_is_precise_and_finds_nothing():
    assert pair_accuracy(np.arange(4), np.array([0, 0, 1, 2])) == (1, 0, 0)
