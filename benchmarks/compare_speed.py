"""The time and memory of `compare`, beside references and with ten times the data."""

import resource
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from benchmarks.compare_tables import forecast_table
from benchmarks.figures import Figures
from benchmarks.timing import PBOUND, Cost, fastest, process_cost
from pattern_bounds import compare

READ_CSV = (sys.executable, "-c", "import pandas, sys; pandas.read_csv(sys.argv[1])")
MEMORY_CAP = 2 * 10**9
# Each axis: the usual table, what grows tenfold in it, and the options.
AXES: tuple[tuple[str, dict[str, int], tuple[str, ...], tuple[str, ...]], ...] = (
    ("origins, from 50,000", {"rows": 50_000}, ("rows",), ()),
    ("models, from 10 (110 × the pairs)", {"rows": 20_000, "models": 10}, ("models",), ()),
    (
        "models, from 10, with a baseline",
        {"rows": 20_000, "models": 10},
        ("models",),
        ("--baseline", "model0"),
    ),
    (
        "independent series, from 500",
        {"rows": 50_000, "series": 500},
        ("rows", "series"),
        ("--independent-series",),
    ),
    ("steps ahead and streams, from 24", {"rows": 48_000, "horizon": 24}, ("rows", "horizon"), ()),
    (
        "length of ids, from 30",
        {"rows": 50_000, "series": 100, "id_length": 30},
        ("id_length",),
        (),
    ),
)


def measure(scale: float) -> list[Figures]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "forecasts.csv"
        return [_ratios(path, scale), _growth(path, scale), _refusals(path)]


def _ratios(path: Path, scale: float) -> Figures:
    count, rows = max(12_000, round(10**6 * scale)), []
    shapes: dict[str, dict[str, Any]] = {
        "100 series, 12 steps ahead": {"series": 100, "horizon": 12},
        "one series, an origin a row": {},
        "the same, with 12 decimals": {"digits": 12},
    }
    for name, shape in shapes.items():
        forecast_table(count, 10, **shape).to_csv(path, index=False)
        commands = ((*READ_CSV, path), (*PBOUND, "compare", path))
        works = (partial(subprocess.run, c, capture_output=True, check=True) for c in commands)
        bare, own = fastest(*works, repeats=3)
        work = f"{count:,} rows, 10 models: {name}"
        rows.append((work, f"{own:.2f}", f"{own / bare:.2f} × `read_csv`"))
    rows += [_beside_mcs(max(100, round(origins * scale))) for origins in (2000, 20_000)]
    method = (
        "Simulated cross-validation tables with four decimals. `compare` and `read_csv` are whole "
        "processes, the best of three. Beside arch's model confidence set (MCS, with its default "
        "1,000 draws), both run once on data already in memory."
    )
    return Figures("Speed of `compare`", method, ("work", "seconds", "ratio"), rows)


def _beside_mcs(origins: int) -> tuple[str, ...]:
    from arch.bootstrap import MCS

    table = forecast_table(origins, 50)
    losses = table.filter(like="model").sub(table["y"], axis=0).abs()
    compare(table.head(10))
    own, peer = fastest(partial(compare, table), MCS(losses, 0.05, seed=0).compute, repeats=1)
    return f"{origins:,} origins, 50 models", f"{own:.2f}", f"{own / peer:.2f} × MCS"


def _growth(path: Path, scale: float) -> Figures:
    def cost(shape: dict[str, int], options: tuple[str, ...]) -> Cost:
        forecast_table(**{"models": 5, **shape}).to_csv(path, index=False)
        return process_cost(*PBOUND, "compare", path, *options)

    rows = []
    for name, usual, growing, options in AXES:
        usual = usual | {"rows": max(1000, round(usual["rows"] * scale))}
        small = cost(usual, options)
        large = cost(usual | {key: 10 * usual[key] for key in growing}, options)
        ratios = (large.seconds / small.seconds, large.gigabytes / small.gigabytes)
        figures = (f"{large.seconds:.1f}", f"{large.gigabytes:.2f}")
        rows.append((name, *figures, *(f"{ratio:.1f}" for ratio in ratios)))
    method = (
        "Whole processes, once each, with their peak resident memory. The usual table has five "
        "models and about 50,000 rows, or 20,000 where the models grow. More origins, series or "
        "steps bring as many more rows. The last two columns divide by the usual table's run."
    )
    header = ("ten times the", "seconds", "GB", "time ratio", "memory ratio")
    return Figures("`compare` on ten times the data", method, header, rows)


def _refusals(path: Path) -> Figures:
    long = forecast_table(100_000, 2)
    tables = {
        "2,000 models": forecast_table(1000, 2000),
        "windows of 50,000 origins": long.assign(ds=long["ds"] + pd.Timedelta(minutes=50_000)),
    }
    cap = partial(resource.setrlimit, resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    rows = []
    for name, table in tables.items():
        table.to_csv(path, index=False)
        started = time.perf_counter()
        done = subprocess.run([*PBOUND, "compare", path], capture_output=True, preexec_fn=cap)
        rows.append((name, str(done.returncode), f"{time.perf_counter() - started:.1f}"))
    method = "Whole processes with 2 GB of address space."
    return Figures("`compare` past its limits", method, ("input", "exit status", "seconds"), rows)
