"""Distances within a finite class in, Dudley's entropy integral out, by a farthest-point cover."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats

# Array cells that one cover may read. Only classes of thousands reach it.
MOST_CELLS = 10**9


@dataclass(frozen=True)
class Metric:
    """`distances(k)` goes from point k to all `points`, and reads about `cells` array cells."""

    points: int
    distances: Callable[[int], Floats]
    cells: int


def loss_metric(losses: Floats) -> Metric:
    """dₙ: the root mean square difference between two columns of losses."""

    def distances(k: int) -> Floats:
        gaps = losses - losses[:, k, None]
        return np.sqrt(np.einsum("ik,ik->k", gaps, gaps) / len(losses))

    return Metric(losses.shape[1], distances, losses.size)


def entropy_integral(metric: Metric) -> float:
    """An upper bound on ∫ √ln N(ε) dε: k centres cover at radius rₖ, so N(ε) ≤ k above rₖ."""
    to_cover = metric.distances(0)
    total = 0.0
    for centres in range(2, min(metric.points, MOST_CELLS // metric.cells) + 1):
        radius = float(to_cover.max())
        if radius == 0:
            break
        to_cover = np.minimum(to_cover, metric.distances(int(to_cover.argmax())))
        total += (radius - float(to_cover.max())) * math.sqrt(math.log(centres))
    # Below the last radius reached, every point may need a centre of its own.
    return total + float(to_cover.max()) * math.sqrt(math.log(metric.points))
