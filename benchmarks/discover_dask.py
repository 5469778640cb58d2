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


def measure(scale: float) -> list[Figures]:
    with people_file(max(1000, round(1_000_000 * scale))) as data:
        records = prepare(records_of(pd.read_csv(data, dtype=str, keep_default_na=False)))
    comparer, seconds, results = Comparer(records.fields), {}, []
    for count in (1, 2):
        with local_cluster(count) as cluster, Client(cluster) as client:
            workers = DaskWorkers(client)
            started = time.perf_counter()
            keys = candidate_pairs(records, comparer, workers)
            results.append((keys, comparer(*np.divmod(keys, len(records)), workers)))
            seconds[count] = time.perf_counter() - started
    if not all(map(np.array_equal, *results)):
        raise RuntimeError("Two workers gave other results than one.")
    return [
        Figures(
            "Dask workers",
            f"Searching and scoring {len(records):,} simulated people on workers of one thread, "
            "including building the search's index and sending the data.",
            ("workers", "seconds", "ratio"),
            [[str(k), f"{own:.1f}", f"{own / seconds[1]:.2f}"] for k, own in seconds.items()],
        )
    ]
