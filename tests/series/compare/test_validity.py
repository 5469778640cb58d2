import numpy as np
import pytest

from pattern_bounds import compare
from simulations.compare_failures import DELTA, failure_rates
from simulations.compare_laws import LAWS, MISDECLARED, independent
from simulations.compare_trials import pairs_of, running_lower, running_margin

PAIRS = {name: law for name, law in LAWS.items() if name != "the best of 50"}


@pytest.mark.parametrize("law", PAIRS.values(), ids=PAIRS)
def test_the_simulations_watch_the_limits_that_the_product_prints(law):
    run = law(np.random.default_rng(1), 200)
    units = next(pairs_of(run))
    lowers, table = running_lower(units, run.overlap, 0.025), run.table()
    options = {"loss": run.loss, "independent_series": run.independent_series}
    for origins in (len(run.truth) // 2, len(run.truth)):
        result = compare(table[table["cutoff"] < origins], baseline="model1", **options)
        count, (lead,) = result.layout.units, result.leads
        assert lead.lower == pytest.approx(
            lowers[count - 1] / count, abs=1e-5 * (lead.upper - lead.lower)
        )
    margin = running_margin(units[0], run.overlap, 0.025)[-1]
    assert lead.approximate.upper - lead.estimate == pytest.approx(margin)


@pytest.mark.parametrize("law", PAIRS.values(), ids=PAIRS)
def test_limits_checked_at_every_step_fail_at_most_delta_of_the_time(law):
    assert failure_rates(law, runs=60, origins=240)[0] <= DELTA


def test_the_best_of_many_is_paid_for():
    assert failure_rates(lambda *given: independent(*given, models=12), 25, origins=60)[0] <= DELTA


@pytest.mark.parametrize("law", MISDECLARED.values(), ids=MISDECLARED)
def test_a_broken_assumption_is_seen_to_fail(law):
    assert failure_rates(law, runs=30, origins=240)[0] > 2 * DELTA


def test_the_real_leads(real_data):
    for name, pair, least in (
        ("beijing_forecasts.csv.gz", ("trend", "last_hour"), 0.18),
        ("bike_forecasts.csv.gz", ("last_week", "last_hour"), 11),
    ):
        lead = compare(real_data / name).leads[0]
        assert (lead.model, lead.over) == pair
        assert lead.lower >= least


@pytest.mark.parametrize(
    ("tool", "overlap", "advice"),
    [
        ("statsforecast", 48, "7 cutoffs 48 steps apart"),
        ("mlforecast", 1, "by cost or simplicity"),
        ("prophet", 2, "a baseline's forecasts"),
    ],
)
def test_the_tools_files_need_no_flags(real_data, pbound, tool, overlap, advice):
    path = real_data / f"{tool}_cv.csv"
    assert compare(path).layout.overlap == overlap
    assert advice in " ".join(pbound("compare", path).out.split())


def test_a_dozen_real_cutoffs_decide(real_data):
    result = compare(real_data / "forecasts" / "retail_cv.csv.gz")
    assert "Theta and ETS lead, and cannot be told apart" in repr(result)
    assert sum(lead.verdict == "wins" for lead in result.leads) >= 10


@pytest.mark.parametrize(
    ("name", "options", "best"),
    [
        ("nfl_games", {"target": "home_won", "duplicates": "keep"}, "published"),
        ("eurohub_long", {"only": "target_type=Deaths"}, "EuroCOVIDhub-ensemble"),
        ("flusight_models", {"actuals": "flusight_targets.csv.gz"}, "PSI-DICE"),
        ("vic_day_ahead", {"target": "demand", "horizon": 48}, "blend"),
    ],
)
def test_real_layouts_need_few_options(real_data, monkeypatch, name, options, best):
    monkeypatch.chdir(real_data / "forecasts")
    assert compare(f"{name}.csv.gz", **options).leads[0].model == best


def test_wis_is_what_scoringutils_prints_for_its_own_example(real_data):
    result = compare(real_data / "forecasts" / "eurohub_long.csv.gz", only="target_type=Deaths")
    scores = {model.name: round(model.metric, 5) for model in result.models}
    assert (scores["EuroCOVIDhub-ensemble"], scores["UMass-MechBayes"]) == (41.42249, 52.65195)
