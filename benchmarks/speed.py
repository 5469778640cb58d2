"""Speed, as ratios to a reference that is timed in the same run."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.signal import lfilter
from scipy.special import expit

from benchmarks.figures import Figures
from benchmarks.timing import PBOUND, fastest
from pattern_bounds.stats.rademacher import rademacher_average
from pattern_bounds.stats.upper_limit import upper_limit

Row = tuple[str, str, str]
READ_CSV = "import pandas, sys; pandas.read_csv(sys.argv[1])"


def measure(scale: float) -> list[Figures]:
    repeats = max(1, round(5 * scale))
    rows = [*_mixing(repeats), _rademacher(repeats), _upper_limit(repeats), _help(repeats)]
    method = (
        f"Each time is the best of at least {repeats}, except SPA's, which runs once. The files "
        "hold simulated AR(0.5) values to six decimals. pbound and `read_csv` are timed as whole "
        "processes, and SPA (unstudentised, 1,000 draws) on data already in memory. The "
        "Rademacher reference multiplies ready-made signs by the same float32 matrix."
    )
    return [Figures("Ratios", method, ("work", "seconds", "ratio"), rows)]


def _process(*command: str) -> "partial[object]":
    return partial(subprocess.run, command, capture_output=True, check=True)


def _mixing(repeats: int) -> list[Row]:
    from arch.bootstrap import SPA

    wide = _losses(100_000, 100)
    files = (
        ("`mixing --losses`, 100,000 × 100", wide, ("--losses",)),
        ("`mixing --losses`, 1,000,000 × 10", _losses(10**6, 10), ("--losses",)),
        (
            "`mixing`, 1,000,000 dated rows of 5 forecasts",
            _forecasts(10**6, 5),
            ("--max-loss", "5", "--predictions", ",".join(f"model_{k + 1}" for k in range(5))),
        ),
    )
    rows, slowest = [], []
    for work, frame, options in files:
        with tempfile.TemporaryDirectory() as folder:
            path = str(Path(folder) / "series.csv")
            frame.to_csv(path, index=False)
            bare, declared, estimated = fastest(
                _process(sys.executable, "-c", READ_CSV, path),
                _process(*PBOUND, "mixing", path, *options, "--ar1", "0.5"),
                _process(*PBOUND, "mixing", path, *options),
                repeats=repeats,
            )
        slowest.append(max(declared, estimated))
        rows += [
            (f"{work}, β {how}", f"{own:.2f}", f"{own / bare:.2f} × `read_csv`")
            for how, own in (("declared", declared), ("estimated", estimated))
        ]
    spa = SPA(np.zeros(len(wide)), wide.to_numpy(), reps=1000, studentize=False, seed=0)
    (peer,) = fastest(spa.compute, repeats=1)
    return [
        *rows,
        ("arch's SPA, 100,000 × 100", f"{peer:.1f}", f"{peer / slowest[0]:.1f} × `mixing`"),
    ]


def _ar_half(rows: int, columns: int) -> np.ndarray:
    return lfilter([1], [1, -0.5], np.random.default_rng(0).normal(size=(rows, columns)), axis=0)


def _losses(rows: int, columns: int) -> pd.DataFrame:
    return pd.DataFrame(expit(_ar_half(rows, columns) - 2).round(6)).add_prefix("model_")


def _forecasts(rows: int, columns: int) -> pd.DataFrame:
    frame = pd.DataFrame((20 + _ar_half(rows, columns + 1)).round(6)).add_prefix("model_")
    frame.insert(0, "ds", pd.date_range("2020-01-01", periods=rows, freq="min"))
    return frame.rename(columns={"model_0": "y"})


def _rademacher(repeats: int) -> Row:
    rng = np.random.default_rng(0)
    matrix = rng.random((100_000, 1000), dtype=np.float32)
    signs = np.sign(rng.random((1000, 100_000), dtype=np.float32) - 0.5)
    assert rademacher_average(matrix, rng).draws == len(signs)
    own, product = fastest(
        partial(rademacher_average, matrix, rng), partial(np.matmul, signs, matrix), repeats=repeats
    )
    work = "Rademacher average, 100,000 × 1,000, 1,000 draws"
    return work, f"{own:.2f}", f"{product / own:.0%} of the product's rate"


def _upper_limit(repeats: int) -> Row:
    values = np.random.default_rng(0).random(1_000_000)
    own, sorting = fastest(
        partial(upper_limit, values, 0.05), partial(np.sort, values), repeats=3 * repeats
    )
    return (
        "U, 1,000,000 distinct values",
        f"{own:.3f}",
        f"{own / sorting:.1f} × sorting",
    )


def _help(repeats: int) -> Row:
    own, importing = fastest(
        _process(*PBOUND, "--help"),
        _process(sys.executable, "-c", "import pandas"),
        repeats=repeats,
    )
    return "`pbound --help`", f"{own:.2f}", f"{own / importing:.2f} × importing pandas"
