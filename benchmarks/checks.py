"""False alarms and power of the checks on β and on drift."""

import dataclasses

import numpy as np

from benchmarks.figures import Figures
from pattern_bounds.arrays import Floats
from pattern_bounds.series.mixing.dependence.estimate import estimate_beta
from pattern_bounds.series.mixing.dependence.models import Algebraic, Beta, Independent
from simulations import series_laws as laws
from simulations.alarm_trials import (
    Alarm,
    alarm_rates,
    drifts,
    drifts_undeclared,
    refutes,
    tight_markov,
)
from simulations.series_trials import scaled

RUNS = 200
LENGTHS = (100, 1000, 2000, 10_000, 20_000)
POWER_LENGTHS = (2000, 10_000)


def refutes_estimate(losses: Floats, selected: int, _: Beta) -> bool:
    return refutes(losses, selected, estimate_beta(losses).beta)


def measure(scale: float) -> list[Figures]:
    runs = scaled(RUNS, scale)
    return [_false_alarms(runs), _power(runs)]


def _false_alarms(runs: int) -> Figures:
    cases = (laws.markov(0), laws.heavy_tailed(0.99), tight_markov(0.999, 0.1))
    alarms: list[Alarm] = [refutes, refutes_estimate, drifts]
    rows = []
    for law in cases:
        rates = [alarm_rates(law, steps, 1, runs, alarms) for steps in LENGTHS]
        rows.append((law.name, *(f"{rate:.1%}" for rate in np.max(rates, axis=0))))
    return Figures(
        "False alarms of the checks",
        f"Simulated losses with a true β. The worst of five lengths from {LENGTHS[0]} to "
        f"{LENGTHS[-1]:,} steps, {runs} runs each.",
        ("law", "β refuted", "estimate refuted", "drift"),
        rows,
    )


def _power(runs: int) -> Figures:
    step = laws.drifting(0.1, 0.3, step=True)
    cases: list[tuple[laws.Law, Beta, str, Alarm]] = [
        (laws.markov(0.99), Algebraic(1, 2), "refuted: 1/k²", refutes),
        (step, Independent(), "drift, no β declared", drifts_undeclared),
        (step, Algebraic(1, 2), "drift, 1/k² declared", drifts),
    ]
    rows = []
    for law, beta, finding, alarm in cases:
        claimed = dataclasses.replace(law, beta=beta)
        rates = [alarm_rates(claimed, steps, 1, runs, [alarm])[0] for steps in POWER_LENGTHS]
        rows.append((law.name, finding, *(f"{rate:.0%}" for rate in rates)))
    return Figures(
        "Power of the checks",
        f"The share of {runs} simulated runs that catch a false assumption.",
        ("law", "finding", *(f"{steps:,} steps" for steps in POWER_LENGTHS)),
        rows,
    )
