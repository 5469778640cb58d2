"""Losses in, their Rademacher average out: of a matrix's columns, or of all thresholds."""

import math
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.progress import tracked

MOST_ROWS_ENUMERATED = 12
MOST_DRAWS = 1000
FEWEST_DRAWS = 64
# Long samples get fewer draws: each draw is then already close to the average.
SIGN_BUDGET, SMALL_BUDGET = 10**8, 10**7
CHUNK_ROWS, CHUNK_CELLS = 4096, 2**19


@dataclass(frozen=True)
class Rademacher:
    """`draws` is 0 when every sign vector was enumerated."""

    value: float
    draws: int


def rademacher_average(
    matrix: Floats, rng: np.random.Generator, budget: int = SIGN_BUDGET
) -> Rademacher:
    """E maxₖ |Σᵢ εᵢ·matrix[i, k]| / n over uniform signs ε."""
    rows = len(matrix)
    if rows <= MOST_ROWS_ENUMERATED:
        return Rademacher(float(np.abs(_every_sign(rows) @ matrix).max(axis=1).mean()) / rows, 0)
    draws = min(MOST_DRAWS, max(FEWEST_DRAWS, budget // rows))
    sums = np.zeros((draws, matrix.shape[1]))
    for start in tracked(range(0, rows, CHUNK_ROWS), "Drawing Rademacher signs"):
        # Single precision within a chunk halves the time; the chunks add up in double.
        chunk = matrix[start : start + CHUNK_ROWS].astype(np.float32, copy=False)
        sums += _random_signs(rng, draws, len(chunk)) @ chunk
    return Rademacher(float(np.abs(sums).max(axis=1).mean()) / rows, draws)


def threshold_rademacher(
    scores: Floats, weights: Floats, unit: Ints, units: int, rng: np.random.Generator
) -> float:
    """The same over all real t, where a unit's loss is the weight of its items that score ≥ t."""
    if not len(scores):
        return 0.0
    order = np.argsort(-scores, kind="stable")
    scores, weights, unit = scores[order], weights[order], unit[order]
    # No threshold separates equal scores.
    ends = np.flatnonzero(np.r_[scores[1:] != scores[:-1], True])
    draws = min(MOST_DRAWS, max(FEWEST_DRAWS, SMALL_BUDGET // max(units, len(scores))))
    step = max(1, CHUNK_CELLS // max(units, len(scores)))
    every = _every_sign(units) if units < math.log2(draws) else None
    draws, total = draws if every is None else len(every), 0.0
    for start in tracked(range(0, draws, step), "Drawing Rademacher signs"):
        count = min(step, draws - start)
        signs = _random_signs(rng, count, units) if every is None else every[start:][:count]
        total += np.abs((signs[:, unit] * weights).cumsum(axis=1)[:, ends]).max(axis=1).sum()
    return float(total) / (draws * units)


def _every_sign(rows: int) -> Floats:
    return 1.0 - 2.0 * ((np.arange(2**rows)[:, None] >> np.arange(rows)) & 1)


def _random_signs(rng: np.random.Generator, draws: int, rows: int) -> Floats:
    packed = np.frombuffer(rng.bytes(-(-draws * rows // 8)), dtype=np.uint8)
    signs = np.unpackbits(packed, count=draws * rows).view(np.int8)
    signs += signs
    signs -= 1
    return signs.astype(np.float32).reshape(draws, rows)
