"""What the data says against the assumptions of one long-run lead."""

from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.series.dependence.drift import check_drift
from pattern_bounds.series.dependence.refute import check_beta
from pattern_bounds.series.dependence.swings import find_swings
from pattern_bounds.series.long_run.beta import Dependence


@dataclass(frozen=True)
class Doubts:
    """`outlasts` says that dependence lasts longer than an estimated β allows."""

    contradicted: bool
    outlasts: bool


def doubts_about(model: Floats, baseline: Floats, width: float, dependence: Dependence) -> Doubts:
    """Noise that both losses share can hide a fault in their difference, so all three are checked.

    `width` is that of the lead's interval: a change of half as much matters.
    """
    halves = (1 + baseline - model) / 2
    series, declared = np.array([model, baseline, halves]).T, dependence.declared
    drifts = any(
        check_drift(series, column, declared, material).drifts
        for column, material in enumerate((None, None, width / 4))
    )
    if dependence.beta is None:
        return Doubts(drifts, outlasts=False)
    refuted = any(check_beta(series, k, dependence.beta).refuted is not None for k in range(3))
    if declared is not None:
        return Doubts(drifts or refuted, outlasts=False)
    return Doubts(drifts, outlasts=refuted or find_swings([halves]) is not None)
