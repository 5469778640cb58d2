import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import pattern_bounds
from simulations.series_laws import redrawn_markov


def planned(pbound, *arguments):
    return {row["id"]: row["units"] for row in pbound("plan", *arguments, "--json").report["rows"]}


@pytest.mark.parametrize(
    ("arguments", "theorem", "units"),
    [
        ("block", "theorem-a.1", 2952),
        ("individual --max-size 10", "theorem-5.2", 357_084),
        ("individual --max-size 5", "theorem-5.6", 1_135_822),
        ("mixing --beta0 1 --r 2", "theorem-2", 2_680_700),
    ],
)
def test_reference_sizes(pbound, arguments, theorem, units):
    assert planned(pbound, *arguments.split(), "--gap", 0.1)[theorem] == units


def test_the_block_projection_is_clopper_pearson(pbound):
    n = planned(pbound, "block", "--gap", 0.02, "--risk", 0.2, "--candidates", 10)["certified"]
    limits = [stats.beta.isf(0.005, 0.2 * size + 1, 0.8 * size) for size in (n, n - 1)]
    assert limits[0] <= 0.22 < limits[1]


def test_complexity_takes_its_part_of_the_gap(pbound):
    plan = planned(pbound, "block", "--gap", 0.15, "--complexity", 0.1)
    assert plan["theorem-a.1"] == math.ceil(8 * math.log(40) / 0.05**2)
    assert planned(pbound, "block", "--gap", 0.1, "--complexity", 0.1)["theorem-a.1"] is None


def test_a_tail_is_planned_by_theorem_5_3(pbound):
    plan = planned(pbound, "individual", "--gap", 0.1, "--tail-c", 1, "--tail-rate", 0.5)
    n = plan["theorem-5.3"]
    assert plan.keys() == {"certified", "theorem-5.3"}
    assert n == math.ceil(8 * (1 + math.ceil(math.log2(40 * n))) ** 2 * math.log(80) / 0.1**2)


def test_a_planned_series_reaches_the_gap(pbound):
    steps = planned(pbound, "mixing", "--gap", 0.01, "--beta0", 1, "--beta1", 0.69)["certified"]
    rng, slacks = np.random.default_rng(0), []
    for _ in range(10):
        frame = pd.DataFrame({"loss": redrawn_markov(rng, steps, 1, 0.5)[:, 0]})
        selected = pattern_bounds.mixing(frame, losses=True, beta0=1, beta1=0.69).selected
        slacks.append(selected.bound - selected.empirical_risk)
    assert np.mean(slacks) == pytest.approx(0.01, rel=0.2)


@pytest.mark.parametrize(
    ("arguments", "fix"),
    [("block", "--gap"), ("individual --gap 0.1", "--max-size"), ("mixing --gap 0.1", "--beta0")],
)
def test_what_a_plan_lacks_is_named(pbound, arguments, fix):
    outcome = pbound("plan", *arguments.split())
    assert outcome.status == 2
    assert fix in outcome.err
