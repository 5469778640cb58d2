"""The folder: moved, extended, damaged, or left behind by its data."""

import errno
import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from pattern_bounds import audit_draw, audit_labels, audit_report
from pattern_bounds.patterns.audit.folder import store
from pattern_bounds.patterns.audit.folder.directory import Folder
from pattern_bounds.patterns.audit.inference import candidates
from pattern_bounds.patterns.audit.inference.design import chances, draw_records, sample_key
from pattern_bounds.patterns.audit.result import AuditDraw, AuditReport
from tests.patterns.audit.cases import (
    DRAW,
    FOLDER,
    REPORT,
    SHEET,
    answered,
    draw,
    drawn_rows,
    numbers,
    read_sheet,
    records,
    refused,
    review,
    save,
    scored_pairs,
    warnings,
)

SAVED = Path(__file__).parents[2] / "saved" / "audit"
FULL = OSError(errno.ENOSPC, "No space left")
MORE = ("audit", "draw", "--into", FOLDER, "--more")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_a_folder_from_a_pipe_works_anywhere(pbound, monkeypatch):
    monkeypatch.setattr(store, "PIECE", 16)
    frame = records()
    options = ("--predicted", "new", "--into", FOLDER, "--look-alikes", 0)
    assert pbound("audit", "draw", *options, stdin=frame.to_csv(index=False).encode()).status == 0
    review(frame)
    expected = numbers(pbound(*REPORT))
    assert expected["draws"]["reviewed"] == 200
    FOLDER.rename("sent")
    assert numbers(pbound("audit", "report", "sent", "--json")) == expected


@pytest.mark.parametrize("features", [(), ("--features", "town,name")])
def test_the_folder_keeps_the_shown_cells_and_no_others(pbound, monkeypatch, features):
    monkeypatch.setattr(store, "PIECE", 16)
    frame = records().assign(secret="hush")
    frame.loc[15:20, "name"] = ['say "hi"', '""', "a,b", "two\nlines", "", "é"]
    frame.assign(town=" " + frame["town"]).to_csv("records.csv", index=False, lineterminator="\r\n")
    assert pbound(*DRAW[:5], "--predicted", "new", "--size", 2, *features).status == 0
    kept = Folder.open(FOLDER).store
    for column in ("id", "name", "town"):
        assert kept.text(column).tolist() == frame[column].tolist()
        assert kept.text(column, np.arange(90)[::-1]).tolist() == frame[column].tolist()[::-1]
    assert (b"hush" in (FOLDER / "records.zip").read_bytes()) == (not features)


def test_the_whole_job_from_python(pbound):
    frame = records()
    pairs = pd.DataFrame(scored_pairs(frame), columns=["left", "right", "score"])
    settings = {"pairs": pairs, "thresholds": [0.5, 0.8]}
    frame["id"] = frame.index
    drawn = audit_draw(frame, **settings, features=["name"], size=30, into=FOLDER)
    report = audit_report(FOLDER, worksheet=answered(frame.astype(str)))
    exact = audit_labels(frame, **settings)
    assert (drawn.added_rows, report.draws.reviewed) == (len(read_sheet()), 30)
    for found, known in zip(report.candidates, exact.candidates, strict=True):
        recall = found.metrics.bcubed_recall
        assert recall.lower < known.metrics.bcubed_recall.estimate < recall.upper


def test_the_sample_follows_the_seed_the_partition_and_the_promise(pbound):
    frame, samples = records(), []
    relabelled = frame.assign(new="cluster " + frame["new"])
    mended = frame.assign(new=["alone", *frame["new"][1:]])
    changes = (("--seed", 1), ("--size", 50), ("--open-ended",), ("--min-precision", 0.5))
    for data, *options in ((frame,), (relabelled,), (mended,), *((frame, *one) for one in changes)):
        save(data)
        draw(pbound, "--predicted", "new", "--look-alikes", 0, *options)
        samples.append(drawn_rows()[:40])
        shutil.rmtree(FOLDER)
    assert samples[0] == samples[1]
    assert all(sum(a == b for a, b in zip(samples[0], one, strict=True)) < 5 for one in samples[2:])


def test_changed_records_and_candidates_are_refused(pbound):
    frame = records()
    pairs = scored_pairs(frame)
    save(frame, pairs)
    draw(pbound, "--pairs", "pairs.csv", "--thresholds", 0.5, "--against", "old")
    review(frame)
    expected = numbers(pbound(*REPORT))
    save(frame, [(b, a, score) for a, b, score in pairs])
    frame[::-1].assign(extra=1, old="x" + frame["old"].replace("", None)).to_csv(
        "records.csv", sep=";"
    )
    assert numbers(pbound(*REPORT)) == expected
    changes = {
        "89 records": (frame[1:], None),
        "lacks the record 'r5'": (frame.replace({"id": {"r5": "s5"}}), None),
        "is now 'Bonn'": (frame.assign(town=["Bonn", *frame["town"][1:]]), None),
        "'old' now gives": (frame.assign(old=frame["new"]), None),
        "'score >= 0.5' now gives": (frame, pairs[10:]),
    }
    for words, changed in changes.items():
        save(*changed)
        refused(pbound(*REPORT), "changed since the draw", words)
    assert numbers(pbound(*REPORT, "--as-drawn")) == expected


def test_more_draws_continue_the_sample_and_keep_the_reviews(pbound):
    frame = records()
    save(frame, scored_pairs(frame))
    options = ("--pairs", "pairs.csv", "--open-ended")
    draw(pbound, *options, size=30)
    whole = read_sheet()
    shutil.rmtree(FOLDER)
    draw(pbound, *options, size=20)
    begun = answered(frame).assign(comment="café")
    begun.to_csv(SHEET, index=False, sep=";", encoding="cp1252")
    before = numbers(pbound(*REPORT))["errors"]
    Path("records.csv").unlink()
    Path("pairs.csv").unlink()
    assert pbound(*MORE, 10).status == 0
    sheet, later = read_sheet(), whole[whole["draw"].astype(int) > 20]
    assert sheet[: len(begun)].to_numpy().tolist() == begun.to_numpy().tolist()
    assert sheet[len(begun) :][whole.columns].to_numpy().tolist() == later.to_numpy().tolist()
    after = numbers(pbound(*REPORT))
    assert after["draws"]["size"] == 30
    assert [error for error in after["errors"] if error["draw"] <= 20] == before
    refused(pbound(*MORE, 5, "--delta", 0.2), "--delta was fixed")
    refused(pbound(*REPORT, "--limit", "gaffke"), "open-ended")


def test_deleted_draws_can_be_restored(pbound):
    frame = save(records())
    draw(pbound, "--predicted", "new")
    sheet = answered(frame, range(1, 10))
    sheet.to_csv(SHEET, index=False)
    expected = numbers(pbound(*REPORT))
    sheet[sheet["draw"].astype(int) < 30].to_csv(SHEET, index=False)
    refused(pbound(*REPORT), "draws 30, 31", "--restore")
    assert pbound("audit", "draw", "--restore", "--into", FOLDER).status == 0
    assert numbers(pbound(*REPORT)) == expected


def test_a_report_never_replaces_the_records(pbound):
    save(records())
    draw(pbound, "--predicted", "new")
    refused(pbound(*REPORT, "-o", "records.csv"), "also an input")


def test_nothing_writes_over_a_review(pbound):
    frame = save(records())
    draw(pbound, "--predicted", "new")
    review(frame)
    before = contents()
    refused(pbound(*DRAW, "--predicted", "new"), "exists")
    refused(pbound(*MORE, 5), "fixed size")
    for name in ("worksheet.csv", "plan.json", "answers.jsonl"):
        refused(pbound(*REPORT, "-o", FOLDER / name), "audit itself")
    assert contents() == before


@pytest.mark.parametrize(
    ("fault", "writes"), [(FULL, 0), (FULL, 2), (KeyboardInterrupt(), 1), (SystemExit(143), 1)]
)
def test_a_failed_write_leaves_nothing_behind(pbound, monkeypatch, fault, writes):
    save(records())
    draw(pbound, "--predicted", "new", "--open-ended", size=5)
    before, listing = contents(), set(Path().rglob("*"))

    def fails_after(count):
        outcomes = iter([None] * count)

        def fsync(descriptor):
            if next(outcomes, fault) is fault:
                raise fault

        monkeypatch.setattr("os.fsync", fsync)

    fails_after(writes)
    assert pbound(*DRAW[:3], "--into", "other", "--predicted", "new", "--size", 5).status in (
        2,
        130,
        143,
    )
    fails_after(writes % 2)
    assert pbound(*MORE, 5).status in (2, 130, 143)
    assert (contents(), set(Path().rglob("*"))) == (before, listing)


def test_a_damaged_folder_is_refused(pbound):
    frame = save(records())
    refused(pbound(*REPORT), "no review/plan.json")
    pbound(*DRAW[:3], "--into", "other", "--predicted", "old")
    draw(pbound, "--predicted", "new")
    review(frame)
    plan, copy = FOLDER / "plan.json", FOLDER / "records.zip"
    saved, original = json.loads(plan.read_text()), copy.read_bytes()
    damage = [
        (plan, json.dumps(saved | {"draws": saved["draws"][1:]}).encode(), "edited"),
        (plan, json.dumps(saved | {"format": 3}).encode(), "later pbound"),
        (plan, b"{", "edited"),
        (copy, original[:-100], "damaged"),
        (copy, original.replace(b"r17\0", b"r71\0"), "damaged"),
        (copy, Path("other/records.zip").read_bytes(), "other records or candidates"),
        (SHEET, Path("other/worksheet.csv").read_bytes(), "this audit"),
    ]
    for path, spoilt, words in damage:
        whole = path.read_bytes()
        path.write_bytes(spoilt)
        refused(pbound(*REPORT), words)
        path.write_bytes(whole)


def test_settings_come_from_the_draw_and_a_change_is_flagged(pbound):
    frame = records()
    save(frame, scored_pairs(frame))
    draw(pbound, "--pairs", "pairs.csv", "--delta", 0.2, "--min-precision", 0.6)
    review(frame)
    done = pbound(*REPORT)
    assert (done.report["delta"], done.report["gate"]["min_precision"]) == (0.2, 0.6)
    assert not warnings(done)
    for change in (("--delta", 0.3), ("--min-precision", 0.5), ("--metric", "pair")):
        assert warnings(pbound(*REPORT, *change)) == {"chosen-after-draw"}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ((), "nothing to audit"),
        (("--predicted", "new", "--thresholds", 0.5), "whole clusters"),
        (("--predicted", "name"), "what the matcher chose"),
        (("--predicted", "new", "--id", "pattern"), "is repeated"),
        (("--predicted", "new,old", "--min-recall", 0.5), "one candidate"),
        (("--predicted", "new", "--min-recall", 0.5, "--metric", "pair"), "--max-size"),
        (("--predicted", "new", "--size", 10_001), "10000"),
        (("--pairs", "p.csv", "--thresholds", ",".join(map(str, range(201)))), "at most 200"),
        (("--predicted", "new,old", "--against", "pattern"), "past the limit"),
    ],
)
def test_a_bad_draw_is_refused(pbound, monkeypatch, options, words):
    monkeypatch.setattr(candidates, "MAX_MEMBERSHIPS", 200)
    save(records())
    refused(pbound(*DRAW, *options), words)
    assert not FOLDER.exists()


@pytest.mark.parametrize("version", sorted(SAVED.iterdir()), ids=lambda path: path.name)
def test_a_saved_audit_gives_its_saved_report(pbound, version):
    shutil.copytree(version / "review", FOLDER)
    saved = json.loads((version / "report.json").read_text())
    assert AuditReport.from_dict(saved).to_dict() == saved
    drawn = json.loads((version / "draw.json").read_text())
    assert AuditDraw.from_dict(drawn).to_dict() == drawn
    if version.name == "1-pairs":
        # Its last line rejects a confirmed match, in an unfinished draw that the release ignored.
        assert pbound(*REPORT).report["reviews"]["disputed"] == [1, 11]
        answers = FOLDER / "answers.jsonl"
        answers.write_bytes(b"".join(answers.read_bytes().splitlines(keepends=True)[:-1]))
    report = pbound(*REPORT).report
    assert all(report.get(field) == saved.get(field) for field in ("draws", "errors", "chosen"))
    for path in version.glob("labels.json"):
        exact = json.loads(path.read_text())
        assert AuditReport.from_dict(exact).to_dict() == exact
    for now, then in zip(report["candidates"], saved["candidates"], strict=True):
        for metric, values in then["metrics"].items():
            assert now["metrics"][metric] == pytest.approx(values, abs=1e-6)
    assert pbound(*MORE, 2).status == (0 if saved["draws"]["open_ended"] else 2)
    # --more continues the sample only if the stream still begins as it did.
    folder = Folder.open(FOLDER)
    chance, config = chances(*folder.store.clusterings), folder.plan.config
    key = sample_key(folder.plan.fingerprint, config)
    assert draw_records(chance, len(drawn_rows()), config.seed, key).tolist() == drawn_rows()
