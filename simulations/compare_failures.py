"""Simulated forecasts in, the failure rates of `compare` out."""

import numpy as np

from simulations.compare_laws import Law
from simulations.compare_trials import failures

DELTA, ORIGINS = 0.2, 600


def failure_rates(law: Law, runs: int, origins: int = ORIGINS) -> np.ndarray:
    random = np.random.default_rng(0)
    return np.mean([failures(law(random, origins), DELTA) for _ in range(runs)], axis=0)
