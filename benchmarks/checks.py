"""False alarms and power of the checks on β and on drift."""

import dataclasses
import itertools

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


def refutes_estimate(losses: Floats, selected: int, _: Beta) -> bool:
    return refutes(losses, selected, estimate_beta(losses).beta)


def measure(scale: float) -> list[Figures]:
    runs = scaled(RUNS, scale)
    return [_false_alarms(runs), _power(runs)]


def _false_alarms(runs: int) -> Figures:
    single = (
        laws.markov(0),
        laws.heavy_tailed(0),
        laws.heavy_tailed(0.99),
        laws.rare_large(0),
        *itertools.starmap(tight_markov, [(0.5, 0.5), (0.9, 0.01), (0.99, 0.1), (0.999, 0.1)]),
        laws.hidden_markov(0.99, calm=0.1, stormy=0.9),
        laws.hidden_markov(0.999),
        laws.thresholded_ar1(0.99),
        laws.missing_rows(0.9, if_right=0.1, if_wrong=0.6),
    )
    cases = [(law, 1) for law in single] + [(laws.markov(0), 50), (laws.markov(0.9), 50)]
    alarms: list[Alarm] = [refutes, refutes_estimate, drifts, drifts_undeclared]
    rows = []
    for law, candidates in cases:
        rates = [alarm_rates(law, steps, candidates, runs, alarms) for steps in LENGTHS]
        rows.append((law.name, str(candidates), *(f"{rate:.1%}" for rate in np.max(rates, axis=0))))
    return Figures(
        "False alarms of the checks",
        f"Simulated stationary losses with a true declared β. Each figure is the worst over "
        f"{', '.join(f'{steps:,}' for steps in LENGTHS)} steps, with {runs} runs at each.",
        ("law", "candidates", "β refuted", "estimate refuted", "drift", "drift, no β declared"),
        rows,
    )


def _power(runs: int) -> Figures:
    step, trend = laws.drifting(0.1, 0.3, step=True), laws.drifting(0.1, 0.3, step=False)
    cases: list[tuple[laws.Law, Beta, str, Alarm]] = [
        (laws.markov(0.9), Independent(), "refuted: independent", refutes),
        (laws.markov(0.2), Independent(), "refuted: independent", refutes),
        (laws.markov(0.99), Algebraic(1, 2), "refuted: 1/k²", refutes),
        (step, Independent(), "drift, no β declared", drifts_undeclared),
        (trend, Independent(), "drift, no β declared", drifts_undeclared),
        (step, Algebraic(1, 2), "drift, 1/k² declared", drifts),
        (trend, Algebraic(1, 2), "drift, 1/k² declared", drifts),
    ]
    rows = []
    for law, beta, finding, alarm in cases:
        claimed = dataclasses.replace(law, beta=beta)
        rates = [alarm_rates(claimed, steps, 1, runs, [alarm])[0] for steps in LENGTHS]
        rows.append((law.name, finding, *(f"{rate:.0%}" for rate in rates)))
    return Figures(
        "Power of the checks",
        f"The share of {runs} simulated runs in which a false assumption is caught.",
        ("law", "finding", *(f"{steps:,} steps" for steps in LENGTHS)),
        rows,
    )
