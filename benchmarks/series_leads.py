"""How often the intervals of `mixing --baseline` miss a true long-run lead."""

from benchmarks.figures import Figures
from simulations.lead_trials import CASES, lead_failures
from simulations.series_trials import scaled

STEPS, RUNS, DELTA = 20_000, 200, 0.2


def measure(scale: float) -> list[Figures]:
    runs, rows = scaled(RUNS, scale), []
    for case in CASES:
        found = (lead_failures(case, STEPS, runs, DELTA, limit) for limit in ("gaffke", "betting"))
        rows.append((case.name, *(f"{share:.1%} / {width:.4f}" for share, width in found)))
    method = (
        f"Simulated losses with their true β, {STEPS:,} steps, {runs} runs, δ = {DELTA}. Each cell "
        "is the share of runs in which any interval misses its true lead, then the mean width."
    )
    return [Figures("Long-run leads over a baseline", method, ("law", "gaffke", "betting"), rows)]
