"""m, δ and β in; the (μ, a) of Mohri and Rostamizadeh's theorems out. It never sees the data."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.series.mixing.dependence.models import Beta

GRID_POINTS = 512
# Each round keeps this many grid points on either side of the best: rounding a makes ripples.
NEIGHBOURS = 8


@dataclass(frozen=True)
class PublishedLayout:
    """2·`blocks` blocks of `length` rows. `level` is what the coupling leaves of δ: δ₂ or δ₄."""

    blocks: int
    length: int
    level: float

    @property
    def rows(self) -> int:
        return 2 * self.blocks * self.length

    def subsample(self, rows: Floats) -> Floats:
        """S_μ: the first row of every second block."""
        return rows[: self.rows : 2 * self.length]


def published_layout(
    steps: int, delta: float, candidates: int, beta: Beta | None, theorem: Literal[1, 2] = 2
) -> PublishedLayout | None:
    """The layout with the smallest terms that need no data; None for fewer than two steps.

    The kernel bounds use Theorem 2's. With no β only μ = 1 is safe, which costs no coupling.
    """
    if steps < 2:
        return None
    best, least = PublishedLayout(1, steps // 2, delta), math.inf
    if beta is None:
        return best
    low, high = 1, steps // 2
    while True:
        grid = _grid(low, high)
        lengths = steps // (2 * grid)
        # Each length is also tried with as many blocks as fit.
        blocks = np.stack([grid, steps // (2 * lengths)])
        levels = delta - 2 * theorem * (blocks - 1) * beta(lengths)
        slacks = _slacks(blocks, levels, candidates, theorem)
        row, at = divmod(int(slacks.argmin()), len(grid))
        if slacks[row, at] < least:
            least = float(slacks[row, at])
            best = PublishedLayout(int(blocks[row, at]), int(lengths[at]), float(levels[row, at]))
        if high - low < GRID_POINTS:
            return best
        low = int(grid[max(at - NEIGHBOURS, 0)])
        high = int(grid[min(at + NEIGHBOURS, len(grid) - 1)])


def _grid(low: int, high: int) -> Ints:
    if high - low < GRID_POINTS:
        return np.arange(low, high + 1)
    return np.unique(np.geomspace(low, high, GRID_POINTS).round().astype(np.int64).clip(low, high))


def _slacks(blocks: Ints, levels: Floats, candidates: int, theorem: int) -> Floats:
    feasible = levels > 0
    logs = math.log(2 * theorem) - np.log(np.where(feasible, levels, 1.0))
    massart = 2 * math.sqrt(2 * math.log(2 * candidates)) if theorem == 1 else 0.0
    return np.where(feasible, (massart + np.sqrt(logs / 2)) / np.sqrt(blocks), np.inf)
