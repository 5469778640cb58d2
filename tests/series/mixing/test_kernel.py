"""Kernel models: every term against a full Gram matrix, and what may be learned from where."""

from math import exp, log, sqrt

import numpy as np
import pandas as pd
import pytest

from pattern_bounds.series.mixing.kernel import candidate as mixing_kernel
from tests.series.helpers import by_id, mixing, product_series, smooth_series

BETA = {"beta0": 1e-3, "r": 4}
KERNELS = {
    "rbf": ({"gamma": 0.7}, lambda x, z: exp(-0.7 * sum((x - z) ** 2))),
    "linear": ({}, lambda x, z: sum(x * z) + 1),
    "poly": ({"gamma": 0.5, "degree": 2}, lambda x, z: (0.5 * sum(x * z) + 1) ** 2),
}


@pytest.fixture
def models(monkeypatch):
    """The models that the engine goes on to certify."""
    seen, apply = [], mixing_kernel._apply
    monkeypatch.setattr(
        mixing_kernel, "_apply", lambda model, *rest: seen.append(model) or apply(model, *rest)
    )
    return seen


def literal(frame, report, model, kernel):
    """The certified rows' Gram matrix, targets and values of h, and the norm of h."""
    x, fit = frame[["a", "b"]].to_numpy(), report.data.fit_units
    if fit:
        x = (x - x[:fit].mean(axis=0)) / x[:fit].std(axis=0)
    gram = np.array([[KERNELS[kernel][1](u, v) for v in x] for u in x])
    alpha = np.zeros(len(x))
    for landmark, weight in zip(model.h.landmarks, model.h.weights, strict=True):
        (row,) = np.flatnonzero(np.isclose(x, landmark).all(axis=1))
        assert row < (fit or len(x))
        alpha[row] += weight
    rows = slice(len(x) - report.data.certified_units, None)
    norm = sqrt(alpha @ gram @ alpha)
    return gram[rows, rows], frame.y.to_numpy()[rows], (gram @ alpha)[rows], norm


def delta_and_confidence(report, row):
    delta = 0.05
    if report.data.fit_units:
        gap = report.data.units - report.data.fit_units - report.data.certified_units
        assert gap == 1  # β(1) = 0.001 is above δ/100, and β(2) is not.
        delta -= 1e-3 / (gap + 1) ** 4
    level = delta - 4 * (row.blocks - 1) * 1e-3 / row.length**4
    return delta, 3 * sqrt(log(4 / level) / (2 * row.blocks))


@pytest.mark.parametrize("fit_share", [0, 0.3])
@pytest.mark.parametrize("kernel", KERNELS)
def test_margin_terms_match_the_full_gram_matrix(models, kernel, fit_share):
    frame, rho = product_series(91), 0.2
    settings = {"kernel": kernel, "margin": rho, "fit_share": fit_share, **KERNELS[kernel][0]}
    report = mixing(frame, target="y", **settings, **BETA)
    gram, y, h, norm = literal(frame, report, models[0], kernel)
    assert 0.99 < norm <= 1 + 1e-9
    assert report.selected.empirical_risk == pytest.approx(np.mean(y * h <= 0))

    rows = by_id(report.published)
    mu, a = rows["theorem-3"].blocks, rows["theorem-3"].length
    m, subsample = 2 * mu * a, [2 * a * i for i in range(mu)]
    delta, confidence = delta_and_confidence(report, rows["theorem-3"])
    hinge = np.mean([max(rho - margin, 0) / rho for margin in (y * h)[:m]])
    assert dict(rows["theorem-3"].terms) == pytest.approx(
        {
            "empirical": hinge,
            "complexity": 4 * sqrt(np.trace(gram[:m, :m])) / (mu * rho),
            "confidence": confidence,
        }
    )
    assert dict(rows["theorem-3-subsample"].terms) == pytest.approx(
        {
            "empirical": np.mean([min(1, max(1 - margin / rho, 0)) for margin in (y * h)[:m]]),
            "complexity": 2 * sqrt(np.trace(gram[np.ix_(subsample, subsample)])) / (mu * rho),
            "confidence": confidence,
        }
    )
    if kernel == "rbf":
        gamma1, gamma2 = (3 / 6 - 1) / 2, (3 / 12 - 1) / 2
        assert dict(rows["corollary-2"].terms) == pytest.approx(
            {
                "empirical": hinge,
                "complexity": 8 * m**gamma1 / rho,
                "confidence": 3 * m**gamma2 * sqrt(log(4 / (delta - 2e-3 * m**gamma1))),
            }
        )
    else:
        assert "bounded kernel" in rows["corollary-2"].note
    assert (rows["theorem-2"].value is None) == (fit_share == 0)


@pytest.mark.parametrize(("fit_share", "limit"), [(0, 3.0), (0.3, 1.5), (0.3, None)])
@pytest.mark.parametrize("kernel", KERNELS)
def test_regression_terms_match_the_full_gram_matrix(models, kernel, fit_share, limit):
    frame = smooth_series(91)
    settings = {"kernel": kernel, "norm": limit, "fit_share": fit_share, **KERNELS[kernel][0]}
    report = mixing(frame, target="y", max_loss=2, **settings, **BETA)
    gram, y, h, norm = literal(frame, report, models[0], kernel)
    centre = frame.y[: report.data.fit_units].mean() if fit_share else 0
    if limit is None:
        limit = models[0].limit
        assert norm == pytest.approx(limit, rel=1e-3)
    assert 0 < norm <= limit * (1 + 1e-9)

    row = by_id(report.published)["regression"]
    mu, a = row.blocks, row.length
    subsample = [2 * a * i for i in range(mu)]
    assert dict(row.terms) == pytest.approx(
        {
            "empirical": np.minimum(abs(y - centre - h), 2)[: 2 * mu * a].mean(),
            "complexity": 2 * limit * sqrt(np.trace(gram[np.ix_(subsample, subsample)])) / mu,
            "confidence": 2 * delta_and_confidence(report, row)[1],
        }
    )


def test_nothing_is_learned_from_the_certified_rows(models):
    frame = product_series(150).assign(kind=list("uvw") * 50, counter=range(150))
    changed = frame.copy()
    changed.loc[45:, ["a", "b"]] *= -50
    changed.loc[45:, ["kind", "counter"]] = ["new", 0]
    changed.loc[100:, "y"] = -7
    first, second = (mixing(data, target="y", **BETA) for data in (frame, changed))
    assert models[0].limit == models[1].limit
    assert models[0].h.kernel == models[1].h.kernel
    assert np.array_equal(models[0].h.landmarks, models[1].h.landmarks)
    assert np.array_equal(models[0].h.weights, models[1].h.weights)
    assert models[0].h.landmarks.shape[1] == 5
    assert any("'counter' is not an input" in guess.text for guess in first.data.guesses)
    assert "50 later" in by_id(second.warnings)["new-labels"].text
    assert second.selected.empirical_risk >= 50 / 104


def test_rbf_learns_the_sign_of_a_product_and_is_bounded_above_its_true_risk(models):
    frame = product_series(3000)
    report = mixing(frame, target="y", gamma=0.5, beta0=1, beta1=0.69)
    fresh, fit = product_series(20_000, seed=1), frame[["a", "b"]][:900]
    inputs = ((fresh[["a", "b"]] - fit.mean()) / fit.std(ddof=0)).to_numpy()
    true_risk = np.mean(fresh.y * models[0].h(inputs) <= 0)
    assert true_risk < report.selected.bound < 0.25
    assert report.selected.informative


def test_without_a_fit_split_the_headline_is_the_bound_over_the_ball():
    frame = product_series(4000, flips=0).assign(y=lambda data: np.sign(data.a))
    settings = {"target": "y", "kernel": "linear", "margin": 0.3, "fit_share": 0}
    report = mixing(frame, independent=True, **settings)
    assert report.selected.bound == by_id(report.published)["theorem-3-subsample"].value < 1
    assert (report.data.fit_units, report.approximate) == (0, None)

    frame.loc[::10, "b"] = np.nan
    report = mixing(frame, independent=True, **settings)
    row = by_id(report.published)["theorem-3-subsample"]
    assert row.terms["missing"] == pytest.approx(0.1 * (1 - row.terms["empirical"]))
    assert report.selected.bound == row.value


@pytest.mark.parametrize("beta", [{"independent": True}, {}])
def test_lags_widen_the_gap_after_the_fit_split_and_between_blocks(beta):
    report = mixing(smooth_series(2500)[["y"]], target="y", lags=6, kernel="linear", **beta)
    assert report.layout.blocks > 1
    assert report.data.units - report.data.fit_units - report.data.certified_units >= 6
    assert report.layout.gap >= 6


def test_lags_follow_each_series_of_a_panel():
    steps = np.arange(200)
    waves = {"slow": np.sin(0.3 * steps), "shifted": 40 * np.cos(0.3 * steps)}
    frame = pd.concat(
        pd.DataFrame({"unique_id": name, "ds": steps, "y": y}) for name, y in waves.items()
    ).reset_index(drop=True)
    report = mixing(frame, target="y", lags=2, kernel="linear", max_loss=50, independent=True)
    assert report.data.units == 200
    assert report.selected.empirical_risk < 0.01


def test_lags_raise_beta0_in_corollary_2():
    settings = {"fit_share": 0, "gamma": 1, "margin": 0.5, "delta": 0.9}
    report = mixing(product_series(400), target="y", lags=1, beta0=0.1, r=1.5, **settings)
    assert report.data.certified_units == 399
    assert "too small" in by_id(report.published)["corollary-2"].note
    report = mixing(product_series(400), target="y", beta0=0.1, r=1.5, **settings)
    assert by_id(report.published)["corollary-2"].value is not None


@pytest.mark.parametrize(
    ("setting", "true_risk"),
    [({"margin": 0.05}, 0.5), ({"norm": 20, "loss": "absolute", "max_loss": 2}, 1)],
)
def test_a_model_that_memorises_noise_is_not_certified(setting, true_risk):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"x": 100 * rng.random(200), "y": rng.choice([-1, 1], 200)})
    report = mixing(frame, target="y", gamma=1e4, fit_share=0, independent=True, **setting)
    assert report.selected.empirical_risk < 0.1
    assert report.selected.bound > true_risk
    assert all(row.value > true_risk for row in report.published if row.terms)
