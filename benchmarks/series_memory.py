"""What `mixing` does with an estimated β when the losses have long memory, and when they do not."""

from benchmarks.figures import Figures
from simulations import series_laws as laws
from simulations import series_slow_laws as slow
from simulations.series_trials import default_path, scaled

STEPS, RUNS = 20_000, 300
# The method's weights and thresholds were set on the first, with other seeds.
DESIGNED_ON = (slow.fractional(0.9, "0/1"), slow.seasonal(50_000), slow.ar1(0.9, "0/1"))
UNSEEN = (
    slow.fractional(0.95, "uniform"),
    slow.faint_slow(0.005, 10_000, "uniform"),
    laws.hidden_markov(0.9995, calm=0.05, stormy=0.3, storms=0.3),
    slow.garch(0.03, 0.969),
)


def measure(scale: float) -> list[Figures]:
    runs, rows = scaled(RUNS, scale), []
    for law in (*DESIGNED_ON, *UNSEEN):
        found = default_path(law, STEPS, 1, runs)
        shares = (found.fails, found.fails_silently, found.warns)
        rows.append((law.name, *(f"{share:.1%}" for share in shares)))
    method = (
        f"Simulated stationary losses, uniform or 0/1, {STEPS:,} steps, {runs} runs, δ = 0.05. The "
        "method was tuned on the first three laws, among others, and not on the rest."
    )
    header = ("law", "fails", "fails, no warning", "warns")
    return [Figures("Long memory, with β estimated", method, header, rows)]
