"""Simulated series, and short ways to run the mixing engine and read its report."""

import numpy as np
import pandas as pd

from pattern_bounds.series.mixing.options import MixingOptions
from pattern_bounds.series.mixing.run import run


def mixing(data, **options):
    return run(data, MixingOptions(**options))


def by_id(records):
    return {record.id: record for record in records}


def redrawn(rng, fresh, keep):
    """Each row repeats the last with probability `keep`, so β(k) ≤ keep^k."""
    steps = np.arange(len(fresh))
    return fresh[np.maximum.accumulate(np.where(rng.random(len(fresh)) < keep, 0, steps))]


def product_series(steps, seed=0, flips=0.1):
    """Two AR(0.5) features. The label is the sign of their product, sometimes flipped."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(steps, 2))
    for t in range(1, steps):
        x[t] = 0.5 * x[t - 1] + 0.75**0.5 * x[t]
    label = np.sign(x[:, 0] * x[:, 1]) * np.where(rng.random(steps) < flips, -1, 1)
    return pd.DataFrame({"a": x[:, 0], "b": x[:, 1], "y": label})


def smooth_series(steps, seed=0):
    frame = product_series(steps, seed)
    noise = np.random.default_rng(seed + 1).normal(size=steps)
    return frame.assign(y=5 + 3 * np.sin(frame.a) + frame.b + 0.3 * noise)


def forecasts(steps=300, seed=0):
    rng = np.random.default_rng(seed)
    y = (10 * rng.normal(size=steps)).round(2)
    return pd.DataFrame(
        {
            "ds": pd.date_range("2024-01-01", periods=steps, freq="h").astype(str),
            "y": y,
            "rough": (y + 4 * rng.normal(size=steps)).round(2),
            "close": (y + rng.normal(size=steps)).round(2),
        }
    )
