"""Forecast tables that could be misread give the clean table's answer, or name the fix."""

import numpy as np
import pandas as pd
import pytest

from pattern_bounds.series.data.column_roles import point_forecasts
from tests.series.helpers import forecasts, mixing

GIVEN = {"predictions": "close", "max_loss": 8, "ar1": 0.5}


@pytest.fixture
def run(tmp_path):
    def saved_and_run(frame, **options):
        frame.to_csv(tmp_path / "series.csv", index=False)
        return mixing(tmp_path / "series.csv", **options)

    return saved_and_run


def shuffled(frame):
    return frame.sample(frac=1, random_state=0)


def guessed(report):
    return " ".join(guess.text for guess in report.data.guesses)


def panel():
    frame = pd.concat([forecasts(60, seed).assign(unique_id=f"s{seed}") for seed in (1, 2, 3)])
    return frame.assign(cutoff=pd.to_datetime(frame.ds) - pd.Timedelta(hours=1))


@pytest.mark.parametrize(
    ("outcomes", "predicted"),
    [
        (("0", "1"), ("False", "True")),
        (("0.0", "1.0"), ("no", "YES")),
        (("No", "Yes"), ("0", "1")),
        (("FALSCH", "WAHR"), ("n", "y")),
        (("ham", "spam"), ("Ham", "SPAM")),
        (("other", "1"), ("other", "1.0")),
    ],
)
@pytest.mark.parametrize("loss", [None, "zero-one"])
def test_two_spellings_of_a_label_are_equal(run, outcomes, predicted, loss):
    y = np.arange(40) % 2
    frame = pd.DataFrame(
        {"y": np.take(outcomes, y), "p": np.take(predicted, y ^ (np.arange(40) < 4))}
    )
    report = run(frame, predictions="p", loss=loss, independent=True)
    assert (report.selected.empirical_risk, report.config["loss"]) == (0.1, "zero-one")


@pytest.mark.parametrize(("y", "p"), [("aAbb", "AAbb"), ("aabb", "aAbb"), ("ytnn", "ttnn")])
def test_labels_that_one_column_tells_apart_stay_apart(run, y, p):
    report = run(pd.DataFrame({"y": list(y), "p": list(p)}), predictions="p", independent=True)
    assert report.selected.empirical_risk == 0.25


@pytest.mark.parametrize(("y", "p"), [((-1, 1), (0, 1)), (("spam", "ham"), ("spam", "not spam"))])
def test_two_codings_of_two_classes_are_refused(run, y, p):
    with pytest.raises(ValueError, match="--loss absolute"):
        run(pd.DataFrame({"y": y * 20, "p": p * 20}), predictions="p")


@pytest.mark.parametrize("name", ["Datum", "Zeit", "Timestamp (UTC)", "日付"])
def test_dates_are_found_by_what_they_hold(run, name):
    report = run(shuffled(forecasts()).rename(columns={"ds": name}), **GIVEN)
    assert report.selected == run(forecasts(), **GIVEN).selected
    assert f"{name!r} is the time" in guessed(report)


def test_epoch_seconds_are_found_by_their_name(run):
    frame = forecasts().drop(columns="ds").assign(**{"Timestamp (s)": 17e8 + 60 * np.arange(300)})
    assert run(shuffled(frame), **GIVEN).selected == run(forecasts(), **GIVEN).selected


def test_a_bad_date_does_not_hide_its_column(run):
    frame = forecasts().rename(columns={"ds": "Datum"})
    frame.loc[100, "Datum"] = "gestern"
    with pytest.raises(ValueError, match=r"line 102.*'gestern' is not a date"):
        run(frame, **GIVEN)


def test_dates_that_disagree_are_refused(run):
    frame = forecasts().rename(columns={"ds": "ordered"})
    with pytest.raises(ValueError, match=r"different orders.*--time"):
        run(frame.assign(shipped=shuffled(frame).ordered.to_numpy()), **GIVEN)


def test_file_order_is_a_listed_guess(run):
    assert "file order" in guessed(run(forecasts().drop(columns="ds"), **GIVEN))
    days = forecasts().assign(ds=lambda frame: frame.ds.str[:10]).rename(columns={"ds": "Tag"})
    report = run(days, **GIVEN)
    assert report.data.units == 300
    assert "file order" in guessed(report)


@pytest.mark.parametrize("time", [None, "Date,Time", ["Date", "Time"]])
def test_a_date_and_a_time_of_day_make_one_time(run, time):
    frame = shuffled(forecasts())
    frame = frame.assign(Date=frame.ds.str[:10], Time=frame.ds.str[11:16]).drop(columns="ds")
    assert run(frame, time=time, **GIVEN).selected == run(forecasts(), **GIVEN).selected


def test_exact_repeats_count_once_whatever_their_row_number(run):
    frame = panel()
    report = run(pd.concat([frame, frame[:25]], ignore_index=True).reset_index(), max_loss=8)
    assert report.candidates == run(frame, max_loss=8).candidates
    assert "25 exact repeats" in guessed(report)


def test_equal_rows_are_kept_where_a_series_has_many_rows_a_time(run):
    frame = pd.DataFrame({"unique_id": "a", "ds": [1, 1, 1, 2, 2, 2], "loss": [0, 0, 1] * 2})
    report = run(frame, losses=True)
    assert report.selected.empirical_risk == pytest.approx(1 / 3)
    assert "averaged" in guessed(report)


@pytest.mark.parametrize("stores", [{}, {"s1": 11, "s2": 12, "s3": 13}])
def test_a_series_column_by_another_name(run, stores):
    expected = run(panel(), max_loss=8).candidates
    frame = panel().replace({"unique_id": stores}).rename(columns={"unique_id": "store"})
    assert run(frame, max_loss=8, series="store").candidates == expected
    assert run(frame, max_loss=8).candidates == expected
    with pytest.raises(ValueError, match="--series store"):
        run(frame.drop(columns="cutoff"), **GIVEN)


@pytest.mark.parametrize("series", [1, 2])
def test_the_hour_that_repeats_names_the_time_zone(run, series):
    times = pd.date_range("2023-11-04", periods=60, freq="h", tz="America/Chicago")
    frame = forecasts(60).assign(ds=times.tz_localize(None))
    if series > 1:
        frame = pd.concat([frame.assign(unique_id=name) for name in "ab"])
        assert "--timezone" in guessed(run(frame, **GIVEN))
    else:
        with pytest.raises(ValueError, match="--timezone"):
            run(frame, **GIVEN)
    assert run(frame, timezone="America/Chicago", **GIVEN).data.units == 60


def test_another_repeated_hour_does_not(run):
    with pytest.raises(ValueError, match="exact copies") as refusal:
        run(forecasts().iloc[[0, 1, 2, 2, 3]], **GIVEN)
    assert "--timezone" not in str(refusal.value)


@pytest.mark.parametrize(
    ("columns", "models"),
    [
        ("index ETS ETS-lo-90 ETS-hi-90 ETS-q-10", "ETS"),
        ("NHITS NHITS_ql0.1 TFT_ql0.9", "NHITS TFT_ql0.9"),
        ("IQ_ql0.1 IQ_ql0.5 IQ_ql0.9", "IQ_ql0.5"),
        ("MQ-median MQ-lo-80.0 MQ-hi-80.0", "MQ-median"),
        ("AR AR-df AR-loc AR-scale GMM GMM-mu-1 GMM-std-1 log-scale", "AR GMM log-scale"),
        ("trend trend_lower trend_upper rain rain_lower weekly additive_terms yhat", "yhat"),
        ("trend weekly last_hour", "trend weekly last_hour"),
    ],
)
def test_columns_that_are_no_models_are_left_out(columns, models):
    assert point_forecasts(columns.split()) == models.split()


def test_row_numbers_are_no_losses(run):
    report = run(pd.DataFrame({"model": [0.1, 0.2, 0.3, 0.4]}).reset_index(), losses=True)
    assert [candidate.name for candidate in report.candidates] == ["model"]
    assert "'index'" in guessed(report)
