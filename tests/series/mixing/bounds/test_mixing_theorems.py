import math

import pytest

from pattern_bounds.series.mixing.bounds.mixing_theorems import corollary_2, theorem_3
from pattern_bounds.series.mixing.dependence.published_layout import PublishedLayout


def test_corollary_2_is_theorem_3_at_the_papers_mu():
    # With r = 2 and m = 2^16, μ = m^(5/8)/2 = 512 and a = 64 happen to be whole.
    beta0, blocks, length = 0.01, 512, 64
    layout = PublishedLayout(blocks, length, 0.05 - 4 * blocks * beta0 / length**2)
    corollary = corollary_2(0.2, 1.5, 0.3, layout, 0.05, beta0, 2)
    theorem = theorem_3(0.2, layout.rows * 1.5**2, 0.3, layout)
    assert corollary.proven
    assert corollary.terms == pytest.approx(theorem.terms)


def test_corollary_2_is_unproven_when_its_layout_does_not_back_it():
    row = corollary_2(0.0, 1, 100, PublishedLayout(1, 2**15, 0.05), 0.05, 0.01, 2)
    assert row.value is not None
    assert not row.proven


@pytest.mark.parametrize(("beta0", "r", "reason"), [(1e-9, 1, "r > 1"), (1, 2, "too small")])
def test_corollary_2_says_why_it_does_not_apply(beta0, r, reason):
    row = corollary_2(0.0, 1, 1, PublishedLayout(10, 50, 0.03), 0.05, beta0, r)
    assert row.value is None
    assert reason in row.note


def test_an_overflowing_term_gives_no_value():
    assert theorem_3(math.inf, 1, 1, PublishedLayout(1, 1, 0.05)).value is None
