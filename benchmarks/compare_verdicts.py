"""What `compare` decides on real backtests, and how often it and its warnings err on placebos."""

import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.figures import Figures
from pattern_bounds import Comparison, compare
from simulations.compare_placebos import claims, shuffled

RUNS, DELTA = 300, 0.05
SIX = ["Naive", "SeasonalNaive", "WindowAverage", "RWD", "ETS", "Theta"]
Random = np.random.Generator


@dataclass(frozen=True)
class Backtest:
    """`origin` numbers each row's origin. Errors overlap for `overlap` origins."""

    table: pd.DataFrame
    models: list[str]
    origin: np.ndarray
    overlap: int = 1
    options: dict[str, Any] = field(default_factory=dict)

    def run(self, **options: Any) -> Comparison:
        return compare(self.table, predictions=self.models, **self.options, **options)

    def rows(self, kept: np.ndarray) -> "Backtest":
        origin = np.unique(self.origin[kept], return_inverse=True)[1]
        return replace(self, table=self.table[kept].reset_index(drop=True), origin=origin)

    def stretch(self, origins: int, random: Random) -> "Backtest":
        first = random.integers(self.origin.max() + 2 - origins)
        return self.rows((first <= self.origin) & (self.origin < first + origins))

    def pair(self, random: Random) -> "Backtest":
        return replace(self, models=random.choice(self.models, 2, replace=False).tolist())

    def placebo(self, random: Random, batch: np.ndarray | None = None) -> "Backtest":
        batch = self.origin // self.overlap if batch is None else batch
        return replace(self, table=shuffled(self.table, self.models, batch, random))


def load(path: Path, models: list[str], overlap: int = 1, **options: Any) -> Backtest:
    table = pd.read_csv(path)
    times = [name for name in ("ds", "time", "date", "cutoff") if name in table]
    for name in times:
        table[name] = pd.to_datetime(table[name]).astype("int64")
    origin = pd.factorize(table[times[-1]], sort=True)[0]
    return Backtest(table, models, origin, overlap, options)


def backtests(folder: Path) -> dict[str, Backtest]:
    def file(name: str) -> Path:
        return folder / "forecasts" / f"{name}.csv.gz"

    rules = ["yesterday", "last_week", "midnight", "blend"]
    games = {"target": "home_won", "duplicates": "keep"}
    return {
        "retail_cv": load(file("retail_cv"), SIX),
        "ansett_cv": load(file("ansett_cv"), SIX),
        "vic_daily_h28_cv": load(file("vic_daily_h28_cv"), SIX, 28),
        "vic_day_ahead": load(file("vic_day_ahead"), rules, 48, target="demand", horizon=48),
        "nfl_games": load(file("nfl_games"), ["published", "coin", "bold"], **games),
    }


def measure(scale: float) -> list[Figures]:
    folder = os.environ.get("PBOUND_REAL_DATA")
    if not folder:
        print("Skipped: PBOUND_REAL_DATA does not name a folder of data sets.", file=sys.stderr)
        return []
    files, runs = backtests(Path(folder)), max(3, round(RUNS * scale))
    return [_decided(files, runs), _placebos(files, runs), _warnings(Path(folder), files, runs)]


def _decisions(backtest: Backtest) -> list[int]:
    """The pairs decided by a proof, by any verdict, by Diebold–Mariano and by the MCS."""
    from arch.bootstrap import MCS

    table, leads = backtest.table, backtest.run().leads
    errors = table[backtest.models].sub(table["y"], axis=0).abs().groupby(backtest.origin).mean()
    confidence_set = MCS(errors, DELTA, seed=0)
    confidence_set.compute()
    return [
        sum(lead.verdict in ("proven", "wins") for lead in leads),
        sum(lead.verdict != "undecided" for lead in leads),
        sum(bool(lead.approximate and lead.approximate.p_value <= DELTA) for lead in leads),
        len(confidence_set.included) * len(confidence_set.excluded),
    ]


def _decided(files: dict[str, Backtest], runs: int) -> Figures:
    daily = files["vic_daily_h28_cv"]
    apart = replace(daily.rows(daily.origin % 28 == 0), overlap=1)
    three, random, rows = (
        (files["retail_cv"], files["ansett_cv"], apart),
        np.random.default_rng(0),
        [],
    )
    for cutoffs in (3, 6, 12):
        latest = [one.rows(one.origin > one.origin.max() - cutoffs) for one in three]
        decided = np.sum([_decisions(one) for one in latest], axis=0)
        placebos = (three[run % 3].stretch(cutoffs, random).placebo(random) for run in range(runs))
        false = np.mean([np.array(_decisions(one)) > 0 for one in placebos], axis=0)
        rows.append(
            (str(cutoffs), *(f"{n} ({f:.1%})" for n, f in zip(decided, false, strict=True)))
        )
    method = (
        "Of the 45 pairs of six models in `retail_cv`, `ansett_cv` and every 28th cutoff of "
        "`vic_daily_h28_cv`, those decided on the last cutoffs, at δ = 0.05. In brackets, the "
        f"share of {runs} placebos with any decision, which is false: a placebo deals the models' "
        "forecasts out afresh at each cutoff. Diebold–Mariano (DM) is uncorrected, as is usual. "
        "arch's model confidence set (MCS) decides a pair by keeping one model and not the other."
    )
    header = ("cutoffs", "proven", "proven or likely", "DM", "MCS")
    return Figures("Pairs decided from a few cutoffs", method, header, rows)


def _placebos(files: dict[str, Backtest], runs: int) -> Figures:
    random, rows = np.random.default_rng(1), []
    for name, backtest in files.items():
        found = [claims(backtest.pair(random).placebo(random).run())[0] for _ in range(runs)]
        rows.append((f"`{name}`", *(f"{share:.1%}" for share in np.mean(found, axis=0))))
    method = (
        f"The share of {runs} placebos with each kind of claim, at δ = 0.05. Two of a file's "
        "models swap forecasts by a coin, at each run of origins as long as their overlap. "
        "`vic_daily_h28_cv` has too few batches for `likely`."
    )
    return Figures(
        "False verdicts on real errors", method, ("file", "proven", "wins", "likely"), rows
    )


def _warnings(folder: Path, files: dict[str, Backtest], runs: int) -> Figures:
    random, rows = np.random.default_rng(2), []
    for warning, make in _warning_cases(folder, files, random):
        shares = [
            np.mean(
                [warning in [w.id for w in make(run, deserved).warnings] for run in range(runs)]
            )
            for deserved in (False, True)
        ]
        rows.append((f"`{warning}`", *(f"{share:.1%}" for share in shares)))
    method = (
        f"Real errors, {runs} runs each. Series swap forecasts by a coin each, or by one coin. "
        "Stretches of 200 rows are of one-step forecasts (Beijing, bikes, Victoria, football), "
        "or of day-ahead ones. Origins (Victoria, football) are shuffled, and then the leader's "
        "last 32 errors are tripled, under a gate."
    )
    return Figures("The warnings of `compare`", method, ("warning", "undeserved", "deserved"), rows)


def _warning_cases(
    folder: Path, files: dict[str, Backtest], random: Random
) -> Iterator[tuple[str, Callable[[int, bool], Comparison]]]:
    daily, games = files["vic_daily_h28_cv"], files["nfl_games"]
    next_day = daily.rows(~daily.table.duplicated("cutoff").to_numpy())
    next_day = replace(next_day, table=next_day.table.drop(columns="cutoff"), overlap=1)
    one_step = (
        load(folder / "beijing_forecasts.csv.gz", ["last_hour", "mean_3h", "yesterday", "trend"]),
        load(folder / "bike_forecasts.csv.gz", ["last_hour", "yesterday", "last_week"]),
        next_day,
        games,
    )

    def together(run: int, deserved: bool) -> Comparison:
        pair = files[("retail_cv", "ansett_cv")[run % 2]].pair(random)
        own = pair.table.groupby(["unique_id", "cutoff"]).ngroup().to_numpy()
        return pair.placebo(random, None if deserved else own).run(independent_series=True)

    def horizon(run: int, deserved: bool) -> Comparison:
        day_ahead = replace(files["vic_day_ahead"], options={"target": "demand"})
        return (day_ahead if deserved else one_step[run % 4]).stretch(200, random).run()

    def reversal(run: int, deserved: bool) -> Comparison:
        pair = (next_day, games)[run % 2].pair(random)
        time, target = ("ds", "y") if run % 2 == 0 else ("date", "home_won")
        order = random.permutation(pair.origin.max() + 1)[pair.origin]
        table = pair.table.assign(**{time: order})
        leader, rival = (lead := pair.run().leads[0]).model, lead.over
        if deserved:
            spoilt = table[leader] + 2 * (table[leader] - table[target]) * (
                order > order.max() - 32
            )
            table[leader] = spoilt.clip(0, 1) if run % 2 else spoilt
        return replace(pair, table=table).run(baseline=rival, min_lead=0)

    yield from (("series-move-together", together), ("horizon-unknown", horizon))
    yield "lead-reversed", reversal
