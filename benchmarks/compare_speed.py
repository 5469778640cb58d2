"""The time of `compare`, beside pandas.read_csv."""

import tempfile
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.compare_tables import forecast_table, write_csv
from benchmarks.figures import Figures
from benchmarks.timing import fastest
from pattern_bounds import compare

MODELS = 6


def measure(scale: float) -> list[Figures]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "forecasts.csv"
        return [_ratios(path, scale)]


def tables(rows: int) -> dict[str, pd.DataFrame]:
    short = forecast_table(rows // MODELS, MODELS, series=100, horizon=12)
    return {
        "12 cutoffs, 12 steps ahead": forecast_table(
            rows, MODELS, series=rows // 144, horizon=12, step=12
        ),
        "100 series, overlapping windows": forecast_table(rows, MODELS, series=100, horizon=12),
        "one series, an origin a row": forecast_table(rows, MODELS),
        "long layout": short.melt(["unique_id", "ds", "cutoff", "y"], var_name="model"),
    }


def _ratios(path: Path, scale: float) -> Figures:
    count, rows = max(12_000, round(10**6 * scale)), []
    for name, table in tables(count).items():
        write_csv(table, path)
        bare, own = fastest(partial(pd.read_csv, path), partial(compare, path), repeats=2)
        rows.append((name, f"{own:.2f}", f"{own / bare:.2f}"))
    method = f"{count:,} simulated rows of six models, start-up aside; the best of two."
    return Figures("Speed of `compare`", method, ("table", "seconds", "× `read_csv`"), rows)
