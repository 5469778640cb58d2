"""What the data says against the assumptions of one long-run lead."""

from dataclasses import dataclass

from pattern_bounds.arrays import Floats
from pattern_bounds.series.mixing.beta import Dependence
from pattern_bounds.series.mixing.dependence.drift import check_drift
from pattern_bounds.series.mixing.dependence.refute import check_beta
from pattern_bounds.series.mixing.dependence.swings import find_swings


@dataclass(frozen=True)
class Doubts:
    """`outlasts` says that dependence lasts longer than an estimated β allows."""

    contradicted: bool
    outlasts: bool

    def __or__(self, other: "Doubts") -> "Doubts":
        return Doubts(self.contradicted or other.contradicted, self.outlasts or other.outlasts)


def doubts_about(losses: Floats, dependence: Dependence, material: float | None = None) -> Doubts:
    """Of one series. `material` is the smallest change that matters, if not the usual one."""
    series, beta, declared = losses[:, None], dependence.beta, dependence.declared
    drifts = check_drift(series, 0, declared, material).drifts
    refuted = beta is not None and check_beta(series, 0, beta).refuted is not None
    return Doubts(drifts or (refuted and declared is not None), refuted and declared is None)


def doubts_about_difference(
    model: Floats, baseline: Floats, width: float, dependence: Dependence
) -> Doubts:
    """Noise that both losses share can hide a fault that only their difference shows.

    `width` is that of the lead's interval: a change of half as much matters.
    """
    halves = (1 + baseline - model) / 2
    swings = dependence.is_estimated and find_swings([halves]) is not None
    return doubts_about(halves, dependence, width / 4) | Doubts(False, swings)
