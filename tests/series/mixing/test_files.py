"""Series as tools and people write them."""

import numpy as np
import pandas as pd
import pytest

from tests.series.helpers import by_id, forecasts, mixing

GIVEN = {"predictions": "rough,close", "max_loss": 8, "independent": True}


def cross_validation(series=("north", "south"), cutoffs=20, horizon=4):
    rng = np.random.default_rng(0)
    hours = pd.date_range("2024-01-01", periods=cutoffs + horizon, freq="h").astype(str)
    frame = pd.DataFrame(
        {"unique_id": name, "ds": hours[cutoff + ahead], "cutoff": hours[cutoff]}
        for name in series
        for cutoff in range(cutoffs)
        for ahead in range(1, horizon + 1)
    )
    for column in ("y", "ETS", "ETS-lo-90", "ETS-hi-97.5", "yhat", "yhat_lower", "yhat_upper"):
        frame[column] = rng.normal(size=len(frame))
    return frame


def test_row_order_changes_nothing():
    frame = forecasts()
    plain = mixing(frame, **GIVEN)
    for rows, said in (
        (frame[::-1], "newest first"),
        (frame.sample(frac=1, random_state=0), "not"),
    ):
        report = mixing(rows.reset_index(drop=True), **GIVEN)
        assert (report.selected, report.published) == (plain.selected, plain.published)
        assert any(said in guess.text for guess in report.data.guesses)


def test_the_finer_of_two_time_columns_is_found():
    frame = forecasts().rename(columns={"ds": "date_time"})
    report = mixing(frame.assign(date=frame.date_time.str[:10]), **GIVEN)
    assert report.data.units == 300
    assert report.diagnostics.loss_over_time[0].time == "2024-01-01 00:00:00"


@pytest.mark.parametrize(("duplicates", "risk"), [("first", 0.15), ("last", 0.55), ("mean", 0.35)])
def test_repeated_times(duplicates, risk):
    frame = pd.DataFrame({"time": [2, 1, 2], "model": [0.2, 0.1, 1.0]})
    report = mixing(frame, losses=True, duplicates=duplicates, independent=True)
    assert (report.data.rows, report.data.units) == (3, 2)
    assert report.selected.empirical_risk == pytest.approx(risk)


def test_overlapping_windows_of_several_series_are_averaged_after_capping():
    frame = cross_validation()
    report = mixing(frame, max_loss=1.5, independent=True)
    assert [candidate.name for candidate in report.candidates] == ["ETS", "yhat"]
    assert (report.data.rows, report.data.units) == (160, 23)
    for candidate in report.candidates:
        capped = (frame[candidate.name] - frame.y).abs().clip(upper=1.5)
        assert candidate.empirical_risk == pytest.approx(capped.groupby(frame.ds).mean().mean())
    errors = (frame[report.selected.name] - frame.y).abs()
    assert report.selected.capped_share == pytest.approx((errors > 1.5).mean())
    constants = ((frame.y - c).abs().clip(upper=1.5) for c in frame.y)
    best = min(losses.groupby(frame.ds).mean().mean() for losses in constants)
    assert report.baseline_risk == pytest.approx(best)


def test_first_keeps_a_row_of_every_series():
    frame = cross_validation()
    report = mixing(frame, duplicates="first", independent=True)
    kept = frame.drop_duplicates(["unique_id", "ds"])
    assert report.candidates[0].empirical_risk == pytest.approx((kept.ETS - kept.y).abs().mean())


@pytest.mark.parametrize(
    ("horizon", "options", "expected"),
    [
        (4, {"independent": True}, {"horizon"}),
        (4, {"independent": True, "lags": 3}, {"horizon"}),
        (4, {"independent": True, "lags": 4}, set()),
        (4, {"beta0": 1, "beta1": 0.01}, {"refit"}),
        (1, {"independent": True}, set()),
    ],
)
def test_cutoffs_that_strain_the_assumptions_are_named(horizon, options, expected):
    report = mixing(cross_validation(horizon=horizon), **options)
    assert set(by_id(report.warnings)) & {"refit", "horizon", "in-sample"} == expected


def test_rows_up_to_their_cutoff_are_named():
    frame = cross_validation().assign(cutoff="2024-01-01 01:00:00")
    warnings = by_id(mixing(frame).warnings)
    assert warnings["in-sample"].text.startswith("2 row")
    assert "refit" not in warnings


def test_absent_times_are_named_and_not_restored():
    report = mixing(forecasts().drop(index=range(10, 19)), **GIVEN)
    assert report.data.units == 291
    assert "after 2024-01-01 09:00:00, is 10 times" in by_id(report.warnings)["gaps"].text


def test_months_are_not_gaps():
    months = pd.date_range("1990-01-01", periods=300, freq="MS").astype(str)
    assert "gaps" not in by_id(mixing(forecasts().assign(ds=months), **GIVEN).warnings)


@pytest.mark.parametrize("labels", [("no", "yes"), ("NA", "None"), (0, 1), (-1, 1)])
def test_labels_get_the_zero_one_loss(tmp_path, labels):
    no, yes = labels
    path = tmp_path / "labels.csv"
    path.write_text("y,model\n" + f"{no},{no}\n{no},{no}\n{no},{yes}\n{yes},{yes}\n{yes},\n" * 5)
    report = mixing(path, predictions="model", independent=True)
    assert (report.selected.empirical_risk, report.baseline_risk) == pytest.approx((0.25, 0.25))
    assert (report.config["loss"], report.largest_loss) == ("zero-one", 1)
    assert by_id(report.assumptions)["max-loss"].status == "declared"


@pytest.mark.parametrize(
    ("name", "steps", "models"),
    [("statsforecast", 57, 2), ("mlforecast", 144, 3), ("prophet", 120, 1)],
)
def test_real_cross_validation_output(real_data, name, steps, models):
    report = mixing(real_data / f"{name}_cv.csv")
    assert (report.data.units, len(report.candidates)) == (steps, models)


def test_real_air_quality_forecasts(real_data):
    models = "last_hour,mean_3h,yesterday,trend"
    path = real_data / "beijing_forecasts.csv.gz"
    report = mixing(path, predictions=models, max_loss=200, beta0=1, r=2)
    assert report.selected.empirical_risk == pytest.approx(12.4305, abs=5e-5)
    assert report.selected.bound <= 17.5


def test_real_air_quality_from_its_own_past(real_data):
    report = mixing(real_data / "beijing_pm25.csv", target="pm2.5", lags=3, max_loss=200)
    assert report.selected.informative
    assert "missing" in by_id(report.warnings)


def test_real_rentals_drift(real_data):
    report = mixing(
        real_data / "bike_forecasts.csv.gz", predictions="last_hour,yesterday,last_week"
    )
    assert "drift" in by_id(report.warnings)


def test_real_traffic_needs_a_rule_for_its_repeated_times(real_data):
    path, options = real_data / "traffic_volume.csv.gz", {"target": "traffic_volume", "lags": 2}
    with pytest.raises(ValueError, match=r"7,629.*--duplicates"):
        mixing(path, **options)
    assert mixing(path, duplicates="first", kernel="linear", **options).data.units == 40_575


@pytest.mark.parametrize(
    ("target", "predicted", "risk"),
    [
        ("007", "7", 0.5),
        ("250.1", "250.10", 0.5),
        ("9007199254740993001", "9007199254740993002", 0.5),
        ("7", "7.0", 0),
        ("+7", "7", 0),
    ],
)
def test_labels_that_read_as_one_number_stay_apart(tmp_path, target, predicted, risk):
    path = tmp_path / "labels.csv"
    path.write_text("y,model\n" + f"{target},{predicted}\n3,3\n" * 5)
    report = mixing(path, predictions="model", loss="zero-one", independent=True)
    assert report.selected.empirical_risk == risk


def test_with_a_cap_the_sample_does_not_choose_the_loss():
    for values in ([0, 1, 1], [0, 1, 0.001]):
        frame = pd.DataFrame({"y": 0, "model": values})
        assert mixing(frame, predictions="model", max_loss=1).config["loss"] == "absolute"


def test_a_panel_says_that_steps_count_alike():
    panel = pd.DataFrame({"unique_id": list("abca"), "ds": [1, 1, 1, 2], "loss": [1, 1, 1, 0]})
    report = mixing(panel, losses=True, independent=True)
    assert report.selected.empirical_risk == 0.5
    assert "every step counts alike" in by_id(report.assumptions)["max-loss"].text


def test_one_step_is_too_few_without_a_fit_split():
    panel = pd.DataFrame({"unique_id": list("abcdef"), "ds": 1, "x": range(6), "y": [0, 1] * 3})
    with pytest.raises(ValueError, match="one time step"):
        mixing(panel, target="y", kernel="linear", margin=1, fit_share=0, independent=True)


def test_a_few_capped_missing_or_absent_rows_are_no_warning():
    frame = forecasts(2000).drop(index=[700, 701])
    frame.loc[5, "close"], frame.loc[9, "y"] = 30, np.nan
    report = mixing(frame, **GIVEN)
    assert not report.warnings
    assert report.selected.capped_share > 0
    assert "1 incomplete row" in by_id(report.assumptions)["max-loss"].text


def test_one_capped_row_is_a_warning_if_it_hides_much_of_the_loss():
    frame = forecasts(2000)
    frame.loc[5, "close"] = 1000
    assert "capped" in by_id(mixing(frame, **GIVEN).warnings)


@pytest.mark.parametrize("options", [{}, {"beta0": 1, "beta1": 0.05}])
def test_a_short_series_points_to_compare(options):
    (warning,) = mixing(forecasts(), predictions="rough,close", **options).warnings
    assert warning.id == ("too-short" if options else "no-decay")
    assert "pbound compare" in warning.text


@pytest.mark.parametrize("series", [("north",), ("north", "south")])
@pytest.mark.parametrize("horizon", [1, 3])
def test_the_naive_forecast_repeats_the_outcome_at_the_cutoff(series, horizon):
    frame = cross_validation(series, cutoffs=60, horizon=horizon)
    frame["y"] = frame.groupby(["unique_id", "ds"]).y.transform("first")
    known = {(row.unique_id, row.ds): row.y for row in frame.itertuples()}
    last = [known.get((row.unique_id, row.cutoff), np.nan) for row in frame.itertuples()]
    literal = (frame.y - last).abs().clip(upper=2).groupby(frame.ds).mean().mean()
    assert mixing(frame, max_loss=2).naive_risk == pytest.approx(literal)


def test_without_cutoffs_the_naive_forecast_is_the_last_known_outcome():
    frame = forecasts()
    frame.loc[7, "y"] = np.nan
    literal = (frame.y - frame.y.ffill().shift()).abs().clip(upper=8).mean()
    assert mixing(frame, **GIVEN).naive_risk == pytest.approx(literal)
    assert mixing(cross_validation(cutoffs=1)).naive_risk is None
