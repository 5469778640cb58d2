"""What the commands print and draw."""

from pathlib import Path

import pytest

from pattern_bounds.patterns.audit.result import AuditReport
from tests.patterns.audit.cases import FOLDER, draw, records, refused, review, save, scored_pairs


def height(outcome):
    return sum(-(-len(line) // 100) or 1 for line in (outcome.out + outcome.err).splitlines())


@pytest.mark.parametrize("candidates", [("--predicted", "new"), ("--pairs", "pairs.csv")])
def test_the_answer_fits_a_screen_and_is_drawn(pbound, candidates):
    frame = records()
    save(frame, scored_pairs(frame))
    settings = (*candidates, "--against", "old", "--max-size", 8, "--min-precision", 0.5)
    drawn = draw(pbound, *settings, *(("--plot", "draw.svg") if "--pairs" in settings else ()))
    assert "Nothing is certified yet" in pbound("audit", "report", FOLDER).out
    review(frame)
    done = pbound("audit", "report", FOLDER, "--plot", "report.svg")
    assert (done.status, max(height(drawn), height(done)) <= 25) == (0, True)
    assert all(words in done.out for words in ("at least", "Gain over", "Wrong merges in"))
    assert all(words in " ".join(done.out.split()) for words in ("one-sided", "weighted down"))
    if "--pairs" in settings:
        assert "draws reviewed" in Path("draw.svg").read_text(encoding="utf-8")
    assert "--min-precision" in Path("report.svg").read_text(encoding="utf-8")
    assert "Errors found in" in pbound("audit", "report", FOLDER, "--details").out


def test_printed_bounds_are_rounded_outward(pbound):
    frame = save(records())
    draw(pbound, "--predicted", "new")
    review(frame)
    report = AuditReport.from_dict(pbound("audit", "report", FOLDER, "--json").report)
    rows = repr(report).splitlines()[2:]
    for (_, value), row in zip(report.candidates[0].metrics, rows, strict=True):
        lower, upper = row.split()[-2:]
        if value.lower is not None:
            assert value.lower - 0.001 < float(lower) <= value.lower
            assert value.upper <= float(upper) < value.upper + 0.001


def test_exact_values_choose_the_lowest_threshold_that_reaches(pbound):
    # Pair precision is 0 at 0.9, and 6/7 at 0.5.
    frame = records(count=6).assign(pattern=[*"abcccc"]).drop(columns=["new", "old"])
    save(frame, [(0, 1, 0.9), (2, 3, 0.5), (3, 4, 0.5), (4, 5, 0.5)])
    options = ("--pairs", "pairs.csv", "--thresholds", "0.5,0.9", "--metric", "pair", "--json")
    done = pbound("audit", "labels", "records.csv", *options, "--min-precision", 0.8)
    assert (done.status, done.report["chosen"]["threshold"]) == (0, 0.5)


def test_bad_labels_are_refused(pbound):
    save(records().assign(times="0.5", partly=["a", *[""] * 89]))
    labels = ("audit", "labels", "records.csv", "--predicted", "new")
    refused(pbound(*labels, "--max-size", 2), "--max-size is 2")
    refused(pbound(*labels, "--pattern", "new"), "the truth")
    refused(pbound(*labels, "--pattern", "partly", "--drawn", "times"), "0.5 is no count")


def test_a_stand_in_for_no_cluster_is_flagged(pbound):
    save(records().assign(new=[-1] * 45 + list(range(45))))
    assert "stand-in-cluster" in draw(pbound, "--predicted", "new").err


def test_an_empty_candidate_is_flagged(pbound):
    save(records().assign(new=""))
    assert "empty-candidate" in draw(pbound, "--predicted", "new").err
