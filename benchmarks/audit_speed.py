"""The time and memory of an audit, as its input grows in each direction."""

import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.figures import Figures
from benchmarks.timing import PBOUND, process_cost
from simulations.audit_reviewer import review_the_lists
from simulations.people import people

READ = "import pandas, sys; pandas.read_csv(sys.argv[1])"


@dataclass(frozen=True)
class Shape:
    rows: int
    candidates: int = 1
    huge_cluster: int = 0
    note_length: int = 0


def measure(scale: float) -> list[Figures]:
    frame = people(max(10_000, round(1e6 * scale)), "hard")
    frame["pattern"] = pd.factorize(frame["pattern"])[0]
    few = len(frame) // 50
    shapes = [
        ("-", Shape(len(frame) // 10)),
        ("-", Shape(len(frame))),
        ("20 candidates, a huge cluster, long notes", Shape(few, 20, few // 2, 500)),
    ]
    with tempfile.TemporaryDirectory() as scratch:
        rows = [
            (f"{shape.rows:,}", name, *_costs(Path(scratch), frame[: shape.rows].copy(), shape))
            for name, shape in shapes
        ]
    method = (
        "One whole `audit draw` of 200 from simulated people, with its search, beside "
        "`pandas.read_csv`; then the report of the finished review."
    )
    header = ("records", "with", "draw, s", "GB", "read_csv, s", "report, s")
    return [Figures("Audit: speed", method, header, rows)]


def _costs(scratch: Path, frame: pd.DataFrame, shape: Shape) -> list[str]:
    data, into, truth = scratch / "records.csv", scratch / "review", frame.pop("pattern").to_numpy()
    if length := shape.note_length:
        words = (frame["street"] + " " + frame["town"] + " ").sample(frac=1, random_state=0)
        frame["remark"] = [(text * length)[:length] for text in words]
    names = [f"matcher{number}" for number in range(shape.candidates)]
    for seed, name in enumerate(names):
        rng = np.random.default_rng(seed)
        spoilt = np.where(rng.random(shape.rows) < 0.05, rng.permutation(truth), truth)
        frame[name] = np.where(np.arange(shape.rows) < shape.huge_cluster, truth.max() + 1, spoilt)
    frame.to_csv(data, index=False)
    shutil.rmtree(into, ignore_errors=True)
    read = process_cost(sys.executable, "-c", READ, data)
    options = "--into", into, "--predicted", ",".join(names)
    draw = process_cost(*PBOUND, "audit", "draw", data, *options)
    review_the_lists(into, truth)
    report = process_cost(*PBOUND, "audit", "report", into)
    seconds = [f"{cost.seconds:.1f}" for cost in (draw, read, report)]
    return [seconds[0], f"{draw.gigabytes:.2f}", *seconds[1:]]
