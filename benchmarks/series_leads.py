"""How often the intervals of `mixing --baseline` miss a true long-run lead."""

from benchmarks.figures import Figures
from simulations.lead_trials import CASES, lead_failures
from simulations.series_trials import scaled

STEPS, RUNS, DELTA = 20_000, 200, 0.2
SHOWN = ("Markov 0", "Markov 0.9", "rare disasters 0.9")


def measure(scale: float) -> list[Figures]:
    runs, rows = scaled(RUNS, scale), []
    for case in (case for case in CASES if case.name in SHOWN):
        share, width = lead_failures(case, STEPS, runs, DELTA)
        rows.append((case.name, f"{share:.1%}", f"{width:.4f}"))
    method = f"Simulated losses with their true β, {STEPS:,} steps, {runs} runs, δ = {DELTA}."
    header = ("law", "any interval misses", "mean width")
    return [Figures("Long-run leads over a baseline", method, header, rows)]
