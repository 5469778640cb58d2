"""Simulated populations and reviewers in, how often an audit's bounds fail out."""

import numpy as np

from benchmarks.figures import Figures
from simulations import audit_trials as trials

RUNS = 300
CASES = {
    "each metric and side": trials.each_metric,
    "own sample": trials.own_sample,
    "later candidate": trials.later_candidate,
    "threshold and gates": trials.threshold,
    "gain": trials.gain,
    "skipping errors": trials.skipping,
    "stopping at will": trials.stopping,
    "deleted rows, disagreements": trials.partial_reviews,
    "uncovered: matches never listed": trials.unseen_matches,
    "wrong method: deleted means no": trials.deleted_as_no,
    "wrong method: skips dropped": trials.dropping_skipped,
    "wrong method: stopping with U": trials.stopping_with_u,
}
# These look many times in each run.
SLOW = (trials.stopping, trials.stopping_with_u)


def measure(scale: float) -> list[Figures]:
    return [_failures(max(4, round(RUNS * scale)))]


def _failures(runs: int) -> Figures:
    noise = np.sqrt(trials.DELTA * (1 - trials.DELTA) / runs)
    worlds = [trials.world(kind) for kind in trials.WORLDS]

    def highest(case: trials.Case) -> str:
        count = runs // 3 if case in SLOW else runs
        rates = (rate for world in worlds for _, rate in trials.failure_rates(case, world, count))
        return f"{max(rates):.0%}"

    method = (
        f"Share of {runs} audits ({runs // 3} when stopping) in which a bound or gate is wrong, at "
        f"δ = {trials.DELTA} (standard error {noise:.0%}): the highest among the metrics and "
        f"{len(worlds)} simulated populations."
    )
    rows = [(name, highest(case)) for name, case in CASES.items()]
    return Figures("Audit: failures", method, ("case", "failures"), rows)
