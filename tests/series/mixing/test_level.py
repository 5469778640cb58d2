"""The level at which the mixing engine tests a candidate, worked out from its layout."""

from math import exp

import numpy as np
import pandas as pd
import pytest

from pattern_bounds.stats.upper_limit import upper_limit
from tests.series.helpers import mixing, redrawn

BETA = {"beta0": 1, "beta1": 0.69}


@pytest.mark.parametrize(("beta", "couplings_paid"), [(BETA, 1), ({}, 3)])
def test_candidates_share_the_coupling_only_under_a_declared_beta(beta, couplings_paid):
    rng = np.random.default_rng(0)
    losses = pd.DataFrame(redrawn(rng, rng.random((700, 3)) ** 3, 0.5)).add_prefix("model")
    report = mixing(losses, losses=True, **beta)
    layout, selected = report.layout, losses[report.selected.name].to_numpy()
    assert layout.coupling > 0
    assert layout.spacing is None

    starts = np.arange(layout.blocks) * (layout.length + layout.gap)
    means = np.array([selected[start : start + layout.length].mean() for start in starts])
    level = (0.05 - couplings_paid * layout.coupling) / 3
    assert report.selected.bound == pytest.approx(upper_limit(means, level))


def test_a_fit_split_costs_beta_at_its_gap():
    signs = np.random.default_rng(0).choice([-1.0, 1.0], 400)
    frame = pd.DataFrame({"x": 2.5 * signs, "y": signs})
    report = mixing(frame, target="y", kernel="linear", **BETA)
    layout, data = report.layout, report.data
    assert report.selected.empirical_risk == 0
    assert layout.spacing is None

    gap = data.units - data.fit_units - data.certified_units
    level = 0.05 - exp(-0.69 * (gap + 1)) - layout.coupling
    # With no loss in any block, U is the Clopper–Pearson limit for no failures.
    assert report.selected.bound == pytest.approx(1 - level ** (1 / layout.blocks), rel=1e-5)
