"""How well `discover` recovers known patterns."""

import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd

from benchmarks.figures import Figures
from pattern_bounds.patterns import discover_command as discover
from pattern_bounds.patterns.data.accuracy import bcubed
from pattern_bounds.patterns.discover.options import DiscoverOptions
from pattern_bounds.patterns.matching.local.cluster import partition, threshold
from pattern_bounds.patterns.matching.local.features.saved import Rarity
from pattern_bounds.patterns.matching.local.learn import fit, split, summaries
from simulations.discover_trials import (
    chicago_halves,
    components,
    connect,
    crimes,
    discovered,
    f1_of,
    grow_greedily,
    shapes,
)
from simulations.people import people

Trial = tuple[pd.DataFrame, pd.DataFrame]
FEW_COLUMNS = ["pattern", "first_name", "surname", "birth_date", "town", "postcode"]


def measure(scale: float) -> list[Figures]:
    folder = os.environ.get("PBOUND_REAL_DATA")
    real = [_chicago(Path(folder))] if folder else []
    return [*real, _simulated(scale), _parts(scale)]


def _chicago(folder: Path) -> Figures:
    pairs = pd.read_csv(folder / "chicago_splink_pairs.csv.gz", dtype=str)
    rows = []
    for labelled, new in chicago_halves(folder, 5):
        found = discovered(labelled, new)
        ours = f1_of(found.to_frame()["discovered"], new)
        rows.append([ours, _best_f1(pairs, new), found.held_out.true_pairs_found])
    names = [*map(str, range(len(rows))), "median"]
    return Figures(
        "Discovering the Chicago sites",
        "B-cubed F1 on the listings of a random half of the sites, with default options and the "
        "other half as `--train`. Splink's pairs, learned without labels on all listings, are cut "
        "down to the same records and closed into components, at the best of 200 thresholds for "
        "each split. The last column is measured on held-out training records.",
        ("split", "discover", "Splink, best threshold", "true pairs found by the search"),
        [
            [name, *_cells(row)]
            for name, row in zip(names, [*rows, np.median(rows, 0)], strict=True)
        ],
    )


def _best_f1(pairs: pd.DataFrame, new: pd.DataFrame) -> float:
    left, right = (pd.Index(new["id"]).get_indexer(pairs[f"unique_id_{end}"]) for end in "lr")
    inside = (left >= 0) & (right >= 0)
    left, right = left[inside], right[inside]
    scores = pairs["match_probability"].to_numpy(float)[inside]
    return max(
        f1_of(components(left[scores >= cut], right[scores >= cut], len(new)), new)
        for cut in 1 / (1 + np.exp(-np.linspace(-5, 15, 200)))
    )


def _simulated(scale: float) -> Figures:
    many, labelled = max(500, round(20_000 * scale)), people(1500, "hard", 101)
    trials = {
        "people, easy": (people(1500, "easy", 101), people(many, "easy", 102)),
        "people, hard": (labelled, people(many, "hard", 102)),
        "people, hard, few labels": (people(300, "hard", 101), people(many, "hard", 102)),
        "people, hard, five columns": (labelled[FEW_COLUMNS], people(many, "hard", 102)),
        "people, no duplicates": (labelled, people(many, "hard", 102, mean_size=1)),
        "people, 25 records each": (labelled, people(many, "hard", 102, mean_size=25)),
        "people, noisier than the labels": (people(1500, "easy", 101), people(many, "hard", 102)),
        "crimes": (crimes(500, 101), crimes(many // 20, 102)),
        "crimes, ten times as dense": (crimes(500, 101), crimes(many // 2, 102)),
        "shapes": (shapes(100, 101), shapes(many // 50, 102)),
    }
    rows = []
    for name, (known, new) in trials.items():
        with TemporaryDirectory() as folder:
            model = Path(folder) / "model.json"
            found = discovered(known, new, save_model=model)
            unmoved = DiscoverOptions(model=model, threshold=found.held_out.threshold)
            other = discover.run(new.drop(columns="pattern"), unmoved)
        truth = pd.factorize(new["pattern"])[0]
        figures = (
            *bcubed(found.to_frame()["discovered"].to_numpy(), truth),
            f1_of(other.to_frame()["discovered"], new),
            found.held_out.true_pairs_found,
            found.held_out.true_pairs_reached,
        )
        rows.append([name, f"{len(known):,}", f"{len(new):,}", *_cells(figures)])
    return Figures(
        "Discovering simulated patterns",
        "B-cubed precision, recall and F1 of one run with default options, on seeds that were not "
        "used in development. `F1, unmoved` keeps the held-out threshold whatever the size of the "
        "new data. `found` is the share of held-out true pairs that the search found, and "
        "`reached` the share that found pairs connect.",
        ("data", "labelled", "new", "precision", "recall", "F1", "F1, unmoved", "found", "reached"),
        rows,
    )


def _without(comparison: str) -> AbstractContextManager[Any]:
    return patch.object(fit, "THOROUGH", tuple(n for n in fit.THOROUGH if n != comparison))


CHANGES: dict[str, Callable[[], AbstractContextManager[Any]]] = {
    "as shipped": nullcontext,
    "no swapped columns": lambda: _without("swapped"),
    "no shared start": lambda: _without("start"),
    "no count of slips": lambda: _without("edits"),
    "no rarity": lambda: patch.object(summaries, "_rarity", lambda *_: Rarity(patterns=100)),
    "no look-alikes in training": lambda: patch.object(
        split.FitSplit, "with_near_misses", lambda _, drawn, *near: drawn
    ),
    "the plain score's fit": lambda: patch.object(fit, "learn_rising_curves", fit.learn_curves),
    "threshold extrapolated only": lambda: patch.object(
        discover, "threshold_for", threshold.extrapolated
    ),
    "greedy growth": lambda: patch.object(partition, "agglomerate", grow_greedily),
    "connected components": lambda: patch.object(partition, "agglomerate", connect),
}


def _parts(scale: float) -> Figures:
    many, seeds = max(500, round(4000 * scale)), (111, 112)
    trials: dict[str, list[Trial]] = {
        "people": [(people(800, "hard", s), people(many, "hard", s + 10)) for s in seeds],
        "people, five columns": [
            (people(4000, "hard", s, 4)[FEW_COLUMNS], people(many, "hard", s + 10, 4))
            for s in seeds
        ],
        "crimes": [(crimes(300, s), crimes(many, s + 10)) for s in seeds],
        "shapes": [(shapes(50, s), shapes(many // 40, s + 10)) for s in seeds],
    }
    rows = []
    for name, change in CHANGES.items():
        with change():
            means = [np.mean(list(map(_f1, some))) for some in trials.values()]
        rows.append([name, *_cells(means)])
    return Figures(
        "What each part of discover adds",
        "B-cubed F1 with one part changed, the threshold being chosen afresh; the mean of two "
        f"seeds. The simulated data: {many:,} hard records of people from 800 labelled; the same "
        f"with five columns and larger patterns from 4,000; {many:,} crime series from 300; "
        f"{many // 40:,} images from 50. Differences under about 0.003 are within the noise.",
        ("change", *trials),
        rows,
    )


def _f1(trial: Trial) -> float:
    return f1_of(discovered(*trial).to_frame()["discovered"], trial[1])


def _cells(figures: Sequence[Any]) -> list[str]:
    return [f"{figure:.3f}" for figure in figures]
