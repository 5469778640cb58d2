"""What users would otherwise assemble from arch, statsmodels and MAPIE, on the same series."""

import numpy as np
import statsmodels.api as sm
from arch.bootstrap import SPA, StationaryBootstrap, optimal_block_length
from arch.covariance.kernel import Bartlett
from mapie.risk_control.methods import compute_hoeffding_bentkus_p_value
from scipy.special import ndtri

from benchmarks.figures import Figures
from pattern_bounds.arrays import Floats
from simulations import series_laws as laws
from simulations.series_trials import (
    DELTA,
    Method,
    approximate,
    declared,
    estimated,
    rng_of,
    scaled,
    trial,
)

DRAWS = 300
# A law, its steps, its candidates and its runs.
CASES = (
    (laws.markov(0.9), 20_000, 50, 100),
    (laws.hidden_markov(0.99), 5000, 50, 60),
    (laws.rare_large(0.9), 5000, 1, 200),
)


def stationary_bootstrap(losses: Floats, selected: int) -> float:
    """The percentile interval of the selected candidate alone."""
    series = losses[:, selected].copy()
    resampler = StationaryBootstrap(_block_length(series), series, seed=rng_of(losses))
    interval = resampler.conf_int(np.mean, DRAWS, "percentile", size=1 - DELTA, tail="upper")
    return float(interval[1, 0])


def superior_predictive_ability(losses: Floats, selected: int) -> float:
    """SPA's upper critical value is a quantile of the largest fall of any candidate's mean."""
    varying = losses[:, np.ptp(losses, axis=0) > 0]
    if not varying.size:
        return float(losses[0, selected])
    benchmark, length = np.zeros(len(losses)), _block_length(varying)
    test = SPA(benchmark, varying, length, DRAWS, studentize=False, seed=rng_of(losses))
    test.compute()
    return float(losses[:, selected].mean() + test.critical_values(DELTA)["upper"])


def hac_bonferroni(losses: Floats, selected: int) -> float:
    series = losses[:, selected]
    if np.ptp(series) == 0:
        return float(series[0])
    # statsmodels' default ignores the data. So use a width that arch chooses from them.
    lags = max(_block_length(series, "circular"), int(Bartlett(series).opt_bandwidth))
    fit = sm.OLS(series, np.ones(len(series))).fit(cov_type="HAC", cov_kwds={"maxlags": lags})
    return float(fit.params[0] - ndtri(DELTA / losses.shape[1]) * fit.bse[0])


def hoeffding_bentkus(losses: Floats, selected: int) -> float:
    """The lowest risk that MAPIE's test rules out at δ/K."""
    series = losses[:, selected]
    risks = np.geomspace(max(series.mean(), 1e-5), 1 - 1e-9, 5000)
    binary = bool(np.isin(series, (0, 1)).all())
    chances = compute_hoeffding_bentkus_p_value(series.mean()[None], len(series), risks, binary)
    return float(risks[chances[0] <= DELTA / losses.shape[1]].min(initial=1.0))


PEERS: dict[str, Method] = {
    "pbound, estimated β": estimated,
    "pbound, approximate": approximate,
    "arch, stationary bootstrap": stationary_bootstrap,
    "arch, SPA": superior_predictive_ability,
    "statsmodels, HAC with Bonferroni": hac_bonferroni,
    "MAPIE, Hoeffding–Bentkus": hoeffding_bentkus,
}


def measure(scale: float) -> list[Figures]:
    columns, header = [], ["method"]
    for law, steps, candidates, runs in CASES:
        count, methods = scaled(runs, scale), [declared(law.beta), *PEERS.values()]
        columns.append(trial(law, steps, candidates, count, methods))
        best = f"best of {candidates}, " * (candidates > 1)
        header.append(f"{law.name}, {best}{steps:,} steps, {count} runs")
    rows = list(zip(["pbound, true β", *PEERS], *(map(str, c) for c in columns), strict=True))
    method = (
        "Simulated losses; cells as above. arch uses its optimal block length and "
        f"{DRAWS} draws; its bootstrap ignores the selection. MAPIE assumes independent rows."
    )
    return [Figures("Peers on a series", method, tuple(header), rows)]


def _block_length(losses: Floats, bootstrap: str = "stationary") -> int:
    """The longest of arch's optimal lengths for the columns."""
    if np.ptp(losses) == 0:
        return 1
    return max(1, round(optimal_block_length(losses)[bootstrap].max()))
