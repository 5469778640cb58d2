"""The time and memory of `compare`, beside pandas.read_csv and with ten times the data."""

import tempfile
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.compare_tables import forecast_table, write_csv
from benchmarks.figures import Figures
from benchmarks.timing import PBOUND, Cost, fastest, process_cost
from pattern_bounds import compare

MODELS = 6
# Each axis: the usual table, what grows tenfold in it, and the options.
AXES: tuple[tuple[str, dict[str, int], tuple[str, ...], tuple[str, ...]], ...] = (
    ("origins", {"rows": 50_000}, ("rows",), ()),
    ("models (110 × the pairs)", {"rows": 20_000, "models": 10}, ("models",), ()),
    (
        "independent series",
        {"rows": 50_000, "series": 500},
        ("rows", "series"),
        ("--independent-series",),
    ),
    ("steps ahead", {"rows": 48_000, "horizon": 24}, ("rows", "horizon"), ()),
)


def measure(scale: float) -> list[Figures]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "forecasts.csv"
        return [_ratios(path, scale), _growth(path, scale)]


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


def _growth(path: Path, scale: float) -> Figures:
    def cost(shape: dict[str, int], options: tuple[str, ...]) -> Cost:
        write_csv(forecast_table(**{"models": 5, **shape}), path)
        return process_cost(*PBOUND, "compare", path, *options)

    rows = []
    for name, usual, growing, options in AXES:
        usual = usual | {"rows": max(1000, round(usual["rows"] * scale))}
        small = cost(usual, options)
        large = cost(usual | {key: 10 * usual[key] for key in growing}, options)
        ratios = (large.seconds / small.seconds, large.gigabytes / small.gigabytes)
        rows.append((name, *(f"{ratio:.1f}" for ratio in ratios)))
    method = "Whole processes, over a run on about 50,000 rows of five models, or 20,000 of ten."
    header = ("ten times the", "time ratio", "memory ratio")
    return Figures("`compare` on ten times the data", method, header, rows)
