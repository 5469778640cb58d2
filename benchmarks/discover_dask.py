"""The search and the scoring on a local Dask cluster, with one worker and with two."""

import time

import numpy as np
import pandas as pd
from distributed import Client

from benchmarks.figures import Figures
from benchmarks.people_files import people_file
from pattern_bounds.patterns.discover.scheduler import DaskWorkers, local_cluster
from pattern_bounds.patterns.matching.features.comparisons import Comparer
from pattern_bounds.patterns.matching.features.prepared import prepare
from pattern_bounds.patterns.matching.search.candidates import candidate_pairs
from simulations.record_sets import records_of


class _TimedWorkers(DaskWorkers):
    """`working` leaves out the time in which data is sent to the workers."""

    working = 0.0

    def map(self, *arguments):
        started = time.perf_counter()
        yield from super().map(*arguments)
        self.working += time.perf_counter() - started

    def _send(self, data):
        started = time.perf_counter()
        sent = super()._send(data)
        self.working -= time.perf_counter() - started
        return sent


def measure(scale: float) -> list[Figures]:
    with people_file(max(1000, round(1_000_000 * scale))) as data:
        records = prepare(records_of(pd.read_csv(data, dtype=str, keep_default_na=False)))
    comparer, seconds, results = Comparer(records.fields), [], []
    for count in (1, 2):
        with local_cluster(count) as cluster, Client(cluster) as client:
            workers, started = _TimedWorkers(client), time.perf_counter()
            keys = candidate_pairs(records, comparer, workers)
            results.append((keys, comparer(*np.divmod(keys, len(records)), workers)))
            seconds.append((workers.working, time.perf_counter() - started))
    if not all(map(np.array_equal, *results)):
        raise RuntimeError("Two workers gave other results than one.")
    names = ("searching and scoring", "with indexing and sending the data")
    return [
        Figures(
            "Dask workers",
            f"Seconds for {len(records):,} simulated people, on local workers of one thread.",
            ("work", "one worker", "two", "ratio"),
            [
                [name, f"{one:.1f}", f"{two:.1f}", f"{two / one:.2f}"]
                for name, one, two in zip(names, *seconds, strict=True)
            ],
        )
    ]
