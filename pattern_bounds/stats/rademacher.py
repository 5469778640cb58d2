"""A matrix of losses in, the Rademacher average of its columns out."""

from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.progress import tracked

MOST_ROWS_ENUMERATED = 12
MOST_DRAWS = 1000
FEWEST_DRAWS = 64
# Long samples get fewer draws: each draw is then already close to the average.
SIGN_BUDGET = 10**8
CHUNK_ROWS = 4096


@dataclass(frozen=True)
class Rademacher:
    """`draws` is 0 when every sign vector was enumerated."""

    value: float
    draws: int


def rademacher_average(matrix: Floats, rng: np.random.Generator) -> Rademacher:
    """E maxₖ |Σᵢ εᵢ·matrix[i, k]| / n over uniform signs ε."""
    rows = len(matrix)
    if rows <= MOST_ROWS_ENUMERATED:
        signs = 1.0 - 2.0 * ((np.arange(2**rows)[:, None] >> np.arange(rows)) & 1)
        return Rademacher(float(np.abs(signs @ matrix).max(axis=1).mean()) / rows, 0)
    draws = min(MOST_DRAWS, max(FEWEST_DRAWS, SIGN_BUDGET // rows))
    sums = np.zeros((draws, matrix.shape[1]))
    for start in tracked(range(0, rows, CHUNK_ROWS), "Drawing Rademacher signs"):
        # Single precision within a chunk halves the time; the chunks add up in double.
        chunk = matrix[start : start + CHUNK_ROWS].astype(np.float32, copy=False)
        sums += _random_signs(rng, draws, len(chunk)) @ chunk
    return Rademacher(float(np.abs(sums).max(axis=1).mean()) / rows, draws)


def _random_signs(rng: np.random.Generator, draws: int, rows: int) -> Floats:
    packed = np.frombuffer(rng.bytes(-(-draws * rows // 8)), dtype=np.uint8)
    signs = np.unpackbits(packed, count=draws * rows).view(np.int8)
    signs += signs
    signs -= 1
    return signs.astype(np.float32).reshape(draws, rows)
