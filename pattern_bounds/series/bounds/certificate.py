"""The certified bound for one candidate's series of losses."""

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.series.bounds.clipped_limit import ClippedLimit, clipped_limit
from pattern_bounds.series.dependence.layout import BlockLayout


def certify(losses: Floats, layout: BlockLayout) -> ClippedLimit:
    """`losses` lie in [0, 1]. An incomplete row is NaN and keeps its place in time."""
    complete = ~np.isnan(losses)
    totals = layout.block_sums(np.where(complete, losses, 0.0)) / layout.length
    weights = layout.block_sums(complete.astype(np.float64)) / layout.length
    return clipped_limit(totals, weights, layout.level, layout.ceiling, layout.allowance)
