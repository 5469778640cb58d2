"""What `--thresholds all` costs beside a list of five, and what the repaired theorem gives."""

import os
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.figures import Figures
from benchmarks.scale import clustered_points
from pattern_bounds import Report, individual

SEEDS = range(5)
DISTANCE: dict[str, Any] = {"features": "x,y", "max_size": 5}


def measure(scale: float) -> list[Figures]:
    if not (folder := os.environ.get("PBOUND_REAL_DATA")):
        print("Skipped: PBOUND_REAL_DATA does not name a folder of data sets.", file=sys.stderr)
        return []
    return [_every_threshold(Path(folder))]


def _every_threshold(folder: Path) -> Figures:
    splink = {"data": folder / "chicago_sites.csv", "pattern": "True Id", "id": "Id"}
    splink["pairs"] = folder / "chicago_splink_pairs.csv.gz"
    points = clustered_points(np.random.default_rng(0), 70_000).query("pattern < 20000")
    cases: dict[str, dict[str, Any]] = {
        "Chicago, Splink's pairs": splink,
        "The same, α = 0.1": splink | {"alpha": 0.1},
        "20,000 simulated patterns of 1 to 5": {"data": points, **DISTANCE},
    }
    method = (
        f"Means over {len(SEEDS)} seeds, with `--selector pairs`. The list has hindsight: it holds "
        "the best threshold."
    )
    header = ("run", "empirical", "list of five", "`all`", "largest difference", "repaired theorem")
    rows = [_against_a_list(name, options) for name, options in cases.items()]
    return Figures("All thresholds", method, header, rows)


def _against_a_list(name: str, options: dict[str, Any]) -> tuple[str, ...]:
    figures = []
    for seed in SEEDS:
        every = individual(thresholds="all", seed=seed, **options)
        five = _threshold(every) * np.geomspace(0.25, 4, 5)
        if "pairs" in options:
            five = five / (1 - _threshold(every) + five)  # the odds are scaled
        listed = individual(thresholds=five.tolist(), selector="pairs", seed=seed, **options)
        bounds = listed.selected.bound, every.selected.bound
        figures.append((every.selected.empirical_risk, *bounds, every.published[-1].value))
    runs = pd.DataFrame(figures)
    *means, repaired = (f"{value:.4f}" for value in runs.mean())
    return name, *means, f"{(runs[2] - runs[1]).max():.4f}", repaired


def _threshold(report: Report) -> float:
    return next(c.threshold or 0 for c in report.candidates if c.name == report.selected.name)
