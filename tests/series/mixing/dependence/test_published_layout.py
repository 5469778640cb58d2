import math

import pytest

from pattern_bounds.series.mixing.bounds.mixing_theorems import confidence_term
from pattern_bounds.series.mixing.dependence.models import (
    Algebraic,
    Exponential,
    Independent,
    Lagged,
)
from pattern_bounds.series.mixing.dependence.published_layout import published_layout

MODELS = [Independent(), Algebraic(1, 2), Exponential(1, 0.69), Lagged(Algebraic(0.1, 3), 5)]


def slack(blocks, length, beta, theorem):
    level = 0.05 - 2 * theorem * (blocks - 1) * beta(length)
    if level <= 0:
        return math.inf
    complexity = 2 * math.sqrt(2 * math.log(2 * 7) / blocks) if theorem == 1 else 0
    return complexity + math.sqrt(math.log(2 * theorem / level) / (2 * blocks))


@pytest.mark.parametrize("beta", MODELS)
@pytest.mark.parametrize("theorem", [1, 2])
@pytest.mark.parametrize("steps", [2, 3, 57, 2501])
def test_no_other_layout_is_better(beta, theorem, steps):
    layout = published_layout(steps, 0.05, 7, beta, theorem)
    best = min(slack(mu, steps // (2 * mu), beta, theorem) for mu in range(1, steps // 2 + 1))
    assert layout.rows <= steps
    assert layout.level == pytest.approx(
        0.05 - 2 * theorem * (layout.blocks - 1) * beta(layout.length)
    )
    assert slack(layout.blocks, layout.length, beta, theorem) == pytest.approx(best)


def test_the_confidence_term_reaches_a_tenth_near_2_680_700_steps():
    def term(steps):
        return confidence_term(published_layout(round(steps), 0.05, 1, Algebraic(1, 2)))

    assert term(2_680_700 * 1.002) <= 0.1 < term(2_680_700 * 0.998)


@pytest.mark.parametrize("beta", MODELS)
def test_a_huge_series_gets_a_feasible_layout(beta):
    layout = published_layout(10**15, 0.05, 1, beta)
    assert layout.rows <= 10**15
    assert layout.level > 0
    assert confidence_term(layout) < 1e-3


def test_one_step_has_no_layout_and_an_unknown_beta_one_pair_of_blocks():
    assert published_layout(1, 0.05, 1, Independent()) is None
    layout = published_layout(101, 0.05, 1, None)
    assert (layout.blocks, layout.length, layout.level) == (1, 50, 0.05)
