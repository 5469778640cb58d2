import math
from itertools import combinations, pairwise

import numpy as np
import pytest

from pattern_bounds.stats import covering
from pattern_bounds.stats.covering import entropy_integral, loss_metric


def with_smallest_covers(losses):
    """The entropy integral itself, by trying every set of centres."""
    gaps = np.sqrt(((losses[:, :, None] - losses[:, None]) ** 2).mean(axis=0))
    radii = [
        min(gaps[list(centres)].min(axis=0).max() for centres in combinations(range(len(gaps)), k))
        for k in range(1, len(gaps) + 1)
    ]
    return sum((a - b) * math.sqrt(math.log(k)) for k, (a, b) in enumerate(pairwise(radii), 2))


@pytest.mark.parametrize("seed", range(5))
def test_the_cover_is_at_least_the_best_one_and_within_twice_it(seed):
    losses = np.random.default_rng(seed).random((3, 7))
    best = with_smallest_covers(losses)
    assert best - 1e-12 <= entropy_integral(loss_metric(losses)) <= 2 * best


def test_equal_candidates_have_no_entropy():
    assert entropy_integral(loss_metric(np.full((5, 4), 0.3))) == 0


def test_stopping_early_errs_upward(monkeypatch):
    metric = loss_metric(np.random.default_rng(0).random((3, 20)))
    complete = entropy_integral(metric)
    monkeypatch.setattr(covering, "MOST_CELLS", 4 * metric.cells)
    assert entropy_integral(metric) > complete
