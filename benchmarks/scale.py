"""How each engine's time and memory grow with ten times the data."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.signal import lfilter

from benchmarks.figures import Figures
from benchmarks.timing import PBOUND, process_cost

Maker = Callable[[np.random.Generator, int], pd.DataFrame]
THRESHOLDS = ",".join(f"{value:.4g}" for value in np.geomspace(0.001, 0.2, 32))
DISTANCES = ("--features", "x,y", "--thresholds", THRESHOLDS)
BETA = ("--beta0", "1", "--beta1", "0.69")


def clustered_points(rng: np.random.Generator, rows: int) -> pd.DataFrame:
    """Patterns of 1 to 5 points, scattered around uniform centres."""
    pattern = np.repeat(np.arange(rows), rng.integers(1, 6, rows))[:rows]
    x, y = (rng.random((rows, 2))[pattern] + rng.normal(0, 0.01, (rows, 2))).round(6).T
    return pd.DataFrame({"pattern": pattern, "x": x, "y": y})


def many_collections(rng: np.random.Generator, rows: int) -> pd.DataFrame:
    points = clustered_points(rng, rows)
    return points.assign(collection=points["pattern"] // 10)


def noisy_sign_of_product(rng: np.random.Generator, rows: int) -> pd.DataFrame:
    """The label is flipped 10% of the time, so no classifier's risk is below 0.1."""
    a, b = _ar_half(rng, rows, 2).round(6).T
    return pd.DataFrame({"a": a, "b": b, "y": 1 * ((a * b > 0) ^ (rng.random(rows) < 0.1))})


def _ar_half(rng: np.random.Generator, rows: int, columns: int) -> np.ndarray:
    return lfilter([1], [1, -0.5], rng.normal(size=(rows, columns)), axis=0)


CASES: tuple[tuple[str, Maker, int, tuple[str, ...]], ...] = (
    ("`individual`, patterns of 1 to 5", clustered_points, 10**6, ("individual", *DISTANCES)),
    (
        "The same, `--thresholds all`",
        clustered_points,
        10**6,
        ("individual", *DISTANCES[:3], "all"),
    ),
    ("`block`, collections of about 30", many_collections, 10**6, ("block", *DISTANCES)),
    (
        "`mixing`, `rbf` classifier",
        noisy_sign_of_product,
        10**6,
        ("mixing", "--target", "y", *BETA),
    ),
)


def measure(scale: float) -> list[Figures]:
    method = (
        "Whole processes on simulated files, once each; patterns at 32 distances. The ratio is to "
        "a tenth of the rows."
    )
    header = ("work", "rows", "seconds", "GB", "time ratio")
    rows = [
        _row(name, make, max(5000, round(size * scale)), run) for name, make, size, run in CASES
    ]
    return [Figures("Ten times the data", method, header, rows)]


def _row(name: str, make: Maker, rows: int, arguments: tuple[str, ...]) -> tuple[str, ...]:
    costs = []
    with tempfile.TemporaryDirectory() as folder:
        for size in (rows // 10, rows):
            path = Path(folder) / f"{size}.csv"
            make(np.random.default_rng(0), size).to_csv(path, index=False)
            costs.append(process_cost(*PBOUND, *arguments, path))
    small, large = costs
    return (
        name,
        f"{rows:,}",
        f"{large.seconds:.1f}",
        f"{large.gigabytes:.2f}",
        f"{large.seconds / small.seconds:.1f}",
    )
