"""How often the certified bound for a series fails, with the true β and with an estimated one."""

import itertools

from benchmarks.figures import Figures
from simulations import series_laws as laws
from simulations.series_trials import declared, estimated, scaled, trial

STEPS = 20_000
CORRELATIONS = (0, 0.5, 0.9, 0.99)
LENGTHS = (50, 300, 600, 1000, 2000, 5000, STEPS)
# Runs for each number of candidates.
RUNS = {1: 400, 50: 100}
GRID_RUNS = {1: 300, 50: 40}
HARD_LAWS = (
    laws.hidden_markov(0.99),
    laws.thresholded_ar1(0.99),
    laws.rare_large(0.9),
    laws.markov(0.999),
    laws.missing_rows(0.9),
    laws.missing_rows(0.9, if_right=0.1, if_wrong=0.6),
)


def measure(scale: float) -> list[Figures]:
    return [_long_series(scale), _every_length(scale)]


def _long_series(scale: float) -> Figures:
    rows = []
    for law in (*map(laws.markov, CORRELATIONS), *HARD_LAWS):
        for candidates, runs in RUNS.items():
            methods = declared(law.beta), declared(law.beta, "betting"), estimated
            true, betting, guessed = trial(law, STEPS, candidates, scaled(runs, scale), methods)
            ratio = f"{guessed.slack / true.slack:.2f}"
            cells = (law.name, candidates, true.runs, true, betting, guessed, ratio)
            rows.append(tuple(map(str, cells)))
    return Figures(
        "Validity on long series",
        f"Simulated losses, {STEPS:,} steps; a law's number is its chain's correlation. "
        "Each cell is the share of runs in which the 95% bound for the best candidate is below "
        "its true risk, then the mean slack.",
        (
            "law",
            "candidates",
            "runs",
            "true β",
            "true β, betting",
            "estimated β",
            "slack, estimated over true",
        ),
        rows,
    )


def _every_length(scale: float) -> Figures:
    families = {
        "Markov": laws.markov,
        "hidden Markov, errs 2% or 18%": laws.hidden_markov,
        "hidden Markov, errs 5% or, a tenth of the time, 55%": lambda correlation: (
            laws.hidden_markov(correlation, calm=0.05, stormy=0.55, storms=0.1)
        ),
        "thresholded AR(1)": laws.thresholded_ar1,
    }
    rows = []
    for (name, family), candidates in itertools.product(families.items(), GRID_RUNS):
        runs = scaled(GRID_RUNS[candidates], scale)
        cells = {
            cell: trial(family(cell[0]), cell[1], candidates, runs, [estimated])[0].failures
            for cell in itertools.product(CORRELATIONS, LENGTHS)
        }
        (correlation, steps), worst = max(cells.items(), key=lambda cell: cell[1])
        place = f"{correlation:g}, {steps:,}" if worst else "none"
        overall = sum(cells.values()) / len(cells)
        rows.append((name, str(candidates), str(runs), f"{overall:.1%}", f"{worst:.1%}", place))
    return Figures(
        "Validity with an estimated β, at every length",
        f"Simulated 0/1 losses with risk 0.1, at correlations {', '.join(map(str, CORRELATIONS))} "
        f"and {len(LENGTHS)} lengths from {LENGTHS[0]} to {STEPS:,} steps. The worst of so many "
        "cells overstates its own failure rate by the noise of the simulation.",
        ("law", "candidates", "runs a cell", "fails", "worst cell", "its correlation and steps"),
        rows,
    )
