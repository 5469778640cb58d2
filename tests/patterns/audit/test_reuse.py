"""One audit's reviews used again, and the files that `discover` writes."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from pattern_bounds.patterns.audit import draw as drawing
from pattern_bounds.patterns.audit.judged import is_audit_folder, judged_pairs
from tests.patterns.audit.cases import (
    FOLDER,
    REPORT,
    SHEET,
    answered,
    draw,
    numbers,
    read_sheet,
    records,
    refused,
    review,
    save,
    warnings,
)

LATER = (*REPORT, "--later", "records.csv", "--predicted")


def test_later_tries_are_counted_and_their_assumption_is_printed(pbound):
    frame = save(records())
    draw(pbound, "--predicted", "old", "--reserve", 2, size=10)
    review(frame)
    tries = [pbound(*LATER, column) for column in ("new", "new", "pattern", "town", "new")]
    assert [one.report["later_tries"] for one in tries] == [1, 1, 2, 3, 3]
    again = {"repeated-tries"}
    assert [warnings(one) for one in tries] == [
        set(),
        again,
        again,
        again | {"further-delta"},
        again,
    ]
    assert all("without this audit's worksheet" in one.out for one in tries)


def test_reviews_that_taught_a_matcher_certify_no_later_one(pbound):
    frame = save(records())
    draw(pbound, "--predicted", "new", size=10)
    sheet = answered(frame, range(1, 6))
    sheet.to_csv(SHEET, index=False)
    before = numbers(pbound(*REPORT))
    assert is_audit_folder(FOLDER) and not is_audit_folder("records.csv")
    pairs, label = judged_pairs(FOLDER), frame.set_index("id")["pattern"]
    same = label[pairs["id_l"]].to_numpy() == label[pairs["id_r"]].to_numpy()
    assert pairs["same"].tolist() == np.where(same, "y", "n").tolist()
    assert (
        same.any()
        and len(pairs) == ((sheet["draw"].astype(int) < 6) & (sheet["role"] != "drawn")).sum()
    )
    refused(pbound(*LATER, "old"), "has learned from", "new folder")
    assert numbers(pbound(*REPORT)) == before


def stacked():
    frame = records(count=40).assign(source_dataset=["a", "b"] * 20)
    return frame.assign(id=[f"@user{row // 2}" for row in range(40)]).drop(columns="old")


@pytest.mark.parametrize("name", ["found.csv", "found.parquet"])
def test_stacked_tables_are_read_with_either_spelling_of_their_ids(pbound, name):
    raw = stacked()
    guarded = raw.assign(id="'" + raw["id"])
    guarded.to_csv("found.csv", index=False)
    raw.to_parquet("found.parquet")
    options = ("--predicted", "new", "--features", "name", "--look-alikes", 0, "--size", 1)
    assert pbound("audit", "draw", name, "--into", FOLDER, *options).status == 0
    sheet = read_sheet().assign(same="y")
    absent = sorted(set(guarded["id"]) - set(sheet["id"]))[:2]
    added = pd.DataFrame({"draw": 1, "same": "y", "source": "b", "id": [absent[0], absent[1][1:]]})
    pd.concat([sheet, added]).to_csv(SHEET, index=False)
    for later in ("found.csv", "found.parquet"):
        report = pbound(*REPORT, "--later", later, "--predicted", "new").report
        assert [set(one["missed"]) for one in report["errors"]] == [
            {f"b:{one[1:]}" for one in absent}
        ] * 2
    ends = {f"{name}_{side}" for name in ("source_dataset", "id", "name") for side in "lr"}
    assert set(judged_pairs(FOLDER).columns) == {"same", *ends}


def test_the_old_clustering_may_be_in_an_earlier_file(pbound):
    frame = records()
    frame[:3:-1].drop(columns="new").rename(columns={"old": "new"}).to_csv("then.csv", index=False)
    save(frame)
    labels = ("audit", "labels", "records.csv", "--predicted", "new", "--json", "--against")
    earlier = ("new", "--against-file", "then.csv")
    assert pbound(*labels, *earlier).report["gains"] == pbound(*labels, "old").report["gains"]
    gains = []
    for against in (earlier, ("old",)):
        draw(pbound, "--predicted", "new", "--against", *against, size=10)
        review(frame)
        gains.append(pbound(*REPORT).report["gains"])
        FOLDER.rename(against[0])
    assert gains[0] == gains[1]
    frame.assign(id=frame.index).to_csv("then.csv", index=False)
    refused(pbound(*labels, *earlier), "none of these ids")


@pytest.mark.parametrize("scale", [30, 0.4])
def test_default_thresholds_reach_the_scores_at_which_clusters_merge(pbound, scale):
    """Thirty true pairs, above thousands that are no match."""
    rng = np.random.default_rng(0)
    save(records(count=100).assign(pattern=np.r_[np.arange(60) // 2, 60:100]))
    left, right = np.triu_indices(100, 1)
    scores = rng.uniform(0, 0.5, len(left)) + 0.5 * ((left // 2 == right // 2) & (right < 60))
    pairs = {
        "left": [f"r{r}" for r in left],
        "right": [f"r{r}" for r in right],
        "score": scale * scores,
    }
    pd.DataFrame(pairs).to_csv("pairs.csv", index=False)
    report = pbound("audit", "labels", "records.csv", "--pairs", "pairs.csv", "--json").report
    assert max(one["metrics"]["pair_f1"]["estimate"] for one in report["candidates"]) > 0.7
    pd.DataFrame(pairs).rename(columns={"score": "match_weight"}).to_csv("pairs.csv", index=False)
    report = pbound("audit", "labels", "records.csv", "--pairs", "pairs.csv", "--json").report
    assert report["config"]["thresholds"] == [0, 1.22, 2, 3.17, 4.25, 6.63]


def test_a_draw_keeps_blas_to_one_thread_and_saves_each_chance(pbound, monkeypatch):
    threads, chances = set(), drawing.chances

    def watched(*clusterings):
        threads.update(one["num_threads"] for one in threadpool_info() if one["user_api"] == "blas")
        return chances(*clusterings)

    monkeypatch.setattr(drawing, "chances", watched)
    save(records(count=4).assign(new=""))
    with threadpool_limits(2):
        draw(pbound, "--predicted", "new", size=3)
    assert threads <= {1}
    assert Path("review/plan.json").read_text(encoding="utf-8").count('"chance": 0.25') == 3
