"""How often an audit's bounds fail, and what it certifies on real listings."""

import os
import sys
from pathlib import Path

import numpy as np

from benchmarks.figures import Figures
from simulations import audit_trials as trials
from simulations.audit_chicago import audits_of

RUNS = 300
CASES = {
    "each metric and side": trials.each_metric,
    "the user's own sample": trials.own_sample,
    "a later candidate": trials.later_candidate,
    "the chosen threshold, and both gates": trials.threshold,
    "the gain, each side": trials.gain,
    "skips every draw with an error": trials.skipping,
    "stops at the best moment": trials.stopping,
    "wrong method: skipped draws left out": trials.dropping_skipped,
    "wrong method: stops at will with U": trials.stopping_with_u,
}
# These look many times in each run.
SLOW = (trials.stopping, trials.stopping_with_u)
AUDITS = 40


def measure(scale: float) -> list[Figures]:
    figures = [_failures(max(4, round(RUNS * scale)))]
    if folder := os.environ.get("PBOUND_REAL_DATA"):
        return figures + chicago(Path(folder), max(1, round(AUDITS * scale)))
    print("Chicago is skipped: PBOUND_REAL_DATA does not name a folder.", file=sys.stderr)
    return figures


def _failures(runs: int) -> Figures:
    noise = np.sqrt(trials.DELTA * (1 - trials.DELTA) / runs)
    worlds = [trials.world(kind) for kind in trials.WORLDS]

    def highest(case: trials.Case, world: trials.World) -> str:
        rates = trials.failure_rates(case, world, runs // 3 if case in SLOW else runs)
        return f"{max(rate for _, rate in rates):.1%}"

    rows = [(name, *(highest(case, world) for world in worlds)) for name, case in CASES.items()]
    method = (
        f"Share of {runs} audits of {trials.DRAWS} draws in which a bound or gate is wrong, at "
        f"δ = {trials.DELTA}. A cell is the highest share among the row's metrics and sides. Each "
        "column is about 3,000 simulated records, 8% of them misplaced. The huge wrong "
        "cluster joins a twelfth of the true ones; the huge true one has 60 records, all missed. "
        f"The gates face {trials.THRESHOLDS} thresholds that all fall just short. A reviewer who "
        f"stops looks after every {trials.LOOKS.step} draws, in {runs // 3} audits. The last two "
        "rows are methods that pbound does not use, to show that the count can catch one. A true "
        f"rate of δ would be measured with a standard error of {noise:.1%}."
    )
    return Figures("Audit: failures", method, ("case", *trials.WORLDS), rows)


def chicago(folder: Path, audits: int) -> list[Figures]:
    exact, lowers, listed, rows = audits_of(folder, audits)
    bounds = [
        (
            metric,
            f"{value.estimate:.3f}",
            f"{np.median(found):.3f}",
            f"{(found > value.estimate).sum()}",
        )
        for (metric, value), found in zip(exact, np.transpose(lowers), strict=True)
    ]
    method = (
        f"{audits} audits of 200 draws, with seeds from 0, of Splink's clusters at 0.9 on the "
        "Chicago listings, at δ = 0.05 and --max-size 18. The published labels answer for the "
        "reviewer, and are withheld from the worksheet and its search."
    )
    found = (
        f"{listed:.1%}",
        f"{np.median(rows):g}",
        f"{np.mean(rows):.1f}",
        str(max(rows)),
    )
    return [
        Figures("Audit: Chicago", method, ("metric", "true", "median lower", "failures"), bounds),
        Figures(
            "Audit: Chicago's worksheets",
            "The same audits. A draw's rows include the drawn one. The default number of "
            "look-alikes and scored neighbours was chosen with these listings in view.",
            ("true matches listed", "median rows a draw", "mean", "most"),
            [found],
        ),
    ]
