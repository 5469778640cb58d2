"""--baseline, and the losses of probabilities and quantiles."""

import numpy as np
import pandas as pd
import pytest

from pattern_bounds.series.mixing.bounds.certificate import certify, certify_excess
from pattern_bounds.series.mixing.dependence.beta import estimated_dependence
from pattern_bounds.series.mixing.dependence.layout import choose_layout
from pattern_bounds.series.mixing.dependence.models import Exponential
from pattern_bounds.series.mixing.dependence.swings import find_swings
from pattern_bounds.series.mixing.leads import lead_intervals
from pattern_bounds.stats.betting_limit import betting_limit
from pattern_bounds.stats.upper_limit import upper_limit
from simulations.lead_trials import CASES, lead_failures
from simulations.series_slow_laws import fractional
from tests.series.helpers import by_id, forecasts, mixing, redrawn

GIVEN = {"predictions": "rough,close", "max_loss": 8, "independent": True}


@pytest.mark.parametrize(("name", "limit"), [("gaffke", upper_limit), ("betting", betting_limit)])
def test_independent_rows_get_the_limit_of_their_differences(name, limit):
    frame = forecasts()
    report = mixing(frame, baseline="Rough", limit=name, **GIVEN)
    rough, close = ((frame[model] - frame.y).abs().clip(upper=8) for model in ("rough", "close"))
    halves = (1 + (rough - close) / 8) / 2
    (lead,) = report.leads
    assert (lead.model, lead.over) == ("close", "rough")
    assert lead.estimate == pytest.approx((rough - close).mean())
    assert lead.upper == pytest.approx(8 * (2 * limit(halves, 0.05 / 4) - 1))
    assert lead.lower == pytest.approx(8 * (1 - 2 * limit(1 - halves, 0.05 / 4)))
    assert report.selected.bound == pytest.approx(8 * limit(close / 8, 0.05 / 2))


@pytest.mark.parametrize("beta", [{}, {"ar1": 0.5}])
def test_a_baseline_leaves_the_rest_of_the_report_as_it_is(beta):
    frame, options = forecasts(3000), {"predictions": "rough,close", "max_loss": 8, **beta}
    plain, paired = (mixing(frame, baseline=name, **options).to_dict() for name in (None, "close"))
    (lead,) = paired.pop("leads")
    assert lead["lower"] < lead["estimate"] < lead["upper"] < 0
    assert paired["config"].pop("baseline") == "close"
    assert paired["assumptions"].pop()["id"] == "fixed-baseline"
    assert paired == plain


@pytest.mark.parametrize("cap", [None, 20])
def test_a_third_candidates_gaps_change_no_other_lead(cap):
    frame = forecasts().eval("third = y + 1")
    frame.loc[(frame.rough - frame.y).abs() > 1, "third"] = np.nan
    options = {"baseline": "rough", "independent": True, "max_loss": cap}
    (alone,) = mixing(frame, predictions="rough,close", delta=0.025, **options).leads
    assert alone in mixing(frame, predictions="rough,close,third", **options).leads


def test_a_fill_value_is_refused_unless_a_cap_makes_it_a_tie():
    frame = forecasts()
    frame.loc[7, "y"] = 1e20
    with pytest.raises(ValueError, match=r"row 7.*fill value"):
        mixing(frame, predictions="rough,close")
    assert mixing(frame, baseline="rough", **GIVEN).leads[0].lower > 0


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
@pytest.mark.usefixtures("rough_quantiles")
def test_the_intervals_together_fail_no_more_often_than_delta(case):
    failures, width = lead_failures(case, steps=5000, runs=25, delta=0.2)
    assert failures <= 0.2
    assert width < 0.5


def faulty_losses(fault, steps=4000):
    rng = np.random.default_rng(0)
    best, other, old = rng.random((3, steps)) * [[0.1], [0.4], [0.5]]
    shared, flip = 0.2 + 0.6 * rng.random(steps), np.where(np.arange(steps) < 3000, 0.01, -0.01)
    spells = np.repeat(rng.choice([-0.01, 0.01], steps // 40), 40)
    noise = rng.normal(0, 0.02, steps)
    other, old = {
        "none": (other, old),
        "the baseline drifts": (other, old + np.linspace(0, 0.5, steps)),
        "the model sticks": (np.repeat(other[: steps // 10], 10), old),
        "the model sticks, too faintly for the difference": (0.2 + spells / 10, old),
        "the baseline sticks, too faintly for the difference": (other, 0.9 + spells / 100),
        "the difference sticks": (shared - spells, shared + spells),
        "the lead flips": (shared - flip, shared + flip + noise),
    }[fault]
    return pd.DataFrame({"best": best, "other": other, "old": old})


@pytest.mark.parametrize(
    ("fault", "voided"),
    [
        ("none", [False, False]),
        ("the baseline drifts", [True, True]),
        ("the model sticks", [False, True]),
        ("the model sticks, too faintly for the difference", [False, True]),
        ("the baseline sticks, too faintly for the difference", [True, True]),
        ("the difference sticks", [False, True]),
        ("the lead flips", [False, True]),
    ],
)
@pytest.mark.usefixtures("rough_quantiles")
def test_a_fault_in_either_loss_or_their_difference_voids_that_lead(pbound, fault, voided):
    faulty_losses(fault).to_csv("losses.csv", index=False)
    run = ("mixing", "losses.csv", "--losses", "--independent", "--baseline", "old")
    report = pbound(*run, "--json").report
    assert report["selected"]["standing"] == "declared"
    assert [lead["contradicted"] for lead in report["leads"]] == voided
    assert ("has no guarantee" in " ".join(pbound(*run).out.split())) == voided[0]


def test_an_estimated_beta_is_fitted_to_the_difference_too():
    frame = faulty_losses("the difference sticks", 20_000)[["other", "old"]]
    (lead,) = mixing(frame, losses=True, baseline="old").leads
    blind = estimated_dependence(frame.to_numpy(), None)
    ((lower, _, upper),) = lead_intervals(frame.to_numpy(), 1, [0], blind, 0.05)
    assert lead.upper - lead.lower > 2 * (upper - lower)


def test_long_memory_in_a_baseline_is_flagged():
    rng = np.random.default_rng(0)
    slow = fractional(0.9, "uniform").draw(rng, 20_000, 1)[:, 0]
    frame = pd.DataFrame({"good": 0.2 * rng.random(20_000), "old": slow})
    assert list(by_id(mixing(frame, losses=True, baseline="old").warnings)) == ["lead-memory"]


def test_every_candidate_pays_and_each_side_takes_its_own_ceiling():
    rates = np.linspace(0.02, 0.4, 13)
    rng = np.random.default_rng(0)
    losses = redrawn(rng, 1.0 * (rng.random((5000, 13)) < rates), 0.5)
    frame = pd.DataFrame(losses).add_prefix("m")
    lead = mixing(frame, losses=True, beta0=1, beta1=0.69, baseline="m12").leads[0]
    layout = choose_layout(5000, 0.05, 3 * 13 - 2, Exponential(1, 0.69))
    best, old = losses[:, 0], losses[:, 12]
    assert layout.spacing
    assert -lead.lower == pytest.approx(
        certify_excess(best, old, certify(best, layout).ceiling, layout)
    )
    assert lead.upper == pytest.approx(
        certify_excess(old, best, certify(old, layout).ceiling, layout)
    )


def test_slow_swings_in_a_difference_widen_its_interval():
    losses = fractional(0.9, "uniform").draw(np.random.default_rng(0), 20_000, 2)
    estimated = estimated_dependence(losses, None)
    ((lower, lead, upper),) = lead_intervals(losses, 0, [1], estimated, 0.05)
    floors = (
        2 * find_swings([(1 + sign * (losses[:, 0] - losses[:, 1])) / 2]).floor(0, 0.05 / 4) - 1
        for sign in (1, -1)
    )
    assert (upper, -lower) == pytest.approx(tuple(floors))
    assert lower < lead < upper


def chances(rows=400):
    rng = np.random.default_rng(0)
    honest = rng.uniform(0.05, 0.95, rows)
    bold = np.where(honest > 0.5, 0.99, 0.01)
    return pd.DataFrame({"y": (rng.random(rows) < honest) * 1, "honest": honest, "bold": bold})


def test_probabilities_keep_the_absolute_loss_and_are_told_of_brier():
    options = {"predictions": "honest,bold", "independent": True}
    report = mixing(chances(), **options)
    assert (report.config["loss"], report.selected.name) == ("absolute", "bold")
    assert "--loss brier" in by_id(report.warnings)["probabilities"].text
    assert not mixing(chances(), loss="absolute", **options).warnings


@pytest.mark.parametrize(
    ("loss", "literal"),
    [("brier", lambda y, p: (y - p) ** 2), ("log", lambda y, p: -np.log(np.where(y, p, 1 - p)))],
)
def test_proper_losses_choose_the_honest_probabilities(loss, literal):
    frame = chances()
    report = mixing(frame, predictions="honest,bold", loss=loss, independent=True)
    assert report.selected.name == "honest"
    assert report.selected.empirical_risk == pytest.approx(literal(frame.y, frame.honest).mean())
    assert report.baseline_risk == pytest.approx(literal(frame.y, frame.y.mean()).mean())
    assert report.selected.standing == ("declared" if loss == "brier" else "estimated")


def test_intervals_are_scored_by_their_names_and_capped():
    frame = forecasts().drop(columns="rough")
    low, high = frame["close-lo-80"], frame["close-hi-80"] = frame.close - 1, frame.close + 1
    misses = (low - frame.y).clip(lower=0) + (frame.y - high).clip(lower=0)
    scores = 2 + 10 * misses
    report = mixing(frame, loss="interval", max_loss=9.05, independent=True)
    assert report.selected.empirical_risk == pytest.approx(scores.clip(upper=9.05).mean())
    assert report.selected.capped_share == pytest.approx((scores > 9.05).mean())


def test_a_quantile_asks_for_the_pinball_loss():
    errors = (frame := forecasts()).y - frame.close
    report = mixing(frame, predictions="close", quantile=0.9, independent=True)
    literal = np.maximum(0.9 * errors, -0.1 * errors).mean()
    assert report.selected.empirical_risk == pytest.approx(literal)
    assert report.config["loss"] == "pinball"


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"predictions": "rough,close", "baseline": "naive"}, "none of the models"),
        ({"predictions": "close", "baseline": "close"}, "second model"),
        ({"predictions": "close", "loss": "brier"}, "column 'y'"),
        ({"predictions": "close", "level": 90}, "--level is for"),
        ({"target": "y", "kernel": "rbf", "loss": "log"}, "no log loss"),
    ],
)
def test_refusals(options, said):
    with pytest.raises(ValueError, match=said):
        mixing(forecasts(20), **options)
