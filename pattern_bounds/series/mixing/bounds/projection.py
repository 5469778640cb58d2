"""The series bound on steps that have not been recorded. A plan, not a guarantee."""

from pattern_bounds.series.mixing.dependence.layout import Autocorrelation, BlockLayout
from pattern_bounds.series.mixing.dependence.models import Beta
from pattern_bounds.stats.projection import projected_limit

CEILING_ROUNDS = 4


def projected_series(layout: BlockLayout, beta: Beta, risk: float, variance: float) -> float:
    """For losses in [0, 1] with this variance whose autocorrelation is β."""
    variance *= float(Autocorrelation(beta, layout.length).variance_of_mean(layout.length))
    bound = 1.0
    for _ in range(CEILING_ROUNDS):
        limit = projected_limit(layout.blocks, risk, variance, layout.level, layout.ceiling(bound))
        bound = min(1.0, limit + layout.allowance)
    return bound
