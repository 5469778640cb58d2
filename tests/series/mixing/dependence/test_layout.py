import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from pattern_bounds.series.mixing.dependence.ceiling import binomial_ceiling
from pattern_bounds.series.mixing.dependence.layout import choose_layout
from pattern_bounds.series.mixing.dependence.models import (
    Algebraic,
    Exponential,
    Independent,
    Lagged,
)

betas = st.one_of(
    st.builds(Algebraic, st.floats(0.001, 10), st.floats(0.2, 6)),
    st.builds(Exponential, st.floats(0.001, 10), st.floats(0.001, 5), st.floats(0.3, 2)),
    st.builds(Lagged, st.just(Independent()), st.integers(0, 40)),
)
steps = st.floats(0, 8).map(lambda exponent: int(10**exponent))


def binomial_excess(points, risk, ceiling):
    counts = np.arange(points + 1)
    return stats.binom.pmf(counts, points, risk) @ np.maximum(counts / points - ceiling, 0)


@given(steps, st.sampled_from([0.9, 0.05, 1e-9]), st.integers(1, 500), betas, st.booleans())
def test_every_layout_fits_and_pays_its_price(steps, delta, candidates, beta, each_apart):
    layout = choose_layout(steps, delta, candidates, beta, each_apart)
    period = layout.length + layout.gap
    assert min(layout.blocks, layout.length, layout.gap + 1) >= 1
    assert layout.blocks * period - layout.gap <= steps
    assert layout.coupling == (layout.blocks - 1) * beta(layout.gap + 1)
    payers = candidates if each_apart else 1
    assert layout.level > 0
    assert candidates * layout.level + payers * layout.coupling == pytest.approx(delta, rel=1e-12)
    if layout.blocks > 1 and period > 12:
        assert all(period % divisor for divisor in range(2, math.isqrt(period) + 1))
    for risk in (0, 0.003, 0.1, 0.7, 1) if layout.spacing else ():
        excess = binomial_excess(layout.length // layout.spacing, risk, layout.ceiling(risk))
        assert excess + beta(layout.spacing) / 2 <= layout.allowance * (1 + 1e-9)
    assert layout.spacing or (layout.allowance, layout.ceiling(0.1)) == (0, 1)


def test_independent_rows_are_all_kept():
    layout = choose_layout(1000, 0.05, 7, Independent())
    assert (layout.blocks, layout.length, layout.gap, layout.coupling) == (1000, 1, 0, 0)


def test_dependence_that_outlasts_the_series_gives_one_block():
    layout = choose_layout(100, 0.05, 1, Exponential(1, 0.001))
    assert (layout.blocks, layout.length, layout.level) == (1, 100, 0.05)


@given(st.integers(2, 200), st.floats(1e-9, 1e-2))
def test_the_ceiling_is_the_lowest_allowed_and_grows_with_the_risk(points, excess):
    risks = np.linspace(0, 1, 41)
    ceilings = np.array([binomial_ceiling(points, risk, excess) for risk in risks])
    assert (np.diff(ceilings) >= 0).all()
    for risk, ceiling in zip(risks, ceilings, strict=True):
        assert ceiling >= risk
        assert binomial_excess(points, risk, ceiling) <= excess * (1 + 1e-9)
        assert ceiling - 1e-6 < risk or binomial_excess(points, risk, ceiling - 1e-6) > excess
