import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from pattern_bounds.stats.betting_limit import betting_limit
from pattern_bounds.stats.upper_limit import upper_limit

UNIT = st.sampled_from([0.0, 1.0]) | st.floats(0, 1)


def literal_wealth(x, w, u):
    stakes = [math.sin(math.pi * (j + 0.5) / 64) ** 2 for j in range(32)]
    pairs = list(zip(x, w, strict=True))
    return sum(math.prod(1 + s * b * (u - a) / (1 - u) for a, b in pairs) for s in stakes) / 32


def literal_limit(x, w, delta):
    low, high = 0.0, 1.0
    for _ in range(45):
        middle = (low + high) / 2
        low, high = (middle, high) if literal_wealth(x, w, middle) < 1 / delta else (low, middle)
    return low


@pytest.mark.parametrize(
    ("x", "w", "v", "u"),
    [
        ([0] * 10, None, 0.337590, 0.258866),
        ([1] * 7 + [0] * 93, None, 0.169837, 0.127458),
        ([0.1, 0.2, 0.4, 0.4, 0.9], None, 0.778644, 0.723648),
        ([0, 0.5, 0.25, 0], [0.2, 1, 0.5, 0.4], 0.838655, 0.777482),
    ],
)
def test_known_values(x, w, v, u):
    assert betting_limit(x, 0.05, w) == pytest.approx(v, abs=1e-6)
    assert upper_limit(x, 0.05, w) == pytest.approx(u, abs=2e-6)


@given(st.lists(st.tuples(UNIT, UNIT), max_size=12), st.sampled_from([0.9, 0.2, 0.01, 1e-12]))
def test_it_is_the_literal_root_or_just_above(pairs, delta):
    x, w = [a for a, _ in pairs], [b for _, b in pairs]
    assert 0 <= betting_limit(x, delta, w) - literal_limit(x, w, delta) < 1e-7


def test_many_values_at_a_small_level():
    x = np.random.default_rng(0).random(200_000)
    assert 0 < betting_limit(x, 1e-12) - x.mean() < 9 * x.std() / math.sqrt(len(x))


@pytest.mark.parametrize("risk", [0.05, 0.5])
def test_watching_every_step_fails_at_most_delta_of_the_time(risk):
    """Exact: the law of the count of ones, less the paths on which the limit has been too low."""
    delta, alive, fewest = 0.2, np.ones(1), 0
    for n in range(1, 301):
        alive = np.convolve(alive, binom.pmf([0, 1], 1, risk))
        while betting_limit(np.arange(n) < fewest, delta) < risk:
            fewest += 1
        alive[:fewest] = 0
    assert delta / 4 < 1 - alive.sum() <= delta
