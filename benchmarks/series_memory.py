"""What `mixing` does with an estimated β when the losses have long memory, and when they do not."""

from collections.abc import Sequence

from benchmarks.figures import Figures
from simulations import series_laws as laws
from simulations import series_slow_laws as slow
from simulations.series_trials import default_path, scaled

STEPS, RUNS = 20_000, 300
HEADER = ("law", "blocks alone fail", "fails", "fails, no warning", "warns", "drift", "slack")
Case = tuple[laws.Law, int, int]


def measure(scale: float) -> list[Figures]:
    long = [
        *(slow.fractional(hurst, link) for hurst in (0.8, 0.9) for link in ("uniform", "0/1")),
        *(slow.faint_slow(0.02, 5000, link) for link in ("uniform", "0/1")),
        slow.garch(0.09, 0.9),
        *map(slow.seasonal, (168, 8760, 50_000)),
        *map(laws.hidden_markov, (0.99, 0.999)),
    ]
    short = [slow.ar1(phi, link) for phi in (0, 0.5, 0.9, 0.99) for link in ("uniform", "0/1")]
    runs = scaled(RUNS, scale)
    return [
        _table(
            "Long memory, with β estimated",
            f"Simulated stationary losses, one candidate, {STEPS:,} steps, {runs} runs, δ = 0.05. "
            "A Gaussian series becomes a loss by its rank (uniform) or by passing its 90% quantile "
            "(0/1). The method's weights and thresholds were set on these laws, with other seeds. "
            "`warns` counts every warning about dependence or drift, and `slack` is the mean slack "
            "over that of the blocks alone. A season longer than the series is a trend within it.",
            [(law, STEPS, 1) for law in (*long, *short)],
            runs,
        ),
        _table(
            "The same, on laws and sizes that played no part in the design",
            "Skewed losses are lognormal. With several candidates there are a third as many runs.",
            _unseen(),
            runs,
        ),
    ]


def _unseen() -> list[Case]:
    return [
        (slow.fractional(0.7, "0/1"), STEPS, 1),
        (slow.fractional(0.85, "skewed"), STEPS, 1),
        (slow.fractional(0.95, "uniform"), STEPS, 1),
        (slow.fractional(0.9, "uniform"), 3000, 1),
        (slow.fractional(0.9, "0/1"), 60_000, 1),
        (slow.fractional(0.8, "uniform"), STEPS, 10),
        (slow.faint_slow(0.005, 10_000, "uniform"), STEPS, 1),
        (slow.faint_slow(0.05, 2000, "uniform", fast=0.8), STEPS, 1),
        (slow.faint_slow(0.02, 5000, "0/1"), STEPS, 10),
        (slow.garch(0.03, 0.969), STEPS, 1),
        (slow.seasonal(30_000, 0.5), STEPS, 1),
        (laws.hidden_markov(0.9995, calm=0.05, stormy=0.3, storms=0.3), STEPS, 1),
        (slow.ar1(-0.5, "uniform"), STEPS, 1),
        (slow.ar1(0.7, "skewed"), 3000, 1),
        (slow.ar1(0.95, "0/1"), 60_000, 1),
        (slow.ar1(0.8, "uniform"), STEPS, 10),
    ]


def _table(title: str, method: str, cases: Sequence[Case], runs: int) -> Figures:
    rows = []
    for law, steps, candidates in cases:
        found = default_path(law, steps, candidates, runs if candidates == 1 else -(-runs // 3))
        name = law.name + (steps != STEPS) * f", {steps:,} steps"
        name += (candidates > 1) * f", best of {candidates}"
        shares = (found.blocks_fail, found.fails, found.fails_silently, found.warns, found.drifts)
        rows.append((name, *(f"{share:.1%}" for share in shares), f"{found.slack:.2f}"))
    return Figures(title, method, HEADER, rows)
