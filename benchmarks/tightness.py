"""The certified slack over that of a normal bound that knows the true variance."""

import math

import numpy as np
from scipy.special import ndtri

from benchmarks.figures import Figures
from pattern_bounds.series.mixing.bounds.certificate import certify
from pattern_bounds.series.mixing.dependence.layout import choose_layout
from simulations.series_laws import markov
from simulations.series_trials import DELTA

RISK = 0.1
RUNS = 300
# (steps, candidates, correlation)
CASES = (
    (1000, 1, 0.0),
    (20_000, 50, 0.5),
    (20_000, 50, 0.9),
    (200_000, 50, 0.9),
)


def measure(scale: float) -> list[Figures]:
    runs = max(2, round(RUNS * scale))
    method = (
        f"Simulated 0/1 losses with mean {RISK} and β(k) = ρᵏ, {runs} runs. The 95% bound's slack, "
        "over that of a normal bound at δ/K that knows the true variance."
    )
    header = ("steps", "candidates", "ρ", "rows kept", "ratio")
    return [Figures("Slack over the limit", method, header, [_row(*c, runs) for c in CASES])]


def _row(steps: int, candidates: int, correlation: float, runs: int) -> tuple[str, ...]:
    rng = np.random.default_rng(0)
    law = markov(correlation, RISK)
    layout = choose_layout(steps, DELTA, candidates, law.beta)
    variance = RISK * (1 - RISK) * (1 + correlation) / (1 - correlation) / steps
    limit = -ndtri(DELTA / candidates) * math.sqrt(variance)
    ratios = np.empty(runs)
    for run in range(runs):
        losses = law.draw(rng, steps, candidates)
        best = losses[:, losses.mean(axis=0).argmin()].astype(np.float64)
        result = certify(best, layout)
        ratios[run] = max(result.bound - best.mean(), 0) / limit
    return (
        f"{steps:,}",
        str(candidates),
        f"{correlation:g}",
        f"{layout.blocks * layout.length / steps:.0%}",
        f"{ratios.mean():.2f}",
    )
