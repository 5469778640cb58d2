"""How often the pattern engines' certified bounds, and the published theorems, fail."""

import numpy as np

from benchmarks.figures import Figures
from pattern_bounds import Report
from simulations.pattern_trials import LAWS, TAIL_LAW, fails, reports_on
from simulations.threshold_trials import TwoPoints

# (law, candidates, runs, δ, limit)
CASES = (
    (LAWS[0], 1, 1000, 0.05, "gaffke"),
    (LAWS[0], 50, 300, 0.05, "gaffke"),
    (LAWS[1], 1, 1000, 0.05, "gaffke"),
    (LAWS[3], 1, 300, 0.05, "gaffke"),
    (LAWS[2], 5, 60, 0.2, "betting"),
    (LAWS[4], 1, 1000, 0.05, "gaffke"),
    (LAWS[5], 1, 1000, 0.05, "gaffke"),
    (TAIL_LAW, 1, 500, 0.2, "gaffke"),
)
THRESHOLD_RUNS = 100


def measure(scale: float) -> list[Figures]:
    rows = []
    for law, candidates, runs, delta, limit in CASES:
        reports = list(
            reports_on(law, candidates, max(2, round(runs * scale)), delta=delta, limit=limit)
        )
        name = f"`{law.engine}`, {law.name}" + ", betting" * (limit == "betting")
        failed = [fails(report, law) for report in reports]
        rows.append(_row(name, law.units, str(candidates), reports, failed))
    rows.append(every_threshold(max(2, round(THRESHOLD_RUNS * scale))))
    method = (
        "Simulated patterns with a known risk. A run fails if the best candidate's bound, or "
        "either part's, is below the truth. Slack is the bound less the empirical risk."
    )
    header = ("law", "units", "candidates", "δ", "runs", "fails", "mean slack")
    return [Figures("Validity on patterns", method, header, rows)]


def every_threshold(runs: int) -> tuple[str, ...]:
    law = TwoPoints(200, width=4)
    reports = list(law.reports(runs, delta=0.2))
    failed = list(map(law.fails, reports))
    return _row("`individual`, every distance", law.units, "all", reports, failed)


def _row(
    name: str, units: int, candidates: str, reports: list[Report], failed: list[bool]
) -> tuple[str, ...]:
    slack = np.mean([report.selected.bound - report.selected.empirical_risk for report in reports])
    settings = f"{units:,}", candidates, f"{reports[0].delta:g}", f"{len(reports):,}"
    return name, *settings, f"{np.mean(failed):.1%}", f"{slack:.3f}"
