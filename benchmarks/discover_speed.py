"""The time, memory and accuracy of `discover`, beside Splink."""

from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.figures import Figures
from benchmarks.people_files import LABELLED, discover_cost, f1_in, people_file
from benchmarks.people_splink import splink_cost
from benchmarks.timing import Cost


def measure(scale: float) -> list[Figures]:
    rows = []
    for records in (max(1000, round(size * scale)) for size in (100_000, 1_000_000)):
        with people_file(records) as data:
            rows += [
                [f"{records:,}", name, f"{cost.seconds:.1f}", f"{cost.gigabytes:.1f}", f"{f1:.3f}"]
                for name, cost, f1 in _runs(data)
            ]
    return [
        Figures(
            "Discovering beside Splink",
            "Whole processes on a CSV of simulated people, from reading to writing. Splink has no "
            "labels, nine blocking rules written for this file, and a fixed threshold.",
            ("rows", "run", "seconds", "peak GB", "B-cubed F1"),
            rows,
        )
    ]


def _runs(data: Path) -> Iterator[tuple[str, Cost, float]]:
    if find_spec("splink"):
        with TemporaryDirectory() as folder:
            cost = splink_cost(data, clusters := Path(folder) / "clusters.csv")
            yield "Splink", cost, f1_in(data, pd.read_csv(clusters).sort_values("id")["cluster"])
    yield "no labels", *discover_cost(data)
    yield f"{LABELLED:,} labels", *discover_cost(data, trained=True)
