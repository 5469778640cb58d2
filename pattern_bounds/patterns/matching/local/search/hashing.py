"""Content in, hashes out. They make every random choice, so row order cannot matter."""

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]

_GOLDEN = 0x9E3779B97F4A7C15


def mixed(values: np.ndarray, salt: int = 0) -> Hashes:
    """The SplitMix64 finaliser: each salt gives an unrelated scrambling of the values."""
    hashes = values.astype(np.uint64) + np.uint64(_GOLDEN * (salt + 1) % 2**64)
    hashes ^= hashes >> np.uint64(30)
    hashes *= np.uint64(0xBF58476D1CE4E5B9)
    hashes ^= hashes >> np.uint64(27)
    hashes *= np.uint64(0x94D049BB133111EB)
    hashes ^= hashes >> np.uint64(31)
    return hashes


def uniform(hashes: Hashes) -> NDArray[np.float32]:
    """Strictly between 0 and 1."""
    return ((hashes >> np.uint64(41)).astype(np.float32) + 0.5) / 2**23
