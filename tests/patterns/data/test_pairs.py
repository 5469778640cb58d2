"""Scored pairs in the shape of Splink's output for a job that links two tables. All simulated."""

import numpy as np
import pandas as pd
import pytest

from pattern_bounds import InputError, individual

PEOPLE = 20
# Person p is record p of one table, and record p + 7 (mod 20) of the other.
RECORDS = pd.DataFrame(
    {
        "source_dataset": ["billing"] * PEOPLE + ["crm"] * PEOPLE,
        "unique_id": [*range(PEOPLE), *((np.arange(PEOPLE) + 7) % PEOPLE)],
        "pattern": [f"p{person}" for person in range(PEOPLE)] * 2,
    }
)
WEIGHTS = np.array([np.inf, *np.linspace(6, 14, PEOPLE - 1), 2, -3, -np.inf])
SPLINK = pd.DataFrame(
    {
        "match_weight": WEIGHTS,
        "match_probability": 1 / (1 + 2.0**-WEIGHTS),
        "source_dataset_l": "billing",
        "source_dataset_r": "crm",
        "unique_id_l": [*range(PEOPLE), 0, 1, 2],
        "unique_id_r": [*RECORDS["unique_id"][PEOPLE:], 0, 1, 2],
        "gamma_name": 1,
        "match_key": "0",
    }
)
CLEAN = RECORDS[["pattern"]].assign(id=RECORDS["source_dataset"] + RECORDS["unique_id"].astype(str))
CLEAN_PAIRS = SPLINK[["match_weight", "match_probability"]].assign(
    left="billing" + SPLINK["unique_id_l"].astype(str),
    right="crm" + SPLINK["unique_id_r"].astype(str),
)
BY_UNIQUE_ID = CLEAN_PAIRS.rename(columns={"left": "unique_id_l", "right": "unique_id_r"})


def quality(report):
    return report.selected.observed.pair_precision, report.selected.observed.pair_recall


def notes(report):
    return " ".join(guess.text for guess in report.data.guesses)


@pytest.mark.parametrize("form", ["csv", "xlsx"])
@pytest.mark.parametrize("thresholds", ["0.1,0.5,0.9", "0,5,10"])
def test_a_link_job_gives_the_numbers_of_a_clean_file(form, thresholds, tmp_path):
    data, pairs = tmp_path / f"data.{form}", tmp_path / f"pairs.{form}"
    for frame, path in ((RECORDS, data), (SPLINK, pairs)):
        (frame.to_csv if form == "csv" else frame.to_excel)(path, index=False)
    report = individual(data, pairs=pairs, thresholds=thresholds)
    clean = individual(CLEAN, pairs=CLEAN_PAIRS, thresholds=thresholds)
    assert quality(report) == quality(clean) == (1, 1)
    for ours, theirs in zip(report.candidates, clean.candidates, strict=True):
        assert ours.empirical_risk == pytest.approx(theirs.empirical_risk)
    # The random pairings follow the keys, so the bound is compared under the same keys.
    same_keys = individual(
        RECORDS, pairs=SPLINK.filter(regex="match_[wp]|_[lr]$"), thresholds=thresholds
    )
    assert report.selected == same_keys.selected
    assert "'source_dataset' and its 'unique_id'" in notes(report)


def test_the_source_column_may_have_any_name():
    renamed = RECORDS.rename(columns={"source_dataset": "table"})
    assert quality(individual(renamed, pairs=SPLINK, source="table", thresholds=0.9)) == (1, 1)
    with pytest.raises(InputError, match="--source"):
        individual(renamed, pairs=SPLINK)


@pytest.mark.parametrize(
    ("data", "pairs", "message"),
    [
        (RECORDS[:PEOPLE].drop(columns="source_dataset"), SPLINK, "which table a row is from"),
        (RECORDS, SPLINK.assign(source_dataset_l="__splink__input_table_0"), "Spell them alike"),
        (RECORDS, SPLINK.filter(regex="match|unique"), "'source_dataset_l' and"),
    ],
)
def test_pairs_never_land_on_another_tables_records(data, pairs, message):
    with pytest.raises(InputError, match=message):
        individual(data, pairs=pairs)


def test_tables_that_share_no_id_need_no_source():
    pairs = BY_UNIQUE_ID.assign(source_dataset_l="a", source_dataset_r="b")
    report = individual(CLEAN, pairs=pairs, thresholds=0.9)
    assert quality(report) == (1, 1)
    assert "by id alone" in notes(report)


def test_pairs_are_joined_on_the_id_that_they_name():
    data = CLEAN.assign(unique_id=CLEAN["id"], id=np.random.default_rng(0).permutation(CLEAN["id"]))
    report = individual(data, pairs=BY_UNIQUE_ID, thresholds=0.9)
    assert quality(report) == (1, 1)
    assert "The ids are the column 'unique_id'" in notes(report)
    told = individual(data, pairs=BY_UNIQUE_ID, thresholds=0.9, id="id")
    assert quality(told) != (1, 1)
    assert "though the data has 'unique_id' too" in notes(told)


def test_each_file_of_pairs_is_joined_on_its_own_id():
    data = pd.DataFrame({"unique_id": CLEAN["id"], "id": range(2 * PEOPLE)})
    true = pd.DataFrame({"id_l": range(PEOPLE), "id_r": range(PEOPLE, 2 * PEOPLE)})
    assert quality(individual(data, pairs=BY_UNIQUE_ID, true_pairs=true, thresholds=0.9)) == (1, 1)


@pytest.mark.parametrize("thresholds", ["5,10", "0,5", "-4,5"])
def test_thresholds_that_are_no_probabilities_apply_to_the_weights(thresholds):
    report = individual(CLEAN, pairs=CLEAN_PAIRS, thresholds=thresholds)
    assert (report.selected.label, quality(report)) == ("match_weight ≥ 5", (1, 1))
    assert "apply to 'match_weight'" in notes(report)


@pytest.mark.parametrize(
    ("pairs", "options"),
    [
        (CLEAN_PAIRS, {"thresholds": "0.9,5"}),
        (CLEAN_PAIRS, {"thresholds": "5", "score": "match_probability"}),
        (CLEAN_PAIRS.drop(columns="match_weight"), {"thresholds": "0,5"}),
    ],
)
def test_weights_are_never_applied_to_probabilities(pairs, options):
    with pytest.raises(InputError, match="--score"):
        individual(CLEAN, pairs=pairs, **options)


def test_thresholds_above_every_score_are_given_as_the_cause():
    pairs = CLEAN_PAIRS[["left", "right"]].assign(score=0.75)
    (warning,) = individual(CLEAN, pairs=pairs, thresholds="50,90").warnings
    assert "'score' stops at 0.75: check --score" in warning.text


@pytest.mark.parametrize("linkage", ["complete", "average", "single"])
def test_an_infinite_weight_links_at_every_threshold_and_its_negative_at_none(linkage):
    options = {"pairs": CLEAN_PAIRS, "score": "match_weight", "linkage": linkage}
    assert quality(individual(CLEAN, thresholds=1e100, **options)) == (1, 1 / PEOPLE)
    assert quality(individual(CLEAN, thresholds=-1e100, **options)) == (20 / 22, 1)
    assert all(np.isfinite(row.threshold) for row in individual(CLEAN, **options).candidates)
