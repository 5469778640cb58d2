import itertools

import numpy as np
import pytest
from scipy import stats

from pattern_bounds.stats.rademacher import CHUNK_ROWS, rademacher_average, threshold_rademacher


def enumerated(matrix):
    every = itertools.product([-1, 1], repeat=len(matrix))
    return np.mean([max(abs(np.dot(signs, matrix))) for signs in every]) / len(matrix)


@pytest.mark.parametrize("rows", [1, 2, 7])
def test_few_rows_are_enumerated(rows):
    matrix = np.random.default_rng(rows).normal(size=(rows, 3))
    average = rademacher_average(matrix, np.random.default_rng(0))
    assert (average.value, average.draws) == (pytest.approx(enumerated(matrix)), 0)


def test_sign_draws_average_to_the_enumeration():
    matrix = np.random.default_rng(0).random((13, 4))
    averages = [rademacher_average(matrix, np.random.default_rng(seed)) for seed in range(50)]
    assert averages[0].draws >= 16
    assert np.mean([a.value for a in averages]) == pytest.approx(enumerated(matrix), rel=0.01)


def test_chunks_add_up_to_a_simple_random_walk():
    rows = 2 * CHUNK_ROWS + 101
    expected = stats.binom(rows, 0.5).expect(lambda heads: abs(2 * heads - rows), maxcount=rows)
    average = rademacher_average(np.ones((rows, 1)), np.random.default_rng(0))
    assert average.value == pytest.approx(expected / rows, rel=0.08)


def test_drawn_signs_for_all_thresholds_agree_with_the_matrix_of_their_losses():
    rng, units = np.random.default_rng(0), 12
    scores, weights, unit = (
        rng.integers(9, size=900),
        rng.random(900),
        rng.integers(units, size=900),
    )
    matrix = np.array([np.bincount(unit, weights * (scores >= t), units) for t in range(10)]).T
    drawn = threshold_rademacher(1.0 * scores, weights, unit, units, rng)
    assert drawn == pytest.approx(rademacher_average(matrix, rng).value, rel=0.08)
