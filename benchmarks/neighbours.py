"""Counts the true pairs that the neighbour search finds, with no labels in its view."""

import os
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.figures import Figures
from pattern_bounds.patterns.matching.local.search.look_alikes import LookAlikes
from pattern_bounds.patterns.matching.local.search.pairs import candidate_pairs
from pattern_bounds.randomness import stream
from simulations.people import FEATURES, people
from simulations.search_trials import Labelled, labelled, matches_shown, pair_shares

DRAWS = 500
SEED = 11
SAMPLES = Path(__file__).parent.parent / "sample_data"


def measure(scale: float) -> list[Figures]:
    header = ("records", "count", "pairs a record", "true pairs found", "connected")
    rows = [(name, *_counts(records)) for name, records in _cases(scale)]
    method = (
        "The search sees no labels. A true pair is connected if a path of found true pairs joins "
        "it. Large clusters and identical copies are only meant to be connected. The last columns "
        f"are for the look-alikes of {DRAWS} records drawn at random, with no matcher's help. All "
        "records but Chicago's are simulated. The search's settings were chosen with the Chicago "
        "listings, the crimes and other seeds of the people in view."
    )
    header += ("true matches among look-alikes", "median look-alikes")
    return [Figures("The neighbour search", method, header, rows)]


def _cases(scale: float) -> Iterator[tuple[str, Labelled]]:
    def simulated(records: int, setting: str, mean_size: float = 2) -> pd.DataFrame:
        return people(max(round(records * scale), 200), setting, SEED, mean_size)

    yield "people, easy", labelled(simulated(100_000, "easy"), "pattern", FEATURES)
    for records in (10_000, 100_000, 1_000_000):
        yield "people, hard", labelled(simulated(records, "hard"), "pattern", FEATURES)
    few_columns = labelled(simulated(100_000, "hard"), "pattern", FEATURES[:3])
    yield "people, hard, names and birth date only", few_columns
    large = labelled(simulated(20_000, "hard", mean_size=50), "pattern", FEATURES)
    yield "people, hard, 50 records each", large
    crimes = pd.read_csv(SAMPLES / "crimes.csv", dtype=str, keep_default_na=False)
    yield "crimes", labelled(crimes, "pattern", crimes.columns[2:])
    if folder := os.environ.get("PBOUND_REAL_DATA"):
        sites = pd.read_csv(Path(folder) / "chicago_sites.csv", dtype=str, keep_default_na=False)
        yield "Chicago listings", labelled(sites, "True Id", sites.columns[2:])


def _counts(records: Labelled) -> tuple[str, ...]:
    count = len(records.truth)
    left, right = candidate_pairs(records.texts, records.numbers)
    found, connected = pair_shares(records.truth, left, right)
    drawn = stream(SEED, "drawn").integers(count, size=DRAWS)
    shown = LookAlikes(records.texts, records.numbers).of(drawn)
    return (
        f"{count:,}",
        f"{len(left) / count:.1f}",
        f"{found:.1%}",
        f"{connected:.1%}",
        f"{matches_shown(records.truth, drawn, shown):.1%}",
        f"{np.median([len(rows) for rows in shown]):.0f}",
    )
