"""How often the pattern engines' certified bounds, and the published theorems, fail."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from benchmarks.figures import Figures
from simulations import pattern_laws as laws
from simulations.pattern_trials import (
    DELTA,
    LAWS,
    PUBLISHED_LAWS,
    TAIL_LAW,
    fails,
    published_values,
    reports_on,
)

# Runs for each number of candidates. A law that calls a scorer is slow, and gets fewer.
RUNS, SLOW_RUNS = {1: 1000, 50: 300}, {1: 300, 50: 100}
BETTING_RUNS, SLOW_BETTING_RUNS = {1: 200, 5: 60}, {1: 60, 5: 20}
TAIL_RUNS = {1: 500, 5: 100}
PUBLISHED_RUNS, PUBLISHED_CANDIDATES = 60, 5
HEADER = ("engine", "law", "units", "candidates", "runs", "fails", "mean slack", "empirical fails")


def measure(scale: float) -> list[Figures]:
    return [by_default(scale), betting_and_tail(scale), published(scale)]


def by_default(scale: float) -> Figures:
    method = (
        "Simulated patterns with a known risk, through the Python functions. A run fails if the "
        "95% bound of the best candidate is below its true risk; for `individual`, if either "
        "part's bound is. The last column is how often the empirical risk is below the true one."
    )
    rows = [
        _row(law, candidates, runs * scale, delta=0.05)
        for law in LAWS
        for candidates, runs in (SLOW_RUNS if law.slow else RUNS).items()
    ]
    return Figures("Validity on patterns", method, HEADER, rows)


def betting_and_tail(scale: float) -> Figures:
    method = (
        f"The same at δ = {DELTA}, for `--limit betting`, and for a declared geometric tail that "
        "the sizes follow exactly and whose large patterns carry the false links."
    )
    cases = [(law, "betting", SLOW_BETTING_RUNS if law.slow else BETTING_RUNS) for law in LAWS]
    cases += [(TAIL_LAW, limit, TAIL_RUNS) for limit in ("betting", "gaffke")]
    rows = [
        (limit, *_row(law, candidates, runs * scale, limit=limit))
        for law, limit, counts in cases
        for candidates, runs in counts.items()
    ]
    return Figures(
        "Validity of the betting limit, and under a tail", method, ("limit", *HEADER), rows
    )


def _row(law: laws.Law, candidates: int, runs: float, **options: Any) -> tuple[str, ...]:
    reports = list(reports_on(law, candidates, max(2, round(runs)), **options))
    empirical = np.array([report.selected.empirical_risk for report in reports])
    return (
        f"`{law.engine}`",
        law.name,
        *(f"{count:,}" for count in (law.units, candidates, len(reports))),
        f"{np.mean([fails(report, law) for report in reports]):.1%}",
        f"{np.mean([report.selected.bound for report in reports] - empirical):.3f}",
        f"{np.mean(empirical < np.mean(law.risks)):.0%}",
    )


def published(scale: float) -> Figures:
    method = (
        f"The same at δ = {DELTA}, for the published rows, with"
        f" {PUBLISHED_CANDIDATES} candidates and enough "
        "units for each to be below 1. The last column is the largest share of a row's slack that "
        "any run used up; 100% would be a failure. A confidence term alone is over eight standard "
        "errors at this δ, so no feasible number of runs can show a correct row failing: this "
        "catches a gross error, and only the oracle tests catch a wrong constant."
    )
    header = ("row", "law", "units", "runs", "true risk", "mean value", "fails", "most slack used")
    runs = max(2, round(PUBLISHED_RUNS * scale))
    rows = [row for law in PUBLISHED_LAWS for row in _published_rows(law, runs)]
    return Figures("Validity of the published pattern theorems", method, header, rows)


def _published_rows(law: laws.Law, runs: int) -> Iterator[tuple[str, ...]]:
    reports, risk = list(reports_on(law, PUBLISHED_CANDIDATES, runs)), np.mean(law.risks)
    empirical = np.array([report.selected.empirical_risk for report in reports])
    for name, values in published_values(reports).items():
        used = ((risk - empirical) / (values - empirical)).max()
        yield (
            f"`{name}`",
            law.name,
            f"{law.units:,}",
            f"{len(reports):,}",
            f"{risk:.3f}",
            f"{values.mean():.3f}",
            f"{np.mean(values < risk):.1%}",
            f"{used:.0%}",
        )
