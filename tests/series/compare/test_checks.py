"""The checks on what the user declared."""

import numpy as np
import pandas as pd
import pytest

from pattern_bounds import compare
from pattern_bounds.series.compare.judging.checks import find_reversal
from simulations.compare_laws import moving_together
from tests.series.compare.panels import errors, warned

GATE = {"baseline": "old", "min_lead": 0}


@pytest.mark.parametrize("ahead", [1, 3])
def test_series_that_move_together_contradict_their_independence(ahead):
    def run(shared, seed):
        table = moving_together(np.random.default_rng(seed), 24, shared).table()
        table["ds"] += ahead - 1
        return compare(table, independent_series=True, baseline="model1", min_lead=-9)

    together = run(0.5, 0)
    assert (warned(together), together.gate.passed) == (["series-move-together"], False)
    assert "contradicted" in [assumption.status for assumption in together.assumptions]
    assert "No guarantee" in repr(together)
    assert "confidence" not in repr(together)
    assert sum(not run(0, seed).gate.passed for seed in range(10)) <= 1


@pytest.mark.parametrize("ahead", [1, 6])
def test_errors_like_those_of_a_longer_horizon_ask_for_it(ahead):
    walk = pd.Series(np.random.default_rng(0).normal(size=300).cumsum())
    table = pd.DataFrame({"y": walk, "good": walk.shift(ahead), "stale": walk.shift(40)})
    assert ("horizon-unknown" in warned(compare(table))) == (ahead > 1)
    said = repr(compare(table))
    assert ("proven worse, if one step ahead" in said) == ("Use good" not in said) == (ahead > 1)
    assert "horizon-unknown" not in warned(compare(table, horizon=1))


def test_a_lead_that_has_reversed_fails_a_watched_gate():
    random = np.random.default_rng(0)
    table = errors(old=random.random(400) * 4, new=random.random(400) + 4 * (np.arange(400) >= 380))
    plain, watched = (compare(table, watch=watch, **GATE) for watch in (False, True))
    assert warned(plain) == warned(watched) == ["lead-reversed"]
    assert (plain.gate.passed, watched.gate.passed) == (True, False)
    assert "new led over the whole period" in repr(plain)
    assert "Use new" in repr(compare(table[:380], **GATE))
    assert compare(table[:380], watch=True, **GATE).gate.passed


@pytest.mark.parametrize("chances", [(0.5, 0, 0.5), (0.7, 0, 0.3), (0.1, 0.8, 0.1)], ids=str)
def test_a_steady_record_is_no_reversal_however_many_its_losses_or_ties(chances):
    runs = np.random.default_rng(0).choice([-1, 0, 1], (200, 300), p=chances)
    assert np.mean([find_reversal(run, 1, 0.05) is not None for run in runs]) <= 0.05


@pytest.mark.parametrize(
    ("every", "words"), [(2, "could reverse the lead of new"), (100, "lead of new over old stands")]
)
def test_missing_outcomes_are_counted_at_their_worst(every, words):
    table = errors(old=np.full(300, 3), new=1)
    table.loc[::every, "y"] = np.nan
    (warning,) = compare(table, **GATE).warnings
    assert words in warning.text
