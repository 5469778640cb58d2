"""Losses and a block layout in; a bound on their mean, or on two candidates' difference, out."""

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.series.mixing.bounds.clipped_limit import ClippedLimit, clipped_limit, limit_at
from pattern_bounds.series.mixing.dependence.layout import BlockLayout


def certify(losses: Floats, layout: BlockLayout, limit: str = "gaffke") -> ClippedLimit:
    """`losses` lie in [0, 1]. An incomplete row is NaN and keeps its place in time."""
    totals, weights = _blocks(losses, layout)
    return clipped_limit(totals, weights, layout.level, layout.ceiling, layout.allowance, limit)


def certify_excess(
    losses: Floats, rival: Floats, ceiling: float, layout: BlockLayout, limit: str = "gaffke"
) -> float:
    """A bound on the long-run mean of `losses` − `rival`: Theorem 6 of docs/theory/series.md.

    `ceiling` is the one that `certify` reached for `losses`, which the difference cannot exceed.
    """
    totals, weights = _blocks((1 + losses - rival) / 2, layout)
    half = limit_at(totals, weights, (1 + ceiling) / 2, layout.allowance / 2, layout.level, limit)
    return 2 * half - 1


def _blocks(losses: Floats, layout: BlockLayout) -> tuple[Floats, Floats]:
    missing = np.isnan(losses)
    if not missing.any():
        return layout.block_sums(losses) / layout.length, np.ones(layout.blocks)
    totals = layout.block_sums(np.where(missing, 0.0, losses))
    return totals / layout.length, layout.block_sums((~missing).astype(np.float64)) / layout.length
