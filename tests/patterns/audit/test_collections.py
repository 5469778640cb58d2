"""Labels that are local to a collection, and records that have no id."""

import shlex
from pathlib import Path

import pandas as pd
import pytest

from tests.patterns.audit.cases import (
    REPORT,
    draw,
    numbers,
    read_sheet,
    records,
    refused,
    review,
    save,
)

LABELS = ("audit", "labels", "records.csv", "--predicted", "new", "--json")


def two_collections():
    """The same ids, labels and clusters in both; and the same data with all of them distinct."""
    local = pd.concat([records(seed).assign(collection=f"c{seed}") for seed in (0, 1)])
    distinct = {name: local["collection"] + ":" + local[name] for name in ("id", "pattern", "new")}
    return local, local.assign(**distinct).drop(columns="collection")


@pytest.mark.parametrize(
    ("name", "options"), [("collection", ()), ("book", ("--collection", "book"))]
)
def test_labels_and_clusters_count_within_their_collection(pbound, name, options):
    local, distinct = two_collections()
    save(distinct)
    expected = numbers(pbound(*LABELS))
    save(local.rename(columns={"collection": name}))
    assert numbers(pbound(*LABELS, *options)) == expected


def test_a_draw_keeps_collections_apart_in_a_changed_or_later_file(pbound):
    local, _ = two_collections()
    save(local)
    draw(pbound, "--predicted", "new", size=5)
    sheet = read_sheet()
    sheet.assign(same=(sheet["role"] == "drawn").map({True: "y", False: ""})).to_csv(
        "review/worksheet.csv", index=False
    )
    save(local[::-1])
    report = pbound(*REPORT, "--later", "records.csv", "--predicted", "new").report
    now, later = report["candidates"]
    assert now["metrics"] == later["metrics"]
    merged = [(e["id"], other) for e in report["errors"] for other in e["wrongly_merged"]]
    assert merged and all(one[:2] == other[:2] for one, other in merged)


def test_records_with_no_id_are_numbered(pbound):
    frame = records().assign(id=lambda frame: (frame.index + 1).astype(str))
    save(frame.drop(columns="id"))
    assert "numbered from 1" in draw(pbound, "--predicted", "new").err
    review(frame)
    expected = numbers(pbound(*REPORT))
    assert expected["draws"]["reviewed"] == 40
    frame.drop(columns="id").to_csv("records.csv", sep=";", index=False)
    assert numbers(pbound(*REPORT)) == expected
    refused(pbound(*REPORT, "--later", "records.csv", "--predicted", "old"), "with ids")
    save(frame.drop(columns="id")[::-1])
    refused(pbound(*REPORT), "changed since the draw")


def test_the_command_that_discover_prints_runs_on_collections_with_no_ids(pbound):
    Path("shapes.jsonl").write_text(pbound("simulate", "shapes", "--images", 30).out)
    found = pbound(
        "discover", "shapes.jsonl", "--train", "shapes.jsonl", "--into", "f.csv", "--json"
    )
    assert pbound(*shlex.split(found.report["audit_command"])[1:], "--size", 5).status == 0
    exact = pbound("audit", "labels", "f.csv", "--predicted", "discovered", "--json").report
    assert exact["candidates"][0]["metrics"]["bcubed_recall"]["estimate"] > 0.9
