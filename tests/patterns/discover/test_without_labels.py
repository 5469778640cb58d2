"""The command on tables that have no labels: grouping, asking, learning and explaining."""

import json
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import pattern_bounds
from pattern_bounds.patterns.data.accuracy import pair_accuracy
from tests.patterns.discover.cases import read, two_tables

A, B = two_tables(150)
TRUTH = pd.factorize(pd.concat([A, B])["pattern"])[0]
BOTH = ("discover", "a.csv", "b.csv")


@pytest.fixture(autouse=True)
def files(pbound):
    A.drop(columns="pattern").to_csv("a.csv", index=False)
    B.drop(columns="pattern").rename(columns={"town": "City"}).to_csv("b.csv", index=False)


def printed_commands(out):
    return [shlex.split(line)[1:] for line in out.splitlines() if line.startswith("  pbound ")]


def pattern_of(rows, source, id):
    return rows.set_index(["source_dataset", "id"])["discovered"][source, str(id)]


def test_two_tables_come_back_stacked_and_no_accuracy_is_claimed(pbound):
    status, out, err = pbound(*BOTH, "--into", "found.csv", "-o", "report.json")
    rows, report = read("found.csv"), json.loads(Path("report.json").read_text())
    assert status == 0
    assert list(rows) == ["source_dataset", *read("a.csv"), "discovered", "confidence"]
    assert rows["source_dataset"].tolist() == ["a"] * len(A) + ["b"] * len(B)
    assert rows["town"].tolist() == [*A["town"], *B["town"]]
    assert pair_accuracy(rows["discovered"].to_numpy(int), TRUTH).f1 > 0.9
    assert "by content: town = City" in " ".join(out.split())
    assert "accuracy is unknown" in " ".join(out.split())
    assert len((out + err).splitlines()) <= 25
    fields = [report[name] for name in ("learned_from", "links", "held_out", "certificate")]
    assert fields == ["records", "across", None, None]


def test_the_printed_commands_ask_learn_and_start_an_audit(pbound):
    ask, _ = printed_commands(pbound(*BOTH, "--links", "one-to-one", "--into", "a b.csv").out)
    learn, _ = printed_commands(pbound(*ask).out)
    asked = read("questions.csv")
    truth = [
        t["pattern"].to_numpy()[asked[i].astype(int) - 1] for t, i in ((A, "id_l"), (B, "id_r"))
    ]
    marks = np.where(truth[0] == truth[1], "y", "n")
    marks[0] = "?"
    asked.assign(same=marks).to_csv("questions.csv", index=False)
    assert "49 answers that would be lost" in pbound(*ask).err

    _, audit = printed_commands(pbound(*learn, "-o", "report.json").out)
    report, rows = json.loads(Path("report.json").read_text()), read("a b.csv")
    assert (report["learned_from"], report["links"]) == ("answers", "one-to-one")
    assert report["answers"]["same"] == (marks == "y").sum()
    for mark, left, right in zip(marks[1:], asked["id_l"][1:], asked["id_r"][1:], strict=True):
        assert (pattern_of(rows, "a", left) == pattern_of(rows, "b", right)) == (mark == "y")
    assert read("questions-2.csv").merge(asked, on=["id_l", "id_r"]).empty
    assert pbound(*audit, "--size", 5).status == 0


def test_an_audits_reviews_are_answers_and_it_then_certifies_no_later_result(pbound):
    pbound(*BOTH, "--into", "found.csv")
    pbound("audit", "draw", "found.csv", "--predicted", "discovered", "--size", 5, "--into", "r")
    sheet = read("r/worksheet.csv")
    sheet["same"] = np.where(sheet["draw"].duplicated(), "n", "y")
    sheet.to_csv("r/worksheet.csv", index=False)
    report = pbound(*BOTH, "--answers", "r", "--into", "better.csv", "--json").report
    assert report["answers"]["different"] >= 5
    later = pbound("audit", "report", "r", "--later", "better.csv", "--predicted", "discovered")
    assert later.status == 2
    assert "learned" in later.err


def test_answers_that_conflict_or_name_no_record_are_reported(pbound):
    Path("1.csv").write_text("same,id_l,id_r\ny,1,2\ny,2,3\n")
    Path("2.csv").write_text("left,right,label\n1,3,0\n1,9999,1\n")
    report = pbound("discover", "a.csv", "--answers", "1.csv,2.csv", "--json").report
    assert report["answers"] == {"same": 2, "different": 1, "unknown_ids": 1, "contradictory": 1}
    assert {"contradictory-answers", "unused-answers"} <= {one["id"] for one in report["warnings"]}


def test_a_config_python_one_file_and_a_saved_model_all_give_the_same_patterns(pbound):
    first = pbound(*BOTH, "--into", "found.csv", "--save-model", "m.json", "--json").report
    expected = read("found.csv")["discovered"].astype(int).tolist()
    Path("configs").mkdir()
    Path("configs/c.yaml").write_text("data: [../b.csv, ../a.csv]\nnames: x, y\nmodel: ../m.json")
    swapped = pattern_bounds.discover(config="configs/c.yaml").to_frame()
    assert swapped["source_dataset"][0] == "x"
    order = np.roll(np.arange(len(swapped)), len(A))
    assert (pd.factorize(swapped["discovered"][order])[0] + 1).tolist() == expected
    frames = {"a": pd.read_csv("a.csv", dtype={"postcode": str}), "b": read("b.csv")}
    found = pattern_bounds.discover(frames, align={"town": "City"})
    assert found.to_frame()["discovered"].tolist() == expected
    assert found.next_command is None
    again = pbound("discover", "found.csv", "--links", "across", "--threshold", first["threshold"])
    assert again.out == Path("found.csv").read_text()


def test_why_gives_weights_that_add_up_and_the_links_or_the_reason(pbound):
    Path("answers.csv").write_text("same,ltable_id,rtable_id\ny,1,1\ny,2,1\nn,3,2\n")
    flags = (*BOTH, "--answers", "answers.csv", "--why")
    why = pbound(*flags, "a:1,a:2", "--json").report["why"]
    assert sum(one["weight"] or 0 for one in why["weights"]) == pytest.approx(why["score"])
    assert why["linked"]
    assert [(link["right"], link["answered"]) for link in why["chain"]] == [
        ("b:1", True),
        ("a:2", True),
    ]
    out = " ".join(pbound(*flags, "b:2,a:3").out.split())
    assert out.startswith("b:2 and a:3 are not in one pattern. An answer says that a:3 and b:2")
    assert A["surname"][2] in out


def test_numbers_last_through_new_rows_a_shuffle_and_retirement(pbound):
    def tonight(rows):
        rows.to_csv("all.csv", index=False)
        flags = ("--previous", "found.csv", "--changes-into", "changes.csv", "--overwrite")
        assert pbound("discover", "all.csv", "--into", "found.csv", *flags).status == 0
        return pd.read_csv("found.csv", index_col="id")

    rows = pd.concat([A, B]).drop(columns="pattern").assign(id=np.arange(len(TRUTH)))
    rows[:-6].to_csv("all.csv", index=False)
    pbound("discover", "all.csv", "--into", "found.csv")
    first = pd.read_csv("found.csv", index_col="id")["discovered"]
    second = tonight(rows[:-6][first.to_numpy() != first.max()].sample(frac=1, random_state=0))
    assert second.columns[-1] == "highest_number"
    assert f",{first.max()},gone," in Path("changes.csv").read_text()
    third = tonight(rows)["discovered"]
    then, now = (numbers.groupby(numbers).groups for numbers in (second["discovered"], third))
    same = {frozenset(ids): number for number, ids in then.items()}
    kept = [(n, same[frozenset(ids)]) for n, ids in now.items() if frozenset(ids) in same]
    assert len(kept) > 0.7 * len(then)
    assert all(new == old for new, old in kept)
    assert first.max() not in set(third)


def test_guarded_ids_join_again_and_the_printed_audit_compares_with_the_earlier_run(pbound):
    rows = pd.concat([A, B]).drop(columns="pattern")
    rows.assign(id=[f"@user{k}" for k in range(len(rows))]).to_csv("odd.csv", index=False)
    assert "--raw-cells" in pbound("discover", "odd.csv", "--into", "old.csv").err
    flags = ("--previous", "old.csv", "--raw-cells", "--canonical-into", "one.xlsx")
    _, out, err = pbound("discover", "odd.csv", *flags, "--into", "new.csv")
    old, new = read("old.csv"), read("new.csv")
    assert (old["id"][0], new["id"][0], "formula" in err) == ("'@user0", "@user0", False)
    assert new["discovered"].equals(old["discovered"])
    assert pd.read_excel("one.xlsx", engine="openpyxl")["rows"].sum() == len(rows)
    audit = printed_commands(out)[-1]
    assert "--against" in audit
    assert pbound(*audit, "--size", 5).status == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.csv --links across", "there is only one"),
        ("a.csv b.csv --source town", "--source tells apart"),
        ("a.csv a.csv", "both be called"),
        ("a.csv --true-pairs b.csv", "--answers"),
        ("a.csv --ask 5", "needs --questions-into"),
        ("a.csv --changes-into c.csv", "needs --previous"),
        ("a.csv --answers .", "no audit's"),
        ("a.csv --why 1", "two ids"),
        ("a.csv --why 1,x", "no record's id"),
        ("a.csv b.csv --why 1,2", "Write a:1 or b:1"),
        ("a.csv --into b.csv", "give --overwrite"),
        ("a.csv b.csv --into b.csv --overwrite", "also an input"),
        ("a.csv --answers b.csv --questions-into b.csv --overwrite", "also an input"),
        ("a.csv --previous b.csv --changes-into b.csv --overwrite", "also an input"),
    ],
)
def test_what_cannot_work_is_refused_and_nothing_is_written(pbound, arguments, message):
    status, _, err = pbound("discover", *arguments.split())
    assert status == 2
    assert message in err
    assert sorted(path.name for path in Path().iterdir()) == ["a.csv", "b.csv"]


def test_a_report_that_cannot_be_written_leaves_the_earlier_rows(pbound, monkeypatch):
    def failing(result):
        raise pattern_bounds.InputError("No space left.")

    Path("found.csv").write_text("last night")
    monkeypatch.setattr("pattern_bounds.commands.launch.json_text", failing)
    flags = ("--into", "found.csv", "--overwrite", "--save-model", "m.json", "-o", "report.json")
    assert pbound("discover", "b.csv", *flags).status == 2
    assert sorted(path.name for path in Path().iterdir()) == ["a.csv", "b.csv", "found.csv"]
    assert Path("found.csv").read_text() == "last night"
