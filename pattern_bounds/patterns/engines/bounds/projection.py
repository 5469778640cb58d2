"""A number of patterns in, the individual bound to expect out. A plan, not a guarantee."""

from pattern_bounds.patterns.engines.bounds.individual_certified import kappa
from pattern_bounds.stats.projection import projected_limit


def projected_individual(
    patterns: int,
    miss: float,
    false_link: float,
    *,
    alpha: float,
    delta: float,
    candidates: int,
    max_size: int,
    weight: float = 1.0,
) -> float:
    """For 0/1 losses on patterns whose mean size is `weight` times `max_size`."""
    misses = projected_limit(patterns, miss, miss * (1 - miss), delta / (2 * candidates))
    # With equal weights w, the unseen unit counts as much as it would among w times as many.
    variance = weight * false_link * (1 - false_link)
    links = projected_limit(
        weight * (patterns // 2), false_link, variance, delta / (4 * candidates)
    )
    return alpha * misses + (1 - alpha) * min(1.0, kappa(patterns, max_size) * links)
