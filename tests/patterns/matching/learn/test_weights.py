from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import expit

from pattern_bounds.patterns.matching.features.measures import UNKNOWN, FieldMeasure
from pattern_bounds.patterns.matching.learn.curves import Curves, TrainingPairs, fit_curves
from pattern_bounds.patterns.matching.learn.rivals import rivalry

COMPARISONS = [FieldMeasure(0, "numbers"), FieldMeasure(None, "codes")]
LEVELS = np.array(list(product([0, 25, 50, 100, UNKNOWN], [0, 50, 80, 100])), dtype=np.uint8).T
TRUE = Curves(COMPARISONS, [[-2, 0, 3, 1], [0, 0.5, 0.5, 2, 0]], -1)


def pairs_with(labels, weight):
    return TrainingPairs(LEVELS, labels, np.full(len(labels), weight), np.zeros(len(labels)))


def test_rising_curves_are_recovered_and_falling_ones_are_flattened():
    chances = expit(TRUE(LEVELS))
    found = fit_curves(COMPARISONS, pairs_with(chances, 1e4), 1, None)
    assert found(LEVELS) == pytest.approx(TRUE(LEVELS), abs=0.03)
    flat = fit_curves(COMPARISONS, pairs_with(1 - chances, 1e4), 1, None)
    assert all(np.ptp(weights[:-1]) < 0.01 for weights in flat.weights)


def test_with_next_to_no_evidence_the_prior_stands():
    found = fit_curves(COMPARISONS, pairs_with(np.zeros(LEVELS.shape[1]), 1e-6), 1, TRUE)
    assert found(LEVELS) == pytest.approx(TRUE(LEVELS), abs=0.01)


def test_on_a_tree_the_chances_are_those_of_all_matchings_enumerated():
    left, right, odds = np.array([0, 0, 1, 1]), np.array([2, 3, 3, 4]), np.array([1, 2, 3, -1.0])
    records = SimpleNamespace(tables=np.array([0, 0, 1, 1, 1]))
    compared = SimpleNamespace(records=records, left=left, right=right)
    chosen = np.array(list(product([False, True], repeat=4)))
    chosen = chosen[[len({*left[some], *right[some]}) == 2 * some.sum() for some in chosen]]
    weights = np.exp(chosen @ odds)
    found = expit(odds + rivalry(compared, odds, np.zeros(4)).of_pairs)
    assert found == pytest.approx(weights @ chosen / weights.sum())
