"""How often the certified bound for a series fails, with the true β and with an estimated one."""

from benchmarks.figures import Figures
from simulations import series_laws as laws
from simulations.series_trials import declared, estimated, scaled, trial

STEPS = 20_000
# Runs for each number of candidates.
RUNS = {1: 400, 50: 100}
CASES = (
    (laws.markov(0), 1),
    (laws.markov(0), 50),
    (laws.markov(0.9), 50),
    (laws.markov(0.99), 1),
    (laws.markov(0.999), 1),
    (laws.rare_large(0.9), 50),
    (laws.missing_rows(0.9, if_right=0.1, if_wrong=0.6), 1),
)


def measure(scale: float) -> list[Figures]:
    rows = []
    for law, candidates in CASES:
        runs = scaled(RUNS[candidates], scale)
        found = trial(law, STEPS, candidates, runs, (declared(law.beta), estimated))
        rows.append((law.name, str(candidates), *map(str, found)))
    method = (
        f"Simulated losses, {STEPS:,} steps, {scaled(RUNS[1], scale)} runs, or "
        f"{scaled(RUNS[50], scale)} with 50 candidates. A law's number is its correlation. A cell "
        "is the share of 95% bounds below the true risk, then the mean slack."
    )
    header = ("law", "candidates", "true β", "estimated β")
    return [Figures("Validity on long series", method, header, rows)]
