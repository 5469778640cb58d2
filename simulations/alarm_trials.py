"""Simulated series in, the rates at which the checks of drift and β raise an alarm out."""

import dataclasses
from collections.abc import Callable

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.randomness import stream
from pattern_bounds.series.mixing.dependence.drift import check_drift
from pattern_bounds.series.mixing.dependence.models import Beta, Exponential
from pattern_bounds.series.mixing.dependence.refute import check_beta
from simulations import series_laws as laws

# From the losses, the selected column and the declared β to whether an alarm is raised.
Alarm = Callable[[Floats, int, Beta], bool]


def refutes(losses: Floats, selected: int, beta: Beta | None) -> bool:
    return check_beta(losses, selected, beta).refuted is not None


def drifts(losses: Floats, selected: int, beta: Beta | None) -> bool:
    return check_drift(losses, selected, beta).drifts


def drifts_undeclared(losses: Floats, selected: int, _: Beta) -> bool:
    return drifts(losses, selected, None)


def alarm_rates(
    law: laws.Law, steps: int, candidates: int, runs: int, alarms: list[Alarm]
) -> Floats:
    rng = stream(0, f"checks {law.name} {steps} {candidates}")
    raised = []
    for _ in range(runs):
        losses = law.draw(rng, steps, candidates)
        raised.append([alarm(losses, laws.best_candidate(losses), law.beta) for alarm in alarms])
    return np.mean(raised, axis=0)


def tight_markov(correlation: float, mean: float) -> laws.Law:
    """One candidate's Markov losses, declared with their exact β."""
    beta = Exponential(2 * mean * (1 - mean), -np.log(correlation))
    name = f"Markov {correlation:g}, mean {mean:g}, exact β"
    return dataclasses.replace(laws.markov(correlation, mean), name=name, beta=beta)
