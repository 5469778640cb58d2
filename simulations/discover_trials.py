"""Data, runs and rivals for the benchmarks of `discover`."""

import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Ints
from pattern_bounds.patterns.data.accuracy import bcubed
from pattern_bounds.patterns.discover.options import DiscoverOptions
from pattern_bounds.patterns.discover.result import Discovery
from pattern_bounds.patterns.discover_command import run
from pattern_bounds.patterns.matching.local.cluster.merging import Judge
from pattern_bounds.patterns.matching.local.cluster.scored import CandidatePairs
from pattern_bounds.patterns.simulate.crimes import simulate_crimes
from pattern_bounds.patterns.simulate.options import CrimesOptions, ShapesOptions
from pattern_bounds.patterns.simulate.shapes import simulate_shapes


def crimes(series: int, seed: int) -> pd.DataFrame:
    text = "".join(simulate_crimes(CrimesOptions(series=series, seed=seed)))
    return pd.read_csv(io.StringIO(text))


def shapes(images: int, seed: int) -> pd.DataFrame:
    return pd.DataFrame(
        {"collection": image["collection"], "pattern": f"{image['collection']}/{number}", **segment}
        for image in map(json.loads, simulate_shapes(ShapesOptions(images=images, seed=seed)))
        for number, pattern in enumerate(image["patterns"])
        for segment in pattern
    )


def chicago_halves(folder: Path, splits: int) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
    """The listings of a random half of the sites, and those of the other half."""
    frame = pd.read_csv(folder / "chicago_sites.csv", dtype=str, keep_default_na=False)
    frame = frame.rename(columns={"True Id": "pattern", "Id": "id"})
    sites = np.array(sorted(frame["pattern"].unique()))
    for seed in range(splits):
        half = frame["pattern"].isin(
            np.random.default_rng(seed).permutation(sites)[: len(sites) // 2]
        )
        yield frame[half].reset_index(drop=True), frame[~half].reset_index(drop=True)


def discovered(labelled: pd.DataFrame, new: pd.DataFrame, **options: Any) -> Discovery:
    return run(new.drop(columns="pattern"), DiscoverOptions(train=labelled, **options))


def f1_of(found: Any, new: pd.DataFrame) -> float:
    return bcubed(pd.factorize(found)[0], pd.factorize(new["pattern"])[0])[2]


def components(left: Ints, right: Ints, records: int) -> Ints:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    links = coo_array((np.ones(len(left)), (left, right)), shape=(records, records))
    return connected_components(links, directed=False)[1]


def connect(pairs: CandidatePairs, judge: Judge) -> Ints:
    """Every passing pair is a link, and links chain."""
    passing = pairs.scores >= judge.threshold
    return components(pairs.left[passing], pairs.right[passing], pairs.count)


def grow_greedily(pairs: CandidatePairs, judge: Judge) -> Ints:
    """Start a pattern from the best free pair, and add the best free record while it passes."""
    clusters, free = np.arange(pairs.count), np.ones(pairs.count, dtype=bool)
    passing = np.flatnonzero(pairs.scores >= judge.threshold)
    passing = passing[np.argsort(-pairs.scores[passing], kind="stable")]
    # Only records of one component can ever meet, so each is scored in full, all at once.
    groups = pd.Series(clusters).groupby(component := connect(pairs, judge)).indices
    ends = [(np.repeat(g, len(g)), np.tile(g, len(g))) for g in groups.values()]
    votes = judge.votes(pairs(*map(np.concatenate, zip(*ends, strict=True))))
    tables = np.split(votes, np.cumsum([len(left) for left, _ in ends]))
    for seed in zip(pairs.left[passing], pairs.right[passing], strict=True):
        if not free[list(seed)].all():
            continue
        group = groups[component[seed[0]]]
        table = tables[component[seed[0]]].reshape(len(group), -1)
        members = np.searchsorted(group, seed).tolist()
        while True:
            free[group[members]] = False
            support = np.where(free[group], table[members].mean(axis=0), -np.inf)
            if support.max() < 0:
                break
            members.append(int(support.argmax()))
        clusters[group[members]] = seed[0]
    return clusters
