"""The time and memory of `discover`, beside Splink and as the data grows."""

from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.figures import Figures
from benchmarks.people_splink import splink_cost
from benchmarks.timing import PBOUND, Cost, process_cost
from simulations.discover_trials import f1_of
from simulations.people import people

HEADER = ("run", "rows", "seconds", "peak GB", "B-cubed F1")


def measure(scale: float) -> list[Figures]:
    return [
        beside_splink(max(1000, round(100_000 * scale))),
        _growth(max(1000, round(10_000 * scale))),
    ]


def beside_splink(records: int) -> Figures:
    new = people(records, "hard", 202)
    rows = [timed("discover --train", people(3000, "hard", 201), new)]
    if find_spec("splink"):
        with TemporaryDirectory() as name:
            data, clusters = Path(name) / "new.csv", Path(name) / "clusters.csv"
            new.drop(columns="pattern").to_csv(data, index=False)
            cost = splink_cost(data, clusters)
            found = pd.read_csv(clusters, index_col="id")["cluster"][new["id"]]
        rows.append(_row("Splink", new, cost, found))
    return Figures(
        f"Discovering {records:,} people",
        "Whole processes on one CSV of simulated people, from reading it to writing the clusters, "
        "training included. discover has 3,000 labelled records. Splink has none, and uses nine "
        "blocking rules written for this file and a fixed threshold.",
        HEADER,
        rows,
    )


def _growth(records: int) -> Figures:
    labelled, new = people(1500, "hard", 201), people(records, "hard", 202)
    runs = {
        "usual": (labelled, new),
        "ten times the rows": (labelled, people(10 * records, "hard", 202)),
        "ten times the labels": (people(15_000, "hard", 201), new),
        "patterns of 20": (labelled, people(records, "hard", 202, mean_size=20)),
        "patterns of 200": (labelled, people(records, "hard", 202, mean_size=200)),
        "notes of 30 words": (_with_notes(labelled, 30), _with_notes(new, 30)),
        "notes of 300 words": (_with_notes(labelled, 300), _with_notes(new, 300)),
        "one phone in half of all rows": (
            labelled,
            new.assign(phone=new["phone"].where(new["id"] % 2 == 0, "555-000-0000")),
        ),
    }
    return Figures(
        "How discover grows",
        "`discover --train` as a whole process on simulated people. The usual run has 1,500 "
        "labelled records and patterns of two on average; each other row changes one thing.",
        HEADER,
        [timed(name, *run) for name, run in runs.items()],
    )


def _with_notes(frame: pd.DataFrame, words: int) -> pd.DataFrame:
    numbers = np.random.default_rng(len(frame)).zipf(1.3, (len(frame), words)) % 50_000
    return frame.assign(notes=[" ".join(map("w{}".format, row)) for row in numbers.tolist()])


def timed(name: str, labelled: pd.DataFrame, new: pd.DataFrame) -> list[str]:
    with TemporaryDirectory() as folder:
        train, data, into = (Path(folder) / f"{stem}.csv" for stem in ("train", "new", "found"))
        labelled.to_csv(train, index=False)
        new.drop(columns="pattern").to_csv(data, index=False)
        cost = process_cost(*PBOUND, "discover", data, "--train", train, "--into", into)
        return _row(name, new, cost, pd.read_csv(into, usecols=["discovered"])["discovered"])


def _row(name: str, new: pd.DataFrame, cost: Cost, found: pd.Series) -> list[str]:
    figures = f"{cost.seconds:.1f}", f"{cost.gigabytes:.2f}", f"{f1_of(found, new):.3f}"
    return [name, f"{len(new):,}", *figures]
