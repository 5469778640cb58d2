"""Speed, as ratios to a reference that is timed in the same run."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.figures import Figures
from benchmarks.timing import PBOUND, fastest
from pattern_bounds.stats.rademacher import rademacher_average
from pattern_bounds.stats.upper_limit import upper_limit

Row = tuple[str, str, str, str]


def measure(scale: float) -> list[Figures]:
    repeats = max(1, round(5 * scale))
    rows = [*_mixing(repeats), _rademacher(repeats), _upper_limit(repeats), _help(repeats)]
    method = (
        f"Each time is the best of at least {repeats}, except SPA's, which runs once. The file "
        "holds simulated AR(0.5) losses to six decimals. pbound is timed as a whole process with "
        "its checks, and SPA (unstudentised, 1,000 draws) on data already in memory. The "
        "Rademacher reference multiplies ready-made signs by the same float32 matrix."
    )
    return [Figures("Ratios", method, ("work", "seconds", "measured", "target"), rows)]


def _process(*command: str) -> "partial[object]":
    return partial(subprocess.run, command, capture_output=True, check=True)


def _mixing(repeats: int) -> list[Row]:
    from arch.bootstrap import SPA
    from scipy.signal import lfilter
    from scipy.special import expit

    noise = np.random.default_rng(0).normal(size=(100_000, 100))
    losses = expit(lfilter([1], [1, -0.5], noise, axis=0) - 2).round(6)
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder) / "losses.csv")
        pd.DataFrame(losses).add_prefix("model_").to_csv(path, index=False)
        bare, declared, estimated = fastest(
            _process(
                sys.executable, "-c", "import pandas, sys; pandas.read_csv(sys.argv[1])", path
            ),
            _process(*PBOUND, "mixing", path, "--losses", "--ar1", "0.5"),
            _process(*PBOUND, "mixing", path, "--losses"),
            repeats=repeats,
        )
    spa = SPA(np.zeros(len(losses)), losses, reps=1000, studentize=False, seed=0)
    (peer,) = fastest(spa.compute, repeats=1)
    work = "`mixing --losses`, 100,000 × 100"
    return [
        *(
            (f"{work}, β {how}", f"{own:.2f}", f"{own / bare:.2f} × `read_csv`", "at most 3")
            for how, own in (("declared", declared), ("estimated", estimated))
        ),
        (
            "arch's SPA on the same losses",
            f"{peer:.1f}",
            f"{peer / max(declared, estimated):.1f} × the slower of those",
            "at least 8",
        ),
    ]


def _rademacher(repeats: int) -> Row:
    rng = np.random.default_rng(0)
    matrix = rng.random((100_000, 1000), dtype=np.float32)
    signs = np.sign(rng.random((1000, 100_000), dtype=np.float32) - 0.5)
    assert rademacher_average(matrix, rng).draws == len(signs)
    own, product = fastest(
        partial(rademacher_average, matrix, rng), partial(np.matmul, signs, matrix), repeats=repeats
    )
    work = "Rademacher average, 100,000 × 1,000, 1,000 draws"
    return work, f"{own:.2f}", f"{product / own:.0%} of the product's rate", "at least 80%"


def _upper_limit(repeats: int) -> Row:
    values = np.random.default_rng(0).random(1_000_000)
    own, sorting = fastest(
        partial(upper_limit, values, 0.05), partial(np.sort, values), repeats=3 * repeats
    )
    return (
        "U, 1,000,000 distinct values",
        f"{own:.3f}",
        f"{own / sorting:.1f} × sorting",
        "at most 20",
    )


def _help(repeats: int) -> Row:
    own, importing = fastest(
        _process(*PBOUND, "--help"),
        _process(sys.executable, "-c", "import pandas"),
        repeats=repeats,
    )
    return "`pbound --help`", f"{own:.2f}", f"{own / importing:.2f} × importing pandas", "at most 1"
