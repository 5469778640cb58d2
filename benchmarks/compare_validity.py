"""How often the limits of `compare` fail, how wide they are, and what they find in real files."""

import os
from pathlib import Path

import numpy as np

from benchmarks.figures import Figures
from pattern_bounds import compare
from pattern_bounds.report.text import rounded
from pattern_bounds.series.compare.sentences import lead_limits, percent, percent_limits
from simulations.compare_failures import DELTA, ORIGINS, failure_rates
from simulations.compare_laws import LAWS, MISDECLARED, independent

REAL_FILES = (
    "beijing_forecasts.csv.gz",
    "bike_forecasts.csv.gz",
    "statsforecast_cv.csv",
    "mlforecast_cv.csv",
    "prophet_cv.csv",
)


def measure(scale: float) -> list[Figures]:
    folder = os.environ.get("PBOUND_REAL_DATA")
    return [_failures(scale), _widths(scale), *([_real_files(Path(folder))] if folder else [])]


def _failures(scale: float) -> Figures:
    rows = []
    for name, law in (LAWS | MISDECLARED).items():
        runs = max(2, round(scale * (100 if name == "the best of 50" else 1000)))
        rates = (f"{rate:.1%}" for rate in failure_rates(law, runs))
        rows.append((f"{name} (misuse)" if name in MISDECLARED else name, f"{runs:,}", *rates))
    method = (
        f"Simulated forecasts with a known lead, at δ = {DELTA}, on {ORIGINS} units (200 for the "
        "best of 50, whose 1,225 pairs all count). A run fails if either limit of any pair misses "
        "the lead of the period so far. pbound is checked after every unit. Diebold–Mariano (DM) "
        "gets the same share of δ and the same target, though it is made for a long-run mean. It "
        "is checked after every unit from the 30th, and once at the end. The last two rows break "
        "an assumption on purpose."
    )
    header = ("law", "runs", "pbound, every look", "DM, every look", "DM, one look")
    return Figures("Failures of a lead's limits", method, header, rows)


def _widths(scale: float) -> Figures:
    random, runs, rows = np.random.default_rng(0), max(2, round(40 * scale)), []
    for origins in (30, 100, 1000, 10_000, 100_000):
        leads = [compare(independent(random, origins).table()).leads[0] for _ in range(runs)]
        ratios = [
            (lead.upper - lead.lower) / (2 * 1.96 * lead.estimate / lead.approximate.statistic)
            for lead in leads
            if lead.approximate
        ]
        rows.append((f"{origins:,}", f"{np.median(ratios):.2f}", f"{max(ratios):.2f}"))
    method = (
        "Two simulated forecasts of independent normal outcomes, at δ = 0.05. The width of the "
        f"lead's interval over that of ±1.96 standard errors, in {runs} runs."
    )
    return Figures("Width of a lead's interval", method, ("origins", "median", "largest"), rows)


def _real_files(folder: Path) -> Figures:
    rows = []
    for name in REAL_FILES:
        result = compare(folder / name)
        if result.leads:
            lead, needed = result.leads[0], result.leads[0].origins_needed
            found = (
                f"`{lead.model}` over `{lead.over}`",
                rounded(lead.estimate),
                lead_limits(lead),
            )
        else:
            held, needed = result.coverage[0], result.coverage[0].origins_needed
            found = (f"coverage of `{held.model}`", percent(held.estimate), percent_limits(held))
        layout = (f"{result.layout.origins:,}", f"{result.layout.overlap:,}")
        rows.append((f"`{name}`", *layout, *found, f"{needed:,}" if needed else ""))
    method = "`pbound compare FILE` with no options: the best model's lead over the next best."
    header = ("file", "origins", "overlap", "quantity", "estimate", "limits", "origins needed")
    return Figures("Leads in real files", method, header, rows)
