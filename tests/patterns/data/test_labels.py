"""Labels as people give them: with stand-ins for none, for a sample only, or as pairs."""

import numpy as np
import pandas as pd
import pytest

from pattern_bounds import InputError, block, individual

# Twelve patterns of two, then seven records that belong to none.
POINTS = pd.DataFrame(
    {
        "id": [f"{row:03}" for row in range(31)],
        "pattern": [f"p{row // 2}" for row in range(24)] + [f"q{row}" for row in range(7)],
        "x": [10 * (row // 2) + row % 2 for row in range(24)] + list(range(200, 270, 10)),
    }
)
UNLABELLED = POINTS.drop(columns="pattern")
MATCHES = pd.DataFrame(
    {"left": POINTS["id"][:24:2].tolist(), "right": POINTS["id"][1:24:2].tolist()}
)
NEAR = {"features": "x", "thresholds": 2}


def warnings_of(report):
    return {warning.id: warning.text for warning in report.warnings}


def with_stand_in(label, frame=POINTS):
    return frame.assign(pattern=frame["pattern"].mask(frame.index >= 24, label))


@pytest.fixture(scope="module")
def clean():
    return individual(POINTS, **NEAR)


@pytest.mark.parametrize("label", ["NA", "#N/A", "x", "-1", "0", "?", "NULL", "unbekannt"])
def test_a_stand_in_is_a_label_until_it_is_named(label, clean):
    report = individual(with_stand_in(label), **NEAR)
    assert report.data.units == 13
    assert "--no-label" in warnings_of(report)["stand-in-label"]
    named = individual(with_stand_in(label), no_label=label, unlabelled="singleton", **NEAR)
    assert named.selected == clean.selected
    assert list(warnings_of(named)) == ["unlabelled"]


def test_zero_is_suspect_among_numbers_only_if_it_stands_out(tmp_path, clean):
    numbered = POINTS.assign(pattern=pd.factorize(POINTS["pattern"])[0])
    assert not individual(numbered, **NEAR).warnings
    zeros = with_stand_in(0, numbered.assign(pattern=numbered["pattern"] + 1))
    assert "stand-in-label" in warnings_of(individual(zeros, **NEAR))
    zeros.astype({"pattern": float}).to_csv(tmp_path / "floats.csv", index=False)
    named = individual(tmp_path / "floats.csv", no_label="0", unlabelled="singleton", **NEAR)
    assert named.selected == clean.selected


@pytest.mark.parametrize("options", [{"unlabelled": "drop"}, {"no_label": "none"}])
def test_an_option_for_absent_labels_that_finds_none_is_pointed_out(options):
    assert "--no-label" in warnings_of(individual(POINTS, **NEAR, **options))["stand-in-label"]


def test_a_named_stand_in_needs_a_meaning():
    with pytest.raises(InputError, match="--unlabelled singleton"):
        individual(with_stand_in("NA"), no_label="NA", **NEAR)


def test_a_retyped_label_and_a_noise_group_are_pointed_out():
    retyped = POINTS.assign(pattern=["P0", *POINTS["pattern"][1:]])
    assert "'P0' and 'p0'" in warnings_of(individual(retyped, **NEAR))["similar-labels"]
    apart = retyped.assign(collection=np.arange(31) > 0)
    assert "similar-labels" not in warnings_of(block(apart, **NEAR))
    noisy = POINTS.assign(group=with_stand_in("-1")["pattern"])
    assert "'-1' in 'group'" in warnings_of(individual(noisy, predicted="group"))["stand-in-group"]


def test_dropping_records_flatters_the_precision_and_says_so(pbound, tmp_path):
    false = MATCHES[:7].assign(right=POINTS["id"][24:].tolist())
    pd.concat([MATCHES, false]).assign(score=1).to_csv(pairs := tmp_path / "pairs.csv", index=False)
    with_stand_in("").to_csv(data := tmp_path / "data.csv", index=False)
    assert individual(POINTS, pairs=pairs).selected.observed.pair_precision == 12 / 19
    report = individual(data, pairs=pairs, thresholds=0.5, unlabelled="drop")
    observed = report.selected.observed
    assert (observed.pair_precision, observed.dropped_records, report.pairs.to_dropped) == (1, 7, 7)
    assert list(warnings_of(report)) == ["unlabelled"]
    assert "too high" in warnings_of(report)["unlabelled"]
    for details in ([], ["--details"]):
        shown = pbound("individual", data, "--pairs", pairs, "--unlabelled", "drop", *details).out
        assert "pair precision 1.000 (too high" in shown


@pytest.mark.parametrize(
    ("column", "yes", "no"),
    [
        ("clerical_match_score", 0.9, 0.1),
        ("Label", 1, 0),
        ("label", 1, -1),
        ("is match", True, False),
        ("gold", 1, 0),
        ("verdict", "Match", "non-match"),
    ],
)
def test_true_pairs_give_the_patterns(column, yes, no, clean):
    others = MATCHES[:3].assign(right=POINTS["id"][24:27].tolist(), **{column: no})
    pairs = pd.concat([MATCHES.assign(**{column: yes}), others], ignore_index=True)
    report = individual(UNLABELLED, true_pairs=pairs, **NEAR)
    assert (report.selected, report.data.units) == (clean.selected, 19)
    assert bool(report.data.guesses) == (column in ("gold", "verdict"))


def test_matches_are_closed_even_through_a_record_that_the_data_lacks():
    extra = pd.DataFrame({"left": ["001", "024", "025"], "right": ["002", "gone", "gone"]})
    report = individual(UNLABELLED, true_pairs=pd.concat([MATCHES, extra]), **NEAR)
    assert report.data.units == 17
    assert "2 name an id" in warnings_of(report)["unused-true-pairs"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([("001", "002", 1), ("003", "000", 0)], "'003' and '000' are marked as a non-match"),
        ([("001", "002", 2)], "2 does not say whether"),
        ([("001", "", 1), ("002", "", 1)], "the id is empty"),
    ],
)
def test_faulty_true_pairs_are_named(rows, message):
    extra = pd.DataFrame(rows, columns=["left", "right", "label"])
    with pytest.raises(InputError, match=message):
        individual(UNLABELLED, true_pairs=pd.concat([MATCHES.assign(label=1), extra]), **NEAR)


def test_true_pairs_in_collections():
    homes = np.arange(31) // 8
    expected = block(POINTS.assign(collection=homes), **NEAR).selected
    assert (
        block(UNLABELLED.assign(collection=homes), true_pairs=MATCHES, **NEAR).selected == expected
    )
    with pytest.raises(InputError, match="'006' of '0' and '007' of '1' are a match, but"):
        block(UNLABELLED.assign(collection=np.arange(31) // 7), true_pairs=MATCHES, **NEAR)


def test_two_columns_that_could_hold_the_verdict_are_refused():
    with pytest.raises(InputError, match="Name that column 'label'"):
        individual(UNLABELLED, true_pairs=MATCHES.assign(first=1, second=0), **NEAR)
