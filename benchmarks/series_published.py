"""How often the published series and kernel theorems fall below a known risk."""

from collections.abc import Iterator

from benchmarks.figures import Figures
from simulations.published_series_trials import CASES, DELTA, RUNS, STEPS, Case, bounds_of
from simulations.series_trials import scaled

SHOWN = {
    "Markov 0.5, the best of 50": ("theorem-1", "theorem-2"),
    "classifier, no fit split": ("theorem-3", "corollary-2"),
    "classifier, a fit split": ("certified",),
    "regression, no fit split": ("regression",),
}


def measure(scale: float) -> list[Figures]:
    runs = scaled(RUNS, scale)
    method = (
        f"Simulated series with their true β, {STEPS:,} steps, {runs} runs, δ = {DELTA}. Bounds "
        "this loose catch only gross errors."
    )
    header = ("law", "row", "true risk", "mean value", "fails")
    rows = [row for case in CASES for row in _rows(case, runs)]
    return [Figures("Validity of the published series theorems", method, header, rows)]


def _rows(case: Case, runs: int) -> Iterator[tuple[str, ...]]:
    bounds = bounds_of(case, STEPS, runs)
    for name in SHOWN[case.name]:
        figures = (f"{bounds[name].mean():.3f}", f"{(bounds[name] < case.risk).mean():.1%}")
        yield (case.name, f"`{name}`", f"{case.risk:g}", *figures)
