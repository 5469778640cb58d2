"""The certified and published bounds on public data sets."""

import os
import sys
from pathlib import Path
from typing import Any

import pattern_bounds
from benchmarks.figures import Figures
from pattern_bounds.report.text import rounded, rounded_up

ALGEBRAIC = {"beta0": 1, "r": 2}
Run = tuple[str, str, Path, dict[str, Any]]


def measure(scale: float) -> list[Figures]:
    folder = os.environ.get("PBOUND_REAL_DATA")
    if not folder:
        print("Skipped: PBOUND_REAL_DATA does not name a folder of data sets.", file=sys.stderr)
        return []
    rows = [_row(*run) for run in _public(Path(folder))]
    method = (
        "At δ = 0.05. Chicago runs `individual`, LitBank `block`, and the rest `mixing`, declaring "
        "β(k) ≤ 1/k². The last column is the lowest published bound."
    )
    header = ("run", "empirical", "certified", "baseline", "published")
    return [Figures("Real files", method, header, rows)]


def _public(folder: Path) -> list[Run]:
    chicago, labels = folder / "chicago_sites.csv", {"pattern": "True Id", "id": "Id"}
    splink = {**labels, "pairs": folder / "chicago_splink_pairs.csv.gz"}
    litbank, rules = folder / "litbank_mentions.csv.gz", {"predicted": "same_text,same_last_word"}
    beijing = folder / "beijing_forecasts.csv.gz"
    forecasts = {"predictions": "last_hour,mean_3h,yesterday,trend", "max_loss": 200}
    bikes = {"predictions": "last_hour,yesterday,last_week", "max_loss": 500, **ALGEBRAIC}
    return [
        ("Chicago, Splink's pairs", "individual", chicago, splink),
        ("Chicago, learned score", "individual", chicago, labels),
        ("LitBank, two rules", "block", litbank, rules),
        ("Beijing forecasts, cap 200", "mixing", beijing, {**forecasts, **ALGEBRAIC}),
        ("The same, β estimated", "mixing", beijing, forecasts),
        ("Bike forecasts, cap 500", "mixing", folder / "bike_forecasts.csv.gz", bikes),
        ("statsforecast", "mixing", folder / "statsforecast_cv.csv", ALGEBRAIC),
    ]


def _row(name: str, engine: str, path: Path, options: dict[str, Any]) -> tuple[str, ...]:
    report = getattr(pattern_bounds, engine)(path, **options)
    risk, bound = report.selected.empirical_risk, report.selected.bound
    published = min(row.value for row in report.published if row.value is not None)
    return (
        name + " (contradicted)" * (report.selected.standing == "contradicted"),
        rounded(risk),
        rounded_up(bound),
        rounded(report.baseline_risk),
        rounded_up(published),
    )
