import numpy as np
import pandas as pd
import pytest

import pattern_bounds
from simulations.series_laws import redrawn_markov


def test_the_gate_sets_the_exit_status_and_still_reports(pbound, losses):
    bound = pbound("block", losses, "--losses", "--json").report["selected"]["bound"]
    assert pbound("block", losses, "--losses", "--max-risk", bound).status == 0
    failed = pbound("block", losses, "--losses", "--max-risk", bound - 0.01, "--json")
    assert failed.status == 1
    assert f"Roughly {failed.report['gate']['units_needed']:,} collections" in failed.err


def test_no_amount_of_data_beats_the_empirical_risk(pbound, losses):
    outcome = pbound("block", losses, "--losses", "--max-risk", 0.01)
    assert outcome.status == 1
    assert "No number of collections would pass" in outcome.err


def test_a_contradicted_assumption_fails_the_gate(pbound):
    runs = b"loss\n" + (b"0\n" * 50 + b"1\n" * 50) * 20
    outcome = pbound("mixing", "--losses", "--independent", "--max-risk", 1, stdin=runs)
    assert outcome.status == 1
    assert "contradicted" in outcome.err.splitlines()[-1]


def collections(rng, units):
    return pd.DataFrame({"loss": rng.beta(4, 16, units)})


def patterns(rng, units):
    pattern = np.repeat(np.arange(units), rng.integers(1, 5, units))
    x = rng.random(units)[pattern] + rng.normal(0, 0.02, len(pattern))
    return pd.DataFrame({"pattern": pattern, "x": x})


def series(rng, units):
    return pd.DataFrame({"loss": redrawn_markov(rng, units, 1, 0.5)[:, 0]})


@pytest.mark.parametrize(
    ("engine", "draw", "units", "options"),
    [
        ("block", collections, 60, {"losses": True}),
        ("individual", patterns, 300, {"features": "x", "thresholds": 0.05, "max_size": 4}),
        ("mixing", series, 20_000, {"losses": True, "beta0": 1, "beta1": 0.69}),
    ],
)
def test_the_projected_amount_of_data_gives_about_the_wanted_slack(engine, draw, units, options):
    def slack(report):
        return report.selected.bound - report.selected.empirical_risk

    run, rng = getattr(pattern_bounds, engine), np.random.default_rng(0)
    data = draw(rng, units)
    report = run(data, **options)
    wanted = slack(report) / 3
    gate = run(data, max_risk=report.selected.empirical_risk + wanted, **options).gate
    assert not gate.passed
    slacks = [slack(run(draw(rng, gate.units_needed), **options)) for _ in range(5)]
    assert np.mean(slacks) == pytest.approx(wanted, rel=0.3)
