import math

import mpmath
import numpy as np
import pytest
from scipy import stats

from pattern_bounds.errors import InputError
from pattern_bounds.series.mixing.dependence import models

LAGS = np.array([1, 2, 3, 10, 200])


@pytest.mark.parametrize(
    ("beta", "formula"),
    [
        (models.Independent(), lambda k: 0),
        (models.Algebraic(3, 2), lambda k: 3 / k**2),
        (models.Exponential(2, 0.3, 0.5), lambda k: 2 * math.exp(-0.3 * k**0.5)),
        (models.GaussianAR1(-0.999), lambda k: math.sqrt(-math.log(1 - 0.999 ** (2 * k))) / 2),
        (models.Lagged(models.Algebraic(0.5, 1), 2), lambda k: 1 if k <= 2 else 0.5 / (k - 2)),
        (models.Stretched(models.Algebraic(0.5, 1), 2), lambda k: 1 if k < 2 else 0.5 / (k // 2)),
        (models.Stretched(models.Algebraic(0.5, 1), 0.25), lambda k: 0.5 / (4 * k)),
    ],
)
def test_formulas_are_capped_at_one(beta, formula):
    expected = [min(1, formula(int(k))) for k in LAGS]
    assert beta(LAGS) == pytest.approx(expected)
    assert beta(3) == pytest.approx(expected[2])


def test_extreme_parameters_stay_in_range():
    for beta in (models.Algebraic(1e300, 500), models.Exponential(1e300, 1e300, 400)):
        assert 0 <= beta(10**12) <= beta(1) <= 1


def test_markov_matches_the_definition_far_below_rounding_error():
    counts = np.random.default_rng(0).integers(1, 9, size=(4, 4)) + 20 * np.eye(4, dtype=int)
    lags = [1, 2, 5, 40, 150]
    with mpmath.workdps(100):
        matrix = mpmath.matrix(
            [[mpmath.mpf(int(c)) / int(row.sum()) for c in row] for row in counts]
        )
        law = (matrix**2000)[0, :]
        expected = [
            float(sum(law[x] * abs((matrix**k)[x, y] - law[y]) for x, y in np.ndindex(4, 4)) / 2)
            for k in lags
        ]
    beta = models.Markov(counts / counts.sum(axis=1, keepdims=True))
    assert expected[-1] < 1e-20
    assert beta(np.array(lags[::-1]))[::-1] == pytest.approx(expected, rel=1e-6, abs=0)
    assert (beta(np.array(lags)) >= expected).all()


@pytest.mark.parametrize("phi", [0.3, -0.8, 0.97])
def test_ar1_is_above_the_true_total_variation(phi):
    grid = np.linspace(-7, 7, 701)
    x, y = np.meshgrid(grid, grid)
    joint = stats.norm.pdf(x) * stats.norm.pdf(y, phi**2 * x, math.sqrt(1 - phi**4))
    distance = np.abs(joint - stats.norm.pdf(x) * stats.norm.pdf(y)).sum() * 0.02**2 / 2
    assert distance < models.GaussianAR1(phi)(2) < 2 * distance


@pytest.mark.parametrize(
    ("matrix", "cause"),
    [
        ([[0, 1], [1, 0]], "period 2"),
        ([[0, 1, 0], [0, 0, 1], [1, 0, 0]], "period 3"),
        ([[1, 0], [0.5, 0.5]], "reducible"),
        ([[0.5, 0.5], [0.5, 0.4]], "Row 2 .* sums to 0.9"),
        ([[1.5, -0.5], [0.5, 0.5]], "negative"),
        ([[0.5, 0.5]], "not square"),
    ],
)
def test_chains_that_do_not_mix_are_refused(matrix, cause):
    with pytest.raises(InputError, match=cause):
        models.Markov(np.array(matrix, dtype=float))


def test_a_chain_without_self_loops_can_be_aperiodic():
    assert models.Markov(np.array([[0, 1, 0], [0.5, 0, 0.5], [1, 0, 0]]))(200) < 1e-20


def test_first_lag_below():
    assert models.first_lag_below(models.Algebraic(1, 2), 0.0005, 1000) == 45
    assert models.first_lag_below(models.Algebraic(1, 2), 0.0005, 44) is None
    assert models.first_lag_below(models.Independent(), 0.0005, 1) == 1
