"""Long memory: the grid of processes, the floor, and runs with a known risk."""

import numpy as np
import pandas as pd
import pytest
from scipy import linalg, special, stats

from pattern_bounds.series.mixing.dependence import processes
from pattern_bounds.series.mixing.dependence.swings import find_swings, weigh, window_means
from simulations import series_laws as laws
from simulations import series_slow_laws as slow
from simulations.series_trials import default_path, estimated
from tests.series.helpers import by_id, mixing

STEPS = 20_000


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.mark.parametrize("covariances", [processes.exponential(3), processes.fractional(0.9)])
def test_wave_variances_match_the_covariance_matrix(covariances):
    waves = np.vstack([np.full(processes.WINDOWS, 1 / processes.WINDOWS), processes.cosines()])
    literal = np.diag(waves @ linalg.toeplitz(covariances) @ waves.T)
    assert processes.wave_variances(covariances[None])[0] == pytest.approx(literal / literal[1])


def test_window_covariances_are_those_of_averaged_steps():
    steps = np.arange(1200)
    fine = np.exp(-np.abs(steps[:400, None] - steps) / (1.5 * 400))
    literal = fine.reshape(400, 3, 400).mean(axis=(0, 2))
    found = processes.exponential(1.5)[:3]
    assert found / found[0] == pytest.approx(literal / literal[0], rel=1e-4)


def test_weights_are_the_likelihood_at_the_best_scale(rng):
    means, grid = rng.random((processes.WINDOWS, 1)), processes.processes()
    waves = processes.cosines() @ means[:, 0]
    logs, errors = weigh(means)
    # The first ten processes have equal weight before the data.
    scales = (waves**2 * grid.precisions[:10]).mean(axis=1, keepdims=True)
    literal = stats.norm.logpdf(waves, scale=np.sqrt(scales / grid.precisions[:10])).sum(axis=1)
    assert logs[:10, 0] - logs[0, 0] == pytest.approx(literal - literal[0])
    assert errors[0, 0] == pytest.approx(means.std() / np.sqrt(len(means)), rel=0.1)


@pytest.mark.parametrize("link", ["uniform", "0/1"])
def test_the_floor_is_a_quantile_of_the_weighted_errors(rng, link):
    losses = slow.faint_slow(0.1, 5000, link).draw(rng, STEPS + 77, 1)[:, 0]
    mean = losses.mean()
    assert window_means(losses).mean() == pytest.approx(mean)
    swings = find_swings([losses])
    floor = swings.floor(0, 0.03)
    margin = min(floor - mean, (special.logit(floor) - special.logit(mean)) * mean * (1 - mean))
    chance = swings.weights[:, 0] @ stats.norm.sf(margin, scale=swings.errors[:, 0])
    assert chance == pytest.approx(0.03)


def test_constant_losses_have_no_swings():
    assert find_swings([np.full(1000, 0.3), np.zeros(1000)]) is None


@pytest.mark.parametrize(
    "law",
    [
        slow.fractional(0.8, "uniform"),
        slow.fractional(0.9, "0/1"),
        slow.faint_slow(0.02, 5000, "0/1"),
        slow.garch(0.09, 0.9),
        slow.seasonal(8760),
        slow.seasonal(50_000),
        laws.hidden_markov(0.999),
    ],
    ids=lambda law: law.name,
)
@pytest.mark.usefixtures("rough_quantiles")
def test_long_memory_seldom_fails_without_a_warning(law):
    # Two standard errors above 5%. The benchmarks have more runs.
    assert default_path(law, STEPS, 1, 40).fails_silently <= 0.1


@pytest.mark.usefixtures("rough_quantiles")
def test_the_blocks_alone_would_fail_and_the_floor_helps():
    found = default_path(slow.fractional(0.95, "0/1"), STEPS, 1, 25)
    assert found.blocks_fail >= 0.2
    assert found.fails < found.blocks_fail


@pytest.mark.parametrize("law", [slow.ar1(0, "0/1"), slow.ar1(0.9, "uniform")], ids=["0", "0.9"])
@pytest.mark.usefixtures("rough_quantiles")
def test_short_memory_pays_little(law):
    found = default_path(law, STEPS, 1, 40)
    assert found.slack <= 1.2
    assert found.warns <= 0.1


def test_the_report_gives_the_floor_and_says_what_to_do(rng):
    losses = slow.fractional(0.9, "uniform").draw(rng, STEPS, 2)
    report = mixing(pd.DataFrame(losses).add_prefix("m"), losses=True, max_risk=0.01)
    assert report.layout.floor == report.selected.bound
    assert report.selected.bound == pytest.approx(estimated(losses, laws.best_candidate(losses)))
    assert min(row.bound for row in report.sensitivity) == report.selected.bound
    assert "pbound compare" in by_id(report.warnings)["long-memory"].text


def test_the_floor_pays_for_every_candidate(rng):
    losses = slow.fractional(0.9, "uniform").draw(rng, STEPS, 12)
    report = mixing(pd.DataFrame(losses).add_prefix("m"), losses=True)
    swings = find_swings(list(losses[:, losses.mean(axis=0).argsort()[:10]].T))
    assert report.layout.floor == pytest.approx(swings.floor(0, 0.05 / 12))


@pytest.mark.parametrize("steps", [1000, 4000])
def test_a_step_too_brief_to_be_called_drift_is_still_covered(rng, steps):
    losses = laws.drifting(0.1, 0.3, step=True).draw(rng, steps, 1)
    report = mixing(pd.DataFrame({"model": losses[:, 0]}), losses=True)
    assert set(by_id(report.warnings)) & {"long-memory", "no-decay"}
    assert report.selected.bound > 0.3


def test_real_traffic_is_flagged(real_data):
    path = real_data / "traffic_volume.csv.gz"
    options = {"target": "traffic_volume", "lags": 3, "duplicates": "first", "max_loss": 3000}
    assert "long-memory" in by_id(mixing(path, **options).warnings)
    assert mixing(path, beta0=1, r=2, **options).selected.standing == "contradicted"
