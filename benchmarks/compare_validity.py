"""How often the limits of a lead and of a win share miss a known truth."""

from benchmarks.figures import Figures
from simulations.compare_failures import DELTA, ORIGINS, failure_rates
from simulations.compare_laws import LAWS, MISDECLARED
from simulations.win_trials import MISDECLARED_WINS, WIN_LAWS, win_failures

SHOWN = ("independent", "drift", "rare events, Brier score", "overlapping horizons")
RUNS, WIN_RUNS, WIN_ORIGINS = 1000, 10_000, 200


def measure(scale: float) -> list[Figures]:
    return [_leads(max(2, round(RUNS * scale))), _wins(max(2, round(WIN_RUNS * scale)))]


def _leads(runs: int) -> Figures:
    laws = {name: LAWS[name] for name in SHOWN}
    laws |= {f"{name} (misuse)": law for name, law in MISDECLARED.items()}
    rows = [(name, *(f"{r:.1%}" for r in failure_rates(law, runs))) for name, law in laws.items()]
    method = (
        f"Simulated forecasts, {ORIGINS} units, {runs:,} runs, δ = {DELTA}. A run fails if a limit "
        "misses the lead so far, after any unit. DM is checked from the 30th, and once at the end."
    )
    header = ("law", "pbound, every look", "DM, every look", "DM, one look")
    return Figures("Failures of a lead's limits", method, header, rows)


def _wins(runs: int) -> Figures:
    laws = WIN_LAWS | {"overlap taken as none (misuse)": MISDECLARED_WINS}
    rows = [
        (name, f"{win_failures(law, WIN_ORIGINS, runs, DELTA):.1%}") for name, law in laws.items()
    ]
    method = (
        f"Simulated wins whose chances depend on the past, {runs:,} runs, δ = {DELTA}, checked "
        f"after each of {WIN_ORIGINS} origins."
    )
    return Figures("Failures of a win share's limits", method, ("law", "fails"), rows)
