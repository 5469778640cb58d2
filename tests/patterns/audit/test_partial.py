"""Reviews that are partial: joined as the oracle joins them, and followed up."""

import numpy as np
import pandas as pd
import pytest

from pattern_bounds.patterns.audit.folder.directory import Folder
from pattern_bounds.patterns.audit.inference.components import JoinedReviews, Review
from pattern_bounds.patterns.audit.review.desk import ReviewDesk
from simulations.audit_reviewer import review_the_lists
from tests.patterns.audit import oracle
from tests.patterns.audit.cases import (
    FOLDER,
    REPORT,
    SHEET,
    answered,
    draw,
    draw_strangers_first,
    drawn_rows,
    numbers,
    read_sheet,
    records,
    review,
    save,
    warnings,
)

FOLLOW_UP = ("audit", "draw", "--follow-up", "--into", FOLDER, "--json")
RESTORE = ("audit", "draw", "--restore", "--into", FOLDER)


def test_random_reviews_are_joined_as_the_oracle_joins_them():
    outcomes = set()
    for seed in range(300):
        rng, reviews = np.random.default_rng(seed), []
        drawn = rng.integers(14, size=6).tolist()
        for number, record in enumerate(drawn, 1):
            listed = tuple(set(rng.integers(14, size=3).tolist()) - {record})
            marks = rng.choice([*"yn? "], len(listed), p=[0.25, 0.6, 0.03, 0.12])
            said = (frozenset(np.array(listed, int)[marks == mark].tolist()) for mark in "yn?")
            reviews.append(Review(number, record, "", listed, *said, done=rng.random() < 0.8))
        sample = JoinedReviews(reviews).sample(drawn, open_ended=False)
        found = [
            frozenset(sample.members[sample.of_member == at].tolist()) or None
            for at in sample.of_draw
        ]
        assert found == oracle.settled(reviews, drawn), seed
        outcomes |= {len(one or ()) for one in found}
    assert outcomes >= {0, 1, 2, 3, 4}


def test_the_bounds_of_a_reviewer_who_errs_and_sees_only_the_lists(pbound):
    frame = save(records())
    draw(pbound, "--predicted", "new", "--look-alikes", 2)
    review_the_lists(FOLDER, frame["pattern"].to_numpy(), wrong=0.05)
    reviews, sheet = [], read_sheet()
    for number, one in enumerate(Folder.open(FOLDER).plan.draws, 1):
        rows = sheet[(sheet["draw"] == str(number)) & (sheet["role"] == "suggested")]
        said = (
            frozenset(rows["id"][rows["same"] == mark].str[1:].astype(int)) for mark in ("y", "")
        )
        reviews.append(Review(number, one.record, "", one.suggested, *said, done=True))
    reached, new = oracle.settled(reviews, drawn_rows()), oracle.clusters(frame["new"].tolist())
    done = pbound(*REPORT)
    assert (
        done.report["reviews"]["disputed"] == [n for n, c in enumerate(reached, 1) if not c] != []
    )
    assert "reviews-disagree" in warnings(done)
    truth = [next((c for c in reached if c and row in c), frozenset([row])) for row in range(90)]
    expected = oracle.metrics(truth, new, oracle.chances([new]), reached, 0.05)
    for metric, values in expected.items():
        assert done.report["candidates"][0]["metrics"][metric] == pytest.approx(values, abs=1e-6)


def test_a_deleted_suggestion_is_unknown_until_it_is_restored_and_confirmed(pbound):
    frame = draw_strangers_first(pbound)
    sheet = answered(frame, {1})
    sheet.to_csv(SHEET, index=False)
    expected = numbers(pbound(*REPORT))
    sheet.drop(index=sheet.index[(sheet["draw"] == "1") & (sheet["same"] == "")][-1]).to_csv(
        SHEET, index=False
    )
    done = pbound(*REPORT)
    assert (done.report["draws"]["reviewed"], done.report["reviews"]["unresolved"][0]) == (0, 1)
    assert "reviews-disagree" in warnings(done) and "--restore" in done.err
    assert pbound(*RESTORE).status == 0
    assert pbound(*REPORT).report["draws"]["reviewed"] == 0
    review(frame, {1})
    assert numbers(pbound(*REPORT)) == expected


@pytest.mark.parametrize("row", [0, 1, 6], ids=["drawn", "match", "other"])
def test_an_old_copy_does_not_beat_a_later_doubt(pbound, row):
    sheet = answered(draw_strangers_first(pbound), {1})
    sheet.to_csv(FOLDER / "worksheet (old).csv", index=False)
    sheet.loc[row, "same"] = "?"
    sheet.to_csv(SHEET, index=False)
    done = pbound(*REPORT)
    assert done.report["draws"]["reviewed"] == 0 and "reviews-disagree" in warnings(done)


def test_a_cluster_over_the_declared_size_voids_pair_recall_alone(pbound):
    frame = save(records())
    draw(pbound, "--predicted", "new", "--max-size", 2, "--metric", "pair", "--min-recall", 0.01)
    review(frame)
    done = pbound(*REPORT)
    metrics = done.report["candidates"][0]["metrics"]
    assert (done.status, warnings(done)) == (1, {"over-max-size"})
    assert metrics["pair_recall"]["lower"] is metrics["pair_f1"]["lower"] is None
    assert metrics["bcubed_recall"]["lower"] > 0.5


def test_a_cluster_over_the_declared_size_need_not_be_finished_to_refute_it(pbound):
    frame = save(records())
    draw(pbound, "--predicted", "new", "--max-size", 2, "--metric", "pair")
    sheet, sizes = answered(frame), frame.groupby("pattern")["id"].transform("size")
    is_large = sheet["id"].isin(frame["id"][sizes > 2]) & (sheet["role"] == "drawn")
    sheet.assign(same=sheet["same"].mask(is_large, "")).to_csv(SHEET, index=False)
    done = pbound(*REPORT)
    assert "over-max-size" in warnings(done)
    assert done.report["candidates"][0]["metrics"]["pair_recall"]["lower"] is None
    (live,) = ReviewDesk(Folder.open(FOLDER)).progress().bounds
    assert live.recall.lower is None and live.precision.lower > 0


def test_following_up_hides_no_cluster_that_is_larger_than_a_list(pbound):
    frame = records(count=300).assign(new="", name="alike", town="one", pattern=0)
    truth = save(frame)["pattern"].to_numpy()
    draw(pbound, "--predicted", "new", "--look-alikes", 3, size=1)
    review_the_lists(FOLDER, truth)
    while pbound(*FOLLOW_UP).report["added_rows"]:
        review_the_lists(FOLDER, truth)
    done = pbound(*REPORT)
    assert done.report["errors"][0]["missed_count"] < 299
    assert warnings(done) == {"cut-short", "short-lists"}


def test_rows_that_a_follow_up_added_count_under_a_draw_with_no_match_of_its_own():
    some, followed = frozenset({2}), frozenset({3})
    reopened = Review(1, 0, "", (2, 4), different=some, followed=followed)
    joining = Review(2, 1, "", (0, 3), same=frozenset({0, 3}), done=True)
    assert JoinedReviews([reopened, joining]).around(1).unresolved == {4}


def chains():
    """Twelve records an entity, each like the next and unlike the far ones."""
    rng = np.random.default_rng(0)
    texts = ["".join(rng.choice(list("abcdefghijklmnopqrstuvwxyz"), 40)) for _ in range(25)]
    frame = records(count=300).assign(town="", new="", pattern=np.arange(300) // 12)
    return frame.assign(name=[texts[row // 12][row % 12 * 2 :][:9] for row in range(300)])


def test_short_lists_are_flagged_and_following_up_mends_them(pbound):
    frame = save(chains())
    truth = frame["pattern"].to_numpy()
    draw(pbound, "--predicted", "new", "--look-alikes", 3, size=8)
    review_the_lists(FOLDER, truth)
    text = pbound(*REPORT[:-1])
    assert "probably missed matches" in " ".join(text.out.split()) and "--follow-up" in text.err
    assert pbound(*FOLLOW_UP).report["added_rows"] > 0
    assert pbound(*REPORT).report["draws"]["reviewed"] < 8
    assert pbound(*FOLLOW_UP).report["added_rows"] == 0
    for _ in range(12):
        review_the_lists(FOLDER, truth)
        if not pbound(*FOLLOW_UP).report["added_rows"]:
            break
    done = pbound(*REPORT)
    assert [error["missed_count"] for error in done.report["errors"]] == [11] * 8


def test_a_follow_up_carries_over_the_marks_of_another_file(pbound):
    truth, blank = save(chains())["pattern"].to_numpy(), FOLDER / "blank"
    draw(pbound, "--predicted", "new", "--look-alikes", 3, size=1)
    blank.write_bytes(SHEET.read_bytes())
    review_the_lists(FOLDER, truth)
    first = read_sheet()
    SHEET.rename(FOLDER / "worksheet-ann.csv")
    blank.rename(SHEET)
    added = pbound(*FOLLOW_UP).report["added_rows"]
    sheet = read_sheet()
    assert sheet["same"].tolist() == ["", *first["same"][1:].replace("", "n"), *[""] * added]
    sheet.loc[0, "same"] = "y"
    sheet.to_csv(SHEET, index=False)
    assert pbound(*REPORT).report["draws"]["reviewed"] == 1


@pytest.mark.parametrize("blank_is_kept", [True, False])
def test_an_extended_worksheet_may_be_saved_over_the_reviewers_copy(pbound, blank_is_kept):
    frame, copy = save(records()), FOLDER / "worksheet-ann.csv"
    draw(pbound, "--predicted", "new", "--look-alikes", 0, "--open-ended", size=20)
    sheet = answered(frame)
    assert (sheet["key"] == "").any()
    sheet.to_csv(copy, index=False)
    if not blank_is_kept:
        SHEET.unlink()
    expected = numbers(pbound(*REPORT))
    assert pbound("audit", "draw", "--more", 2, "--into", FOLDER).status == 0
    SHEET.replace(copy)
    found = numbers(pbound(*REPORT))
    assert found["draws"]["reviewed"] >= 20 and found["errors"][:5] == expected["errors"][:5]
    assert found["candidates"] == expected["candidates"]


def test_a_row_that_another_copy_lacks_is_not_carried_over_as_a_no(pbound):
    frame = save(records())
    draw(pbound, "--predicted", "new", "--open-ended", size=1)
    sheet = answered(frame)
    sheet.drop(index=sheet.index[sheet["same"] == ""][-1]).to_csv(FOLDER / "done.csv", index=False)
    assert "done.csv" in pbound(*REPORT).err
    (FOLDER / "done.csv").rename(FOLDER / "worksheet 2.csv")
    assert pbound("audit", "draw", "--more", 1, "--into", FOLDER).status == 0
    assert pbound(*REPORT).report["reviews"]["unresolved"] == [1]


def test_lists_made_with_no_search_are_flagged(pbound):
    frame = save(records())
    draw(pbound, "--predicted", "new", "--look-alikes", 0)
    review_the_lists(FOLDER, frame["pattern"].to_numpy())
    assert "short-lists" in warnings(pbound(*REPORT))


def test_a_worksheet_asks_about_no_pair_twice(pbound):
    frame = save(records())
    draw(pbound, "--predicted", "new", size=80)
    sheet = read_sheet()
    drawn = sheet.groupby("draw")["id"].transform("first")
    pairs = pd.Series(map(frozenset, zip(drawn, sheet["id"], strict=True)))
    assert pairs[sheet["role"] == "suggested"].is_unique
    review_the_lists(FOLDER, frame["pattern"].to_numpy())
    assert pbound(*REPORT).report["draws"]["reviewed"] == 80
