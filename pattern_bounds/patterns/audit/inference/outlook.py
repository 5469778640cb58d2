"""Candidates and a sample size in, the lower bounds to expect out."""

from collections.abc import Iterator, Sequence

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.patterns.audit.inference.clustering import Clustering
from pattern_bounds.patterns.audit.result import Outlook
from pattern_bounds.stats.limits import Limit

MULTIPLES = (0.25, 0.5, 1, 2, 4, 8)
TYPICAL_DRAWS = 2000


def outlook(
    candidates: Sequence[Clustering],
    chance: Floats,
    max_size: int | None,
    size: int,
    limit: Limit,
    level: float,
) -> list[Outlook]:
    """For the candidate that the draw serves least, if the truth is much like its clusters."""
    sizes = sorted({max(1, round(size * multiple)) for multiple in MULTIPLES})
    found = [
        _projected(metric, np.sort(weights), count, limit, level)
        for metric, weights in _typical_weights(candidates, chance, max_size)
        for count in sizes
    ]
    # The two B-cubed metrics weigh the records alike.
    precision = found[: len(sizes)]
    recall = [one.model_copy(update={"metric": "bcubed_recall"}) for one in precision]
    return [*precision, *recall, *found[len(sizes) :]]


def _typical_weights(
    candidates: Sequence[Clustering], chance: Floats, max_size: int | None
) -> Iterator[tuple[str, Floats]]:
    steps = (np.arange(TYPICAL_DRAWS) + 0.5) / TYPICAL_DRAWS
    rows = np.searchsorted(np.cumsum(chance)[:-1], steps)
    alike = chance.min() / chance[rows]
    yield "bcubed_precision", alike
    linking = [candidate for candidate in candidates if not candidate.links_nothing]
    if not linking:
        return
    per_chance = (np.divide(one.size_at() - 1, chance) for one in linking)
    yield "pair_precision", min((all_[rows] / all_.max() for all_ in per_chance), key=np.sum)
    if max_size is not None and max_size > 1:
        links = (np.minimum(one.size_at(rows), max_size) - 1 for one in linking)
        typical = sorted((alike * count / (max_size - 1) for count in links), key=np.sum)
        yield "pair_recall", typical[len(typical) // 2]


def _projected(metric: str, weights: Floats, size: int, limit: Limit, level: float) -> Outlook:
    w = weights[((np.arange(size) + 0.5) * len(weights) / size).astype(int)]
    # A tenth of the weight is wholly wrong, which is the most that errors of that mean can vary.
    x = (np.arange(size) % 10 == 4).astype(float)
    if (wrong := w @ x) > 0.1 * w.sum():
        x *= 0.1 * w.sum() / wrong
    elif w.any():
        x += (1 - x) * (0.1 * w.sum() - wrong) / (w.sum() - wrong)
    return Outlook(
        metric=metric,
        size=size,
        if_perfect=1 - limit(np.zeros(size), level, w),
        if_nine_tenths=1 - limit(x, level, w),
    )
