import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pattern_bounds.series.data.losses import Loss
from pattern_bounds.series.data.steps import complete_rows, step_losses
from pattern_bounds.series.mixing.sample.best_constant import best_constant_risk

LITERAL = {
    "zero-one": lambda y, p: float(y != p),
    "absolute": lambda y, p: abs(y - p),
    "squared": lambda y, p: (y - p) * (y - p),
}


@pytest.mark.parametrize("loss", LITERAL)
def test_a_steps_loss_is_the_mean_capped_loss_of_its_complete_rows(loss):
    rng = np.random.default_rng(0)
    values = rng.integers(4, size=(60, 3)).astype(float)
    values[rng.random(values.shape) < 0.15] = np.nan
    step = np.unique(np.sort(rng.integers(30, size=60)), return_inverse=True)[1]
    losses = Loss(loss).of(values[:, :1], values[:, 1:])
    scaled = step_losses(losses, complete_rows(losses), step, 2.5).scaled
    for at, k in itertools.product(range(step.max() + 1), range(2)):
        rows = [row for row in values[step == at] if not np.isnan(row).any()]
        capped = [min(LITERAL[loss](row[0], row[1 + k]), 2.5) for row in rows]
        expected = sum(capped) / len(capped) if capped else np.nan
        assert 2.5 * scaled[at, k] == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize("loss", LITERAL)
@given(
    points=st.lists(st.tuples(st.integers(-30, 30), st.integers(1, 4)), min_size=1, max_size=7),
    cap=st.sampled_from([1, 3.5, 40, 1e9]),
)
def test_no_constant_beats_the_baseline(loss, points, cap):
    truth, weights = np.array(points, dtype=float).T
    weights /= weights.sum()
    subsets = (
        list(subset)
        for size in range(1, len(truth) + 1)
        for subset in itertools.combinations(range(len(truth)), size)
    )
    constants = [*truth, *(np.average(truth[s], weights=weights[s]) for s in subsets)]
    best = min(weights @ [min(LITERAL[loss](y, c), cap) for y in truth] for c in constants)
    assert best_constant_risk(truth, weights, loss, cap) == pytest.approx(best, abs=1e-9)


@pytest.mark.parametrize("loss", ["absolute", "squared"])
def test_outliers_do_not_swamp_the_baseline(loss):
    truth = np.array([-1.7e308, 1e9, 1e9 + 1, 1e9 + 2, 1.7e308])
    assert best_constant_risk(truth, np.full(5, 0.2), loss, 10) == pytest.approx(
        (10 + 1 + 0 + 1 + 10) / 5
    )


@pytest.mark.parametrize("loss", ["brier", "log"])
@pytest.mark.parametrize(("rate", "cap"), [(0.3, 50), (0.02, 1), (0.9, 0.3), (1, 1)])
def test_no_constant_probability_beats_the_baseline(loss, rate, cap):
    truth = (np.arange(100) < 100 * rate) * 1.0
    best = Loss(loss, cap).of(truth, np.linspace(0, 1, 1001)[:, None]).mean(axis=1).min()
    assert best_constant_risk(truth, np.full(100, 0.01), loss, cap) == pytest.approx(best)
