"""The data-free parts of the pattern bounds."""

import math
from itertools import count

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import binom

from pattern_bounds.patterns.engines.bounds.individual_certified import (
    Tail,
    kappa,
    size_refuting,
    tail_size,
)
from pattern_bounds.patterns.engines.bounds.individual_theorems import published


def test_kappa_has_its_stated_value():
    assert kappa(1000, 10) == approx(1.005687, abs=1e-6)


@given(st.integers(3, 300), st.integers(1, 200), st.floats(0.001, 0.999))
def test_kappa_covers_the_random_number_of_outsiders(n, size, giants):
    # Sizes of 1 or B have the most variance for their mean.
    large = np.arange(n - 1)
    inverse = binom.pmf(large, n - 2, giants) @ (1 / (n - 1 + large * (size - 1)))
    assert (n - 1) * (1 + giants * (size - 1)) * inverse <= kappa(n, size)


@pytest.mark.parametrize(
    ("n", "delta", "c", "rate", "start"),
    [
        (1000, 0.05, 2, 0.5, 1),
        (50, 0.001, 1, 0.9, 0),
        (9, 0.05, 1, 0.1, 40),
        (3, 0.5, 1e-9, 0.5, 0),
    ],
)
def test_the_tail_size_is_the_smallest_that_will_do(n, delta, c, rate, start):
    size = next(b for b in count(max(start, 1)) if n * c * rate**b <= min(delta / 10, 0.001))
    assert tail_size(n, delta, c, rate, start) == (size, approx(n * c * rate**size))


def test_theorem_5_3_term_by_term():
    *others, row = published(
        500, 0.05, 0.25, tail=Tail(2, 0.5, 1), empirical=0.1, quasi_rademacher=0.02
    )
    b_alpha = 1 + 2 * 0.75 * math.ceil(math.log(2 * 2 * 500 / 0.05) / math.log(2))
    confidence = math.sqrt(8 * b_alpha**2 * math.log(4 / 0.05) / 500)
    assert row.terms == approx({"empirical": 0.1, "complexity": 0.04, "confidence": confidence})
    assert row.proven
    assert [other.value for other in others] == [None] * 3


def test_theorem_5_3_needs_its_conditions():
    assert published(500, 0.05, 0.5, tail=Tail(2, 0.5, 17))[-1].value is None
    assert published(500, 0.05, 0.5, tail=Tail(2, 0.5, 16))[-1].value is not None
    # With this many patterns the confidence term is smaller than the correction nCλ^Bₙ.
    assert not published(10**10, 0.05, 0.5, tail=Tail(2, 0.5, 1))[-1].proven
    assert not published(500, 0.05, 0.5, tail=Tail(2, 0.5, 1), exact=False)[-1].proven


@pytest.mark.parametrize(
    ("candidates", "exact", "proven"),
    [(318_000, True, True), (319_000, True, False), (1, False, False)],
)
def test_the_bounded_rows_need_few_candidates_and_exact_losses(candidates, exact, proven):
    # δ(2/δ)¹⁶ is 318,302 at δ = 0.9.
    rows = published(100, 0.9, 0.5, max_size=3, candidates=candidates, exact=exact)[:3]
    assert [row.proven for row in rows] == [proven] * 3


def test_a_tail_is_refuted_only_by_sizes_that_break_it():
    rng, tail = np.random.default_rng(0), Tail(1, 0.5, 1)
    assert all(size_refuting(tail, rng.geometric(0.5, 300)) is None for _ in range(200))
    assert size_refuting(tail, np.full(50, 4)) == 3
    assert size_refuting(Tail(1, 0.5, 4), np.full(50, 4)) is None
