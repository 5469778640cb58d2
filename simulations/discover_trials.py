"""Data, runs and rivals for the benchmarks of `discover`."""

import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pattern_bounds.patterns.data.accuracy import bcubed
from pattern_bounds.patterns.discover.options import DiscoverOptions
from pattern_bounds.patterns.discover.result import Discovery
from pattern_bounds.patterns.discover_command import run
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
