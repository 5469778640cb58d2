"""Simulated series in, the published series bounds and the true risk out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from pattern_bounds import mixing
from pattern_bounds.randomness import stream
from simulations.series_laws import Rng, redrawn_markov

STEPS, RUNS, DELTA = 20_000, 200, 0.2
# Rows two steps apart are independent.
NEIGHBOURS_ONLY = {"beta0": 1, "r": 12}
KERNEL = {"target": "y", "kernel": "rbf", "gamma": 1, **NEIGHBOURS_ONLY}


@dataclass(frozen=True)
class Case:
    name: str
    risk: float
    draw: Callable[[Rng, int], pd.DataFrame]
    options: Mapping[str, Any]


def _losses(rng: Rng, steps: int) -> pd.DataFrame:
    return pd.DataFrame(redrawn_markov(rng, steps, 50, 0.5)).add_prefix("model_")


def _unrelated_signs(rng: Rng, steps: int) -> pd.DataFrame:
    """y is ±1 whatever the inputs, so every |h| ≤ 1 has an absolute error of 1 on average."""
    noise = rng.normal(size=(steps + 1, 3))
    a, b, y = (noise[1:] + noise[:-1]).T
    return pd.DataFrame({"a": a, "b": b, "y": np.sign(y)})


def _flipped_signs(rng: Rng, steps: int) -> pd.DataFrame:
    """y is the one input, ±1, flipped a tenth of the time. Any fit follows it, at a risk of 0.1."""
    noise = rng.normal(size=steps + 1)
    a = np.sign(noise[1:] + noise[:-1])
    return pd.DataFrame({"a": a, "y": np.where(rng.random(steps) < 0.1, -a, a)})


CLASSIFIER = KERNEL | {"margin": 0.6}
CASES = (
    Case("Markov 0.5, the best of 50", 0.1, _losses, {"losses": True, "beta0": 1, "beta1": 0.69}),
    Case("classifier, no fit split", 0.1, _flipped_signs, CLASSIFIER | {"fit_share": 0}),
    Case("classifier, a fit split", 0.1, _flipped_signs, CLASSIFIER),
    Case(
        "regression, no fit split",
        1.0,
        _unrelated_signs,
        KERNEL | {"fit_share": 0, "loss": "absolute", "max_loss": 2, "norm": 1},
    ),
)


def bounds_of(case: Case, steps: int, runs: int) -> pd.DataFrame:
    """[run, bound]: the empirical risk, the headline, and each published row that has a value."""
    rng, rows = stream(0, f"published {case.name}"), []
    for seed in range(runs):
        report = mixing(case.draw(rng, steps), delta=DELTA, seed=seed, **case.options)
        published = {row.id: row.value for row in report.published if row.value is not None}
        selected = report.selected
        rows.append({"empirical": selected.empirical_risk, "certified": selected.bound} | published)
    return pd.DataFrame(rows)
