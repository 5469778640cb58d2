import numpy as np
import pandas as pd

from pattern_bounds.patterns.discover.options import DiscoverOptions
from pattern_bounds.patterns.discover_command import run
from simulations.discover_trials import chicago_halves, crimes, discovered, f1_of
from simulations.people import FEATURES, people

NEW = people(600, "hard", 2)


def found_in(frame, model, **options):
    return run(frame.reset_index(drop=True), DiscoverOptions(model=model, **options))


def test_the_order_of_rows_and_columns_changes_nothing(model):
    frame = pd.concat([NEW, NEW[:40].assign(id=NEW["id"][:40] + 1000)])
    first, second = (
        found_in(rows, model).to_frame().sort_values("id")
        for rows in (frame, frame.sample(frac=1, random_state=0).iloc[:, ::-1])
    )
    assert np.array_equal(*(pd.factorize(rows["discovered"])[0] for rows in (first, second)))
    assert first["confidence"].tolist() == second["confidence"].tolist()


def test_the_printed_threshold_repeats_the_run(model):
    found = found_in(NEW, model)
    assert found_in(NEW, model, threshold=found.threshold).to_frame().equals(found.to_frame())


def test_another_spelling_of_dates_changes_nothing(model):
    days = pd.to_datetime(NEW["birth_date"], errors="coerce", format="%Y-%m-%d")
    iso, american = (
        found_in(NEW.assign(birth_date=days.dt.strftime(spelling)), model).to_frame()["discovered"]
        for spelling in ("%Y-%m-%d", "%m/%d/%Y")
    )
    assert iso.equals(american)


def test_a_value_in_half_of_all_rows_counts_as_empty(model):
    half = NEW["id"] % 2 == 0
    found, blank = (
        found_in(NEW.assign(phone=NEW["phone"].mask(half, cell)), model)
        for cell in ("555-000-0000", "")
    )
    assert [(one.id, "300 rows" in one.text) for one in found.warnings] == [("common-value", True)]
    assert (
        f1_of(found.to_frame()["discovered"], NEW)
        >= f1_of(blank.to_frame()["discovered"], NEW) - 0.005
    )


def test_the_values_of_one_large_pattern_are_not_taken_for_stand_ins(model):
    one = NEW[(NEW != "").all(axis=1)].iloc[[0] * 300].assign(email=[f"a{k}@b" for k in range(300)])
    found = found_in(pd.concat([one, NEW]), model)
    assert found.warnings == ()
    assert found.to_frame()["discovered"][:300].nunique() == 1


def test_identical_rows_are_one_pattern_unless_they_are_empty(model):
    empty = NEW[:3].assign(**dict.fromkeys(FEATURES, ""))
    rows = found_in(pd.concat([empty, NEW.iloc[[5] * 3], NEW]), model).to_frame()
    assert rows["discovered"][:6].tolist() == [1, 2, 3, 4, 4, 4]
    assert rows["confidence"][:3].max() <= 0.5


def test_a_column_of_another_kind_is_pointed_out(model):
    (warning,) = found_in(NEW.assign(birth_date=NEW["town"], email=""), model).warnings
    assert "'birth_date' has" in warning.text
    assert "'email' is empty" in warning.text


def test_data_without_duplicates_is_left_alone(model):
    assert found_in(people(1500, "hard", 4, mean_size=1), model).patterns >= 1490


def test_doubtful_rows_are_the_misplaced_ones(model):
    rows = found_in(people(1500, "hard", 5), model).to_frame()
    shared, true, found = (
        rows.groupby(by)["id"].transform("size")
        for by in (["pattern", "discovered"], "pattern", "discovered")
    )
    wrong, doubtful = 2 * shared <= np.maximum(true, found), rows["confidence"] < 0.8
    assert rows["confidence"].between(0, 1).all()
    assert wrong[doubtful].mean() > 4 * wrong[~doubtful].mean()


def test_the_threshold_rises_with_the_data_and_pays(tmp_path):
    dense = crimes(3000, 2)
    found = discovered(crimes(150, 1), dense, save_model=tmp_path / "m")
    unmoved = found_in(dense, tmp_path / "m", threshold=found.held_out.threshold)
    moved_f1, unmoved_f1 = (f1_of(one.to_frame()["discovered"], dense) for one in (found, unmoved))
    assert found.threshold > found.held_out.threshold + 1
    assert moved_f1 > max(0.93, unmoved_f1 + 0.05)


def test_few_labels_are_warned_of():
    assert "few-labels" in [one.id for one in discovered(people(60, "hard", 1), NEW).warnings]


def test_real_listings_are_matched(real_data):
    labelled, new = next(chicago_halves(real_data, 1))
    assert f1_of(discovered(labelled, new).to_frame()["discovered"], new) > 0.91
