"""A simulated cross-validation table."""

import numpy as np
import pandas as pd


def panel(origins=40, horizon=3, series=("b", "a"), models=("good", "poor"), step=1, seed=0):
    """Each model misses by more than the one before, and has an 80% interval."""
    random = np.random.default_rng(seed)
    outcomes = {name: random.normal(size=origins * step + horizon + 1) for name in series}
    table = pd.DataFrame(
        [
            (name, cutoff + ahead, cutoff, outcomes[name][cutoff + ahead])
            for name in series
            for cutoff in range(0, origins * step, step)
            for ahead in range(1, horizon + 1)
        ],
        columns=["unique_id", "ds", "cutoff", "y"],
    )
    for rank, model in enumerate(models):
        point = random.normal(2 * rank, 0.2, len(table))
        table = table.assign(**{model: point, f"{model}-lo-80": point - 1.3})
        table = table.assign(**{f"{model}-hi-80": point + 1.3 + rank})
    return table


def points(*arguments, **keywords):
    return panel(*arguments, **keywords).filter(regex="^[^-]*$")


def errors(**misses):
    """One origin a row, at which each model misses by so much, to one side or the other."""
    table = pd.DataFrame(misses)
    sides = np.random.default_rng(0).choice([-1.0, 1.0], len(table))
    return table.mul(sides, axis=0).assign(y=0.0) + 10


def triple(row):
    return [row.estimate, row.lower, row.upper]


def warned(result):
    return [warning.id for warning in result.warnings]
