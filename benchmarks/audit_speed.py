"""The time and memory of an audit, at its largest sizes and as its input grows."""

import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.figures import Figures
from benchmarks.timing import PBOUND, Cost, process_cost
from simulations.people import people

REVIEWER = Path(__file__).parent.parent / "examples" / "simulated_reviewer.py"
READ = "import pandas, sys; pandas.read_csv(sys.argv[1])"


@dataclass(frozen=True)
class Shape:
    rows: int
    candidates: int = 2
    largest_cluster: int = 2_000
    cell_length: int = 50


def measure(scale: float) -> list[Figures]:
    with tempfile.TemporaryDirectory() as scratch:
        million = _records(max(1000, round(1e6 * scale)))
        return [_largest(Path(scratch), million), _growth(Path(scratch), million)]


def _records(count: int) -> pd.DataFrame:
    frame = people(count, "hard")
    frame["pattern"] = pd.factorize(frame["pattern"])[0]
    return frame


def _spoilt(truth: pd.Series, seed: int) -> np.ndarray:
    rng = np.random.default_rng(seed)
    return np.where(rng.random(len(truth)) < 0.05, rng.permutation(truth.to_numpy()), truth)


def _draw(data: Path, *options: str) -> Cost:
    shutil.rmtree(into := data.parent / "review", ignore_errors=True)
    return process_cost(*PBOUND, "audit", "draw", data, "--into", into, *options)


def _cells(cost: Cost) -> tuple[str, str]:
    return f"{cost.seconds:.1f}", f"{cost.gigabytes:.2f}"


def _largest(scratch: Path, million: pd.DataFrame) -> Figures:
    data, count = scratch / "records.csv", len(million)
    frame = million.assign(cluster=_spoilt(million["pattern"], 0)).drop(columns="pattern")
    rows = []
    # Without the email address, ten million such records stay within the reader's 1 GiB.
    wide, narrow = frame.drop(columns="email"), frame[["id", "surname", "town", "cluster"]]
    for part, copies in ((frame, 1), (wide, 10), (narrow, 10)):
        options = ("--look-alikes", "0") if copies > 1 else ()
        for copy in range(copies):
            shifted = part.assign(
                id=np.arange(count) + copy * count, cluster=part["cluster"] + copy * count
            )
            shifted.to_csv(data, index=False, header=not copy, mode="a" if copy else "w")
        read = process_cost(sys.executable, "-c", READ, data)
        cost = _draw(data, "--predicted", "cluster", *options)
        report = process_cost(*PBOUND, "audit", "report", scratch / "review")
        rows.append(
            (
                f"{copies * count:,}",
                f"{data.stat().st_size / 1e6:.0f}",
                "no" if options else "yes",
                *_cells(cost),
                f"{read.seconds:.1f}",
                f"{report.seconds:.1f}",
            )
        )
    method = (
        "One whole `audit draw` of 200 from simulated people, beside `pandas.read_csv`. The larger "
        "files have nine and four of the ten columns."
    )
    header = ("records", "MB", "search", "seconds", "GB", "read_csv, s", "report, s")
    return Figures("Audit: large files", method, header, rows)


def _growth(scratch: Path, million: pd.DataFrame) -> Figures:
    rows = len(million) // 25
    usual = Shape(rows, largest_cluster=rows // 20)
    shapes = {"usual": usual} | {
        f"{axis.replace('_', ' ')} × 10": replace(usual, **{axis: 10 * size})
        for axis, size in vars(usual).items()
    }
    method = (
        f"Usually {usual.rows:,} simulated people, a note of {usual.cell_length} characters, and "
        f"{usual.candidates} candidates with a wrong cluster of {usual.largest_cluster:,}."
    )
    header = ("input", "draw, s", "GB", "report, s", "labels, s")
    found = [(name, *_costs(scratch, million, shape)) for name, shape in shapes.items()]
    return Figures("Audit: growth", method, header, found)


def _costs(scratch: Path, million: pd.DataFrame, shape: Shape) -> list[str]:
    data, truth, frame = (
        scratch / "records.csv",
        scratch / "truth.csv",
        million[: shape.rows].copy(),
    )
    words = (frame["street"] + " " + frame["town"] + " ").sample(frac=1, random_state=0).to_numpy()
    frame["remark"] = [(text * shape.cell_length)[: shape.cell_length] for text in words]
    features = ",".join(frame.columns.drop(["id", "pattern"]))
    names = [f"matcher{number}" for number in range(shape.candidates)]
    for seed, name in enumerate(names):
        huge = np.arange(shape.rows) < shape.largest_cluster
        frame[name] = np.where(huge, len(million), _spoilt(frame["pattern"], seed))
    frame.to_csv(data, index=False)
    frame[["id", "pattern"]].to_csv(truth, index=False)
    predicted = ("--predicted", ",".join(names))
    drawing = _draw(data, *predicted, "--features", features)
    subprocess.run(
        [sys.executable, REVIEWER, scratch / "review", truth], check=True, capture_output=True
    )
    report = process_cost(*PBOUND, "audit", "report", scratch / "review")
    labels = process_cost(*PBOUND, "audit", "labels", data, *predicted)
    return [*_cells(drawing), f"{report.seconds:.1f}", f"{labels.seconds:.1f}"]
