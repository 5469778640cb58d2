"""What the pattern engines report, and what must not change it."""

import json

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from pattern_bounds import block, individual
from pattern_bounds.patterns.engines.candidates.score_grid import UNIT_GRID
from tests.patterns.cases import make_case, published, random_frame, warning_ids

ENGINES = {
    "block": (block, [[3, 2, 1], [4, 2], [2, 2, 3], [5, 1]]),
    "individual": (individual, [[3, 1, 4, 2] * 4]),
}
# On a line: patterns of two whose members are 1 apart, and 2 from the next pattern.
LINE = pd.DataFrame(
    {"pattern": np.arange(40) // 2, "x": np.arange(40) // 2 * 3 + np.arange(40) % 2}
)


def without_hashes(report):
    found = report.to_dict()
    del found["data"]["sha256"]
    found.get("pairs", {}).pop("sha256", None)
    return found


def options_for(source, layout, folder):
    """Sampled wherever that is possible, so that every random choice is in play."""
    if source == "learned":
        frame = random_frame(np.random.default_rng(0), layout)
        return frame, {"features": ["x", "y"], "samples": 2}
    case = make_case(source, "average", layout, 0, folder)
    if source == "weights":
        del case.options["thresholds"]
    return case.frame, case.options | ({} if source == "predicted" else {"samples": 2})


@pytest.mark.parametrize("source", ["distance", "weights", "predicted", "scorer", "learned"])
@pytest.mark.parametrize("engine", ENGINES)
def test_row_order_and_label_spelling_change_nothing_but_the_hash(engine, source, tmp_path):
    run, layout = ENGINES[engine]
    frame, options = options_for(source, layout, tmp_path)
    report = run(frame, selector="greedy", **options)
    if "pairs" in options:
        pd.read_csv(options["pairs"])[::-1].to_csv(options["pairs"], index=False)
    shuffled = frame.sample(frac=1, random_state=1).reset_index(drop=True)
    shuffled["pattern"] = shuffled["pattern"].str[::-1]
    again = run(shuffled, selector="greedy", **options)
    assert again.data.sha256 != report.data.sha256
    assert without_hashes(again) == without_hashes(report)


def test_row_order_of_given_losses_changes_nothing():
    frame = pd.DataFrame(np.random.default_rng(0).random((40, 3)), columns=list("abc"))
    reports = [block(rows.reset_index(drop=True), losses=True) for rows in (frame, frame[::-1])]
    assert without_hashes(reports[0]) == without_hashes(reports[1])


@pytest.mark.parametrize("source", ["distance", "pairs", "weights", "predicted"])
@pytest.mark.parametrize("engine", ENGINES)
def test_the_config_repeats_the_run(engine, source, tmp_path):
    run, layout = ENGINES[engine]
    frame, options = options_for(source, layout, tmp_path)
    if source == "pairs":
        options = {"pairs": options["pairs"]}
    if engine == "individual":
        options |= {"tail_c": 9, "tail_rate": 0.6}
    report = run(frame, seed=3, **options).to_dict()
    (tmp_path / "again.yaml").write_text(json.dumps(report["config"]))
    assert json.dumps(run(frame, config=tmp_path / "again.yaml").to_dict()) == json.dumps(report)


def test_the_fit_split_is_uniform_and_alone_decides_the_grid(tmp_path):
    # Collection i holds one pair, of score 10 + i: the grid shows which ones were fitted on.
    frame = pd.DataFrame({"collection": np.arange(8) // 2, "pattern": 0, "id": range(8)})
    pairs = pd.DataFrame({"left": [0, 2, 4, 6], "right": [1, 3, 5, 7], "score": [10, 11, 12, 13]})
    pairs.to_csv(tmp_path / "pairs.csv", index=False)
    fitted = []
    for seed in range(40):
        report = block(frame, pairs=tmp_path / "pairs.csv", fit_share=0.25, seed=seed)
        (candidate,) = report.candidates
        assert (report.data.fit_units, report.data.certified_units) == (1, 3)
        assert candidate.empirical_risk == approx((candidate.threshold - 10) / 3)
        fitted.append(candidate.threshold)
    assert min(fitted.count(score) for score in (10, 11, 12, 13)) >= 4


def test_every_kind_of_row_in_a_pairs_file_is_counted(tmp_path):
    frame = pd.DataFrame({"id": ["007", "7", "a", "b", "NA"], "pattern": list("ppqqr")})
    (tmp_path / "splink.csv").write_text(
        "match_weight,match_probability,unique_id_l,unique_id_r\n"
        "-2,0.2,007,7\n3,0.9,7,007\n0,0.5,b,a\n0,0.4,b,a\n9,1,a,a\n9,1,a,zz\n-2,0.2,NA,a\n"
    )
    report = individual(frame, pairs=tmp_path / "splink.csv", selector="pairs", alpha=1)
    counts = report.pairs.model_dump(exclude={"sha256", "across_collections"}, exclude_unset=True)
    assert counts == {
        "score": "match_probability",
        "rows": 7,
        "used": 3,
        "reversed": 1,
        "repeated": 2,
        "self_pairs": 1,
        "unknown_ids": 1,
    }
    risks = {row.threshold: row.empirical_risk for row in report.candidates}
    assert tuple(risks) == UNIT_GRID
    assert [risks[0.5], risks[0.55], risks[0.9], risks[0.95]] == approx([0, 1 / 3, 1 / 3, 2 / 3])
    assert "unused-pairs" in warning_ids(report)


def test_ids_belong_to_their_collection(tmp_path):
    frame = pd.DataFrame(
        {"collection": list("ccddd"), "id": list("ababz"), "pattern": list("ppqqq")}
    )
    path = tmp_path / "pairs.csv"
    path.write_text("collection,left,right,score\nc,a,b,1\nc,a,z,1\n")
    report = block(frame, pairs=path, thresholds=[0.5])
    assert (report.selected.empirical_risk, report.pairs.unknown_ids) == (0.5, 1)
    path.write_text("left,right,score\na,b,1\nb,c,1\n")
    assert block(frame.assign(id=list("abcde")), pairs=path).pairs.across_collections == 1


@pytest.mark.parametrize(("meaning", "units"), [("singleton", 22), ("drop", 20)])
def test_unlabelled_rows(meaning, units):
    frame = pd.concat([LINE, pd.DataFrame({"pattern": ["", " "], "x": [100, 200]})])
    report = individual(frame, features=["x"], thresholds=[1], unlabelled=meaning)
    assert (report.data.rows, report.data.units) == (42, units)
    assert warning_ids(report) == ["unlabelled"]


@pytest.mark.parametrize(
    ("thresholds", "expected"),
    [
        ([0.5, 1, 2], []),
        ([2, 1], ["grid-edge"]),
        ([1, 0.5], ["grid-edge"]),
        ([9], ["poor-partition", "low-precision"]),
    ],
)
def test_warnings_name_the_option_to_change(thresholds, expected):
    report = individual(LINE, features=["x"], thresholds=thresholds)
    assert warning_ids(report) == expected
    fixes = {"grid-edge": "--thresholds", "poor-partition": "--alpha", "low-precision": "--alpha"}
    assert all(fixes[warning.id] in warning.text for warning in report.warnings)
    assert "same size, 20 patterns" in report.assumptions[0].text


def test_pooling_collections_is_pointed_out():
    frame = LINE.assign(collection=LINE["pattern"] // 5)
    assert warning_ids(individual(frame, features=["x"], thresholds=[1])) == ["pooled"]


def test_predicted_columns_are_local_only_if_declared():
    frame = LINE.assign(guess=LINE["pattern"], id=0)
    doubtful = individual(frame, predicted=["guess"], max_size=2)
    assert doubtful.selected.standing == "estimated"
    assert warning_ids(doubtful) == ["non-local", "repeated-ids"]
    assert not published(doubtful)["theorem-5.2"].guaranteed
    declared = individual(frame, predicted=["guess"], max_size=2, per_record=True)
    assert declared.selected.standing == "declared"
    assert published(declared)["theorem-5.2"].guaranteed


@pytest.mark.parametrize(
    ("sizes", "status"),
    [
        ({}, "estimated"),
        ({"max_size": 2}, "declared"),
        ({"tail_c": 2, "tail_rate": 0.5}, "declared"),
        ({"tail_c": 1, "tail_rate": 0.3}, "contradicted"),
    ],
)
def test_the_standing_of_pattern_sizes(sizes, status):
    report = individual(LINE, features=["x"], thresholds=[1], **sizes)
    assert {a.id: a.status for a in report.assumptions}["max-size"] == status
    guaranteed = [row.id for row in report.published if row.guaranteed]
    assert bool(guaranteed) == (status == "declared")


def test_a_scorer_sees_values_but_no_label_and_no_telling_order(capsys):
    frame = LINE[:12].assign(id=[f"00{i}" for i in range(12)], day="2024-03-01", note=["", "n"] * 6)
    orders = {}

    def spy(members):
        print("chatter")
        assert all(member.keys() == {"id", "x", "day", "note"} for member in members)
        assert all(member["day"].month == 3 and member["note"] in (None, "n") for member in members)
        order = [member.pop("id") for member in members]
        assert orders.setdefault(frozenset(order), order) == order
        return True

    individual(frame, scorer=spy)
    individual(frame.assign(pattern=np.arange(1, 13) // 2), scorer=spy)
    assert frozenset({"000", "001", "002"}) in orders
    assert capsys.readouterr().out == ""


def test_the_example_scorer_is_found_from_the_working_directory(monkeypatch, request):
    monkeypatch.chdir(request.config.rootpath / "examples")
    crimes = pd.read_csv("../sample_data/crimes.csv")
    some = crimes[crimes["pattern"].isin(crimes["pattern"].unique()[:20])]
    report = individual(some, scorer="crime_scorer:compact", thresholds=[0.1, 0.3], samples=4)
    assert [row.name for row in report.candidates] == ["compact >= 0.1", "compact >= 0.3"]
    assert report.selected.empirical_risk < report.baseline_risk


def test_chicago_with_splink_scores(real_data):
    pairs = real_data / "chicago_splink_pairs.csv.gz"
    report = individual(real_data / "chicago_sites.csv", pattern="True Id", id="Id", pairs=pairs)
    assert report.data.exact
    assert (report.selected.empirical_risk, report.baseline_risk) == approx(
        (0.0356, 0.1912), abs=5e-5
    )
    assert report.selected.bound == approx(0.083, abs=0.002)
    assert published(report)["theorem-5.2"].value > 3


def test_chicago_with_the_learned_score(real_data):
    report = individual(real_data / "chicago_sites.csv", pattern="True Id", id="Id")
    assert report.selected.bound <= 0.12


@pytest.mark.parametrize(
    ("loss", "figures"), [("subset", (0.336710, 0.366481)), ("bcubed", (0.433491, 0.460470))]
)
def test_litbank(real_data, loss, figures):
    columns = ["same_text", "same_last_word"]
    selected = block(real_data / "litbank_mentions.csv.gz", predicted=columns, loss=loss).selected
    assert (selected.empirical_risk, selected.bound) == approx(figures, abs=2e-6)


def test_risks_that_differ_by_rounding_alone_tie_and_the_first_wins():
    report = block(pd.DataFrame({"first": [0.1, 0.2], "second": [0.3, 0.0]}), losses=True)
    assert report.selected.name == "first"
    assert report.candidates[0].empirical_risk == report.candidates[1].empirical_risk


def test_codes_too_long_for_a_float_do_not_make_the_order_of_rows_matter():
    rng, pattern = np.random.default_rng(0), np.arange(180) // 3
    codes = rng.integers(0, 3000, 60)[pattern] + rng.integers(0, 9, 180)
    frame = pd.DataFrame({"pattern": pattern, "code": [f"8901410321111800{c:04}" for c in codes]})
    shuffled = frame.sample(frac=1, random_state=0)
    assert without_hashes(individual(frame)) == without_hashes(individual(shuffled))


def test_pairs_may_be_a_data_frame(tmp_path):
    pairs = pd.DataFrame({"left": [0, 2, 3], "right": [1, 3, 4], "score": [0.9, 0.6, 0.3]})
    pairs.to_csv(tmp_path / "pairs.csv", index=False)
    frame = LINE.assign(id=range(40))
    report = individual(frame, pairs=pairs)
    assert report.candidates == individual(frame, pairs=tmp_path / "pairs.csv").candidates
    assert "pairs" not in report.to_dict()["config"]
