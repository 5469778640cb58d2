"""Files of simulated people, and the cost and accuracy of `discover` on them.

They are kept between runs in the folder that PBOUND_PEOPLE names, if it does.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.timing import PBOUND, Cost, process_cost
from pattern_bounds.patterns.data.accuracy import bcubed
from simulations.people import people

LABELLED = 3000


@contextmanager
def people_file(records: int) -> Iterator[Path]:
    """A CSV without labels. Its true patterns are beside it, in a .npy file."""
    with TemporaryDirectory() as temporary:
        path = Path(os.environ.get("PBOUND_PEOPLE", temporary)) / f"people-{records}.csv"
        if not path.with_suffix(".npy").exists():
            _simulate(path, records)
        yield path


def _simulate(path: Path, records: int) -> None:
    frame = people(records, "hard", 202)
    path.parent.mkdir(parents=True, exist_ok=True)
    frame.drop(columns="pattern").to_csv(path, index=False)
    np.save(path.with_suffix(".npy"), pd.factorize(frame["pattern"])[0])


def discover_cost(data: Path, trained: bool = False) -> tuple[Cost, float]:
    """Of the whole process, and its B-cubed F1."""
    with TemporaryDirectory() as folder:
        train, into = Path(folder) / "train.csv", Path(folder) / "found.csv"
        people(LABELLED, "hard", 201).to_csv(train, index=False)
        flags = ("--train", train) if trained else ()
        cost = process_cost(*PBOUND, "discover", data, "--into", into, *flags)
        return cost, f1_in(data, pd.read_csv(into, usecols=["discovered"])["discovered"])


def f1_in(data: Path, found: pd.Series) -> float:
    return bcubed(pd.factorize(found)[0], np.load(data.with_suffix(".npy"))).f1
