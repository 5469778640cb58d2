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

Row = tuple[str, str, str]
READ_CSV = "import pandas, sys; pandas.read_csv(sys.argv[1])"


def measure(scale: float) -> list[Figures]:
    repeats = max(1, round(5 * scale))
    rows = [*_mixing(repeats), _help(repeats)]
    method = (
        f"The best of {repeats} whole processes on simulated files, with the slower of a declared "
        "and an estimated β. SPA runs once, in memory, with 1,000 draws."
    )
    return [Figures("Ratios", method, ("work", "seconds", "ratio"), rows)]


def _process(*command: str) -> "partial[object]":
    return partial(subprocess.run, command, capture_output=True, check=True)


def _mixing(repeats: int) -> list[Row]:
    from arch.bootstrap import SPA

    wide = _losses(100_000, 100)
    files = (
        ("`mixing --losses`, 100,000 × 100", wide, ("--losses",)),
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
        rows.append((work, f"{slowest[-1]:.2f}", f"{slowest[-1] / bare:.2f} × `read_csv`"))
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


def _help(repeats: int) -> Row:
    own, importing = fastest(
        _process(*PBOUND, "--help"),
        _process(sys.executable, "-c", "import pandas"),
        repeats=repeats,
    )
    return "`pbound --help`", f"{own:.2f}", f"{own / importing:.2f} × importing pandas"
