"""Counts the true pairs that the neighbour search finds, with no labels in its view."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from benchmarks.figures import Figures
from benchmarks.people import FEATURES, people
from pattern_bounds.arrays import Floats, Ints, Texts
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.patterns.neighbours.columns import searched_columns
from pattern_bounds.patterns.neighbours.look_alikes import LookAlikes
from pattern_bounds.patterns.neighbours.pairs import candidate_pairs
from pattern_bounds.randomness import stream
from pattern_bounds.reading.load import read_table

DRAWS = 500
SEED = 11
SAMPLES = Path(__file__).parent.parent / "sample_data"


@dataclass(frozen=True)
class Labelled:
    texts: list[Texts]
    numbers: list[Floats]
    truth: Ints


def labelled(frame: pd.DataFrame, label: str, features: Sequence[str]) -> Labelled:
    table = read_table(frame[list(features)], ReadingOptions())
    return Labelled(*searched_columns(table, features), pd.factorize(frame[label])[0])


def pair_shares(truth: Ints, left: Ints, right: Ints) -> tuple[float, float]:
    """The shares of the true pairs that are found, and that found true pairs connect."""
    true = truth[left] == truth[right]
    links = coo_array((true[true], (left[true], right[true])), shape=(len(truth), len(truth)))
    pieces = connected_components(links, directed=False)[1]
    return true.sum() / _pairs_within(truth), _pairs_within(pieces) / _pairs_within(truth)


def matches_shown(truth: Ints, drawn: Ints, shown: Sequence[Ints]) -> float:
    found = sum((truth[rows] == truth[row]).sum() for row, rows in zip(drawn, shown, strict=True))
    return found / (np.bincount(truth)[truth[drawn]] - 1).sum()


def _pairs_within(clusters: Ints) -> int:
    sizes = np.bincount(clusters)
    return int((sizes * (sizes - 1)).sum()) // 2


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
