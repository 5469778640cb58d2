"""Bad input to the mixing engine names its cause and its fix."""

import re

import pytest

from pattern_bounds.errors import InputError
from pattern_bounds.reading.limits import MAX_CANDIDATES
from tests.series.helpers import forecasts, mixing, product_series, smooth_series

LOSSES = {"losses": True}
OWN = {"predictions": "p"}
UNSPLIT = {"target": "y", "fit_share": 0, "kernel": "linear"}


def refused(data, options, *said):
    with pytest.raises(ValueError, match=".*".join(map(re.escape, said))):
        mixing(data, **options)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({**LOSSES, **OWN}, "--predictions has no effect with --losses"),
        ({**LOSSES, "loss": "squared"}, "--loss has no effect"),
        ({**LOSSES, "fit_share": 0}, "--fit-share 0 is for kernel models"),
        ({**OWN, "gamma": 1}, "--gamma is for kernel models"),
        ({"kernel": "rbf"}, "--target"),
        ({"target": "y", "degree": 2}, "--kernel poly"),
        ({"target": "y", "kernel": "linear", "gamma": 1}, "has no γ"),
        ({"target": "y", "margin": 1, "norm": 1}, "Give one"),
        ({"target": "y", "fit_share": 0}, "Give --gamma and --margin"),
        ({**UNSPLIT, "norm": 1, "loss": "squared"}, "absolute only"),
        ({**OWN, "loss": "zero-one", "max_loss": 5}, "needs no cap"),
        ({}, "Say what to certify"),
    ],
)
def test_options_that_do_not_fit_together(options, said):
    refused(forecasts(10), options, said)


@pytest.mark.parametrize(
    ("text", "options", "said"),
    [
        ("a,b\n0.1,0.2\n0.3,1.5\n", LOSSES, ["line 3", "'b'", "outside [0, 1]", "--max-loss"]),
        ("a,b\n-0.1,0.2\n", LOSSES, ["line 2", "'a'", "outside"]),
        ("a,b\n0.1,\n,0.2\n", LOSSES, ["no complete row"]),
        ("a,b\n0.1,\n0.2,\n", LOSSES, ["'b' has no values"]),
        ("time\n1\n2\n", LOSSES, ["no column besides 'time'"]),
        ("time,a\n1,0\n2,0\n1,0\n", LOSSES, ["line 4", "repeated", "--duplicates"]),
        ("a,b\n0,0\n", {**LOSSES, "duplicates": "mean"}, ["--duplicates needs", "--time"]),
        ("unique_id,a\nx,0\n", LOSSES, ["'unique_id' needs", "--time"]),
        ("y,p\n1,2\n2,3\n3x,4\n", OWN, ["line 4", "'y'"]),
        ("y,p\nup,0.9\ndown,0.2\n", OWN, ["no value of column 'p' is a label"]),
        ("y,p\n1,2\n", {"predictions": "p,y"}, ["the target 'y' itself"]),
        ("y,p\n1,2\n", {"predictions": "p,P"}, ["'p' twice"]),
        ("y,p\n1,2\n1e200,3\n", {**OWN, "loss": "squared"}, ["line 3", "--max-loss"]),
        ("ds,cutoff,y\n2,1,5\n", {}, ["no column of forecasts"]),
        ("ds,cutoff,y,p\n2,1,5,4\n", {"fit_share": 0}, ["--fit-share 0 is for kernel"]),
        ("ds,y\n1,5\n", {"target": "ds"}, ["cannot be the target"]),
    ],
)
def test_bad_files(tmp_path, text, options, said):
    path = tmp_path / "series.csv"
    path.write_text(text)
    refused(path, options, *said)


@pytest.mark.parametrize(
    ("data", "options", "said"),
    [
        (product_series(9), {}, "Give more data"),
        (product_series(60), {"lags": 10**9}, "too many"),
        (product_series(60), {"norm": 1}, "is a classifier"),
        (smooth_series(60), {"margin": 1}, "is a regression"),
        (product_series(60)[["y"]], {}, "Give --features, or --lags"),
        (product_series(60).assign(y=list("uvw") * 20), {}, "takes 3 distinct"),
        (product_series(60).assign(y=[0] * 30 + [1] * 30), {}, "takes 1 distinct"),
        (product_series(60).assign(c=list("uv") * 30), {**UNSPLIT, "margin": 1}, "categories"),
        (product_series(60) * [1e200, 1, 1], {}, "Rescale the column"),
        (product_series(60), {"kernel": "poly", "gamma": 1e90}, "overflows"),
        (product_series(60), {"kernel": "linear", "beta0": 1, "r": 1}, "takes them all"),
    ],
)
def test_kernel_models_that_cannot_be_built(data, options, said):
    refused(data, {"target": "y", **options}, said)


def test_too_many_candidates(tmp_path):
    path = tmp_path / "wide.csv"
    names = ",".join(f"m{k}" for k in range(MAX_CANDIDATES + 1))
    path.write_text(f"{names}\n{'0,' * MAX_CANDIDATES}0\n", encoding="utf-8")
    with pytest.raises(InputError, match="limit"):
        mixing(path, losses=True)
