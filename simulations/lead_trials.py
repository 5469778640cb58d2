"""Simulated pairs of series in, the failures of the long-run lead out."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.randomness import stream
from pattern_bounds.series.mixing.dependence.beta import Dependence
from pattern_bounds.series.mixing.dependence.models import Beta
from pattern_bounds.series.mixing.leads import lead_intervals
from simulations import series_laws as laws


@dataclass(frozen=True)
class Case:
    """The first column of the losses is the baseline, and `leads` are the others' over it."""

    name: str
    beta: Beta
    draw: Callable[[laws.Rng, int], Floats]
    leads: tuple[float, ...]


def _scaled_copies(law: laws.Law, factors: tuple[float, ...]) -> Case:
    def draw(rng: laws.Rng, steps: int) -> Floats:
        return law.draw(rng, steps, len(factors)) * factors

    leads = tuple(law.risk * (factors[0] - factor) for factor in factors[1:])
    return Case(law.name, law.beta, draw, leads)


def _rare_disasters(rng: laws.Rng, steps: int) -> Floats:
    """The model is a little better than the baseline, but for spells that a sample often lacks."""
    spells = laws.redrawn_markov(rng, steps, 1, 0.9, mean=0.001)[:, 0]
    return np.column_stack([np.full(steps, 0.0005), spells])


CASES = (
    _scaled_copies(laws.markov(0), (1, 1, 0.5)),
    _scaled_copies(laws.markov(0.9), (1, 1, 0.5)),
    _scaled_copies(laws.heavy_tailed(0.5), (0.5, 1, 0.5)),
    _scaled_copies(laws.missing_rows(0.5, if_right=0.1, if_wrong=0.6), (0.5, 1, 0.2)),
    Case("rare disasters 0.9", laws.markov(0.9).beta, _rare_disasters, (-0.0005,)),
)


def lead_failures(
    case: Case, steps: int, runs: int, delta: float, limit: str = "gaffke"
) -> tuple[float, float]:
    """The share of runs in which any interval misses, and the mean width."""
    rng, models = stream(0, f"leads {case.name}"), range(1, len(case.leads) + 1)
    dependence = Dependence(case.beta)
    found = [
        lead_intervals(case.draw(rng, steps), 0, models, dependence, delta, limit)
        for _ in range(runs)
    ]
    lower, _, upper = np.moveaxis(np.array(found), 2, 0)
    misses = ((lower > case.leads) | (upper < case.leads)).any(axis=1)
    return float(misses.mean()), float(np.mean(upper - lower))
