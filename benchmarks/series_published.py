"""How often the published series and kernel theorems fall below a known risk."""

from collections.abc import Iterator

from benchmarks.figures import Figures
from simulations.published_series_trials import CASES, DELTA, RUNS, STEPS, Case, bounds_of
from simulations.series_trials import scaled


def measure(scale: float) -> list[Figures]:
    runs = scaled(RUNS, scale)
    method = (
        f"Simulated series with their true β, {STEPS:,} steps, {runs} runs, δ = {DELTA}. The "
        "classifier learns a sign that is flipped a tenth of the time, and the regression is "
        "fitted to noise. As for patterns, the published rows are too loose for a count to catch "
        "anything but a gross error."
    )
    header = ("law", "row", "true risk", "mean value", "fails", "most slack used")
    rows = [row for case in CASES for row in _rows(case, runs)]
    return [Figures("Validity of the published series theorems", method, header, rows)]


def _rows(case: Case, runs: int) -> Iterator[tuple[str, ...]]:
    bounds = bounds_of(case, STEPS, runs)
    empirical = bounds.pop("empirical")
    for name, values in bounds.items():
        used = ((case.risk - empirical) / (values - empirical)).max()
        figures = (f"{values.mean():.3f}", f"{(values < case.risk).mean():.1%}")
        figures += ("" if name == "certified" else f"{used:.0%}",)
        yield (case.name, f"`{name}`", f"{case.risk:g}", *figures)
