"""The worksheet: what it shows, and how it is read back."""

import codecs

import numpy as np
import pandas as pd
import pytest

from pattern_bounds.patterns.audit.folder.directory import Folder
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
    refused,
    review,
    save,
    scored_pairs,
    warnings,
)

# What Excel writes back for each.
SPOILT = {
    "007": "7",
    "7": "7",
    "1E5": "1.00E+05",
    "123456789012345678": "1.23457E+17",
    "123456789012345679": "1.23457E+17",
    "1-2": "02-Jan",
    "SEPT2": "Sep-02",
    "true": "TRUE",
    "1.10": "1.1",
    "Łódź 1": "?ód? 1",
    "=1+1": "'=1+1",
    "-5": "-5",
    "NA": "NA",
}


def write(sheet, path=SHEET, **options):
    sheet.to_csv(path, index=False, **options)


def as_workbook(sheet):
    sheet.astype({"draw": int}).to_excel(FOLDER / "worksheet.xlsx", index=False)


def by_two_reviewers(sheet):
    odd = sheet["draw"].astype(int) % 2 == 1
    write(sheet[odd], FOLDER / "worksheet-odd.csv")
    write(sheet[~odd], FOLDER / "Worksheet (2).csv")


SAVED = {
    "semicolons in cp1252": lambda sheet: write(sheet, sep=";", encoding="cp1252"),
    "tabs in UTF-16": lambda sheet: write(sheet, sep="\t", encoding="utf-16"),
    "shuffled": lambda sheet: write(sheet.sample(frac=1, random_state=0), encoding="utf-8-sig"),
    "other marks": lambda sheet: write(
        sheet.assign(
            same=[("Y", "yes ", "x")[n % 3] if y else "No" for n, y in enumerate(sheet.same)]
        )
    ),
    "truth values": lambda sheet: write(sheet.assign(same=sheet["same"] == "y")),
    "three columns": lambda sheet: write(sheet[["id", "same", "draw"]].rename(columns=str.title)),
    "floats": lambda sheet: write(sheet.astype({"draw": float})),
    "exponents": lambda sheet: write(sheet.astype({"draw": float}), float_format="%.2E"),
    "decimal commas": lambda sheet: write(sheet.astype({"draw": float}), sep=";", decimal=","),
    "a workbook": as_workbook,
    "two reviewers": by_two_reviewers,
}


def test_it_is_read_back_however_it_was_saved(pbound):
    frame = save(records())
    draw(pbound, "--predicted", "new", "--look-alikes", 0)
    blank, sheet = SHEET.read_bytes(), answered(frame)
    assert blank.startswith(codecs.BOM_UTF8)
    assert (sheet["role"] == "").any(), "some rows should have been added"
    write(sheet)
    expected = numbers(pbound(*REPORT))
    for way, saving in SAVED.items():
        for path in FOLDER.glob("?orksheet*"):
            path.unlink()
        SHEET.write_bytes(blank)
        saving(sheet)
        assert numbers(pbound(*REPORT)) == expected, way


def test_a_row_may_be_added_in_a_text_editor(pbound):
    frame = save(records())
    draw(pbound, "--predicted", "new", "--look-alikes", 0, "--semicolons")
    sheet = answered(frame, sheet=read_sheet(sep=";"))
    write(sheet)
    expected, added = numbers(pbound(*REPORT)), sheet["role"] == ""
    lines = "".join(f"{row.draw},,y,{row.id}\n" for row in sheet[added].itertuples())
    SHEET.write_text(sheet[~added].to_csv(index=False) + lines, encoding="utf-8")
    assert numbers(pbound(*REPORT)) == expected


@pytest.fixture
def odd_ids(pbound):
    frame = records(count=len(SPOILT)).assign(id=list(SPOILT), new="all")
    save(frame)
    draw(pbound, "--predicted", "new", "--open-ended", size=20)
    return frame


def test_ids_survive_a_spreadsheet(pbound, odd_ids):
    sheet = answered(odd_ids)
    write(sheet)
    expected = numbers(pbound(*REPORT))
    assert expected["draws"]["reviewed"] == 20
    write(sheet.assign(id=sheet["id"].str.removeprefix("'").map(SPOILT)), encoding="cp1252")
    assert numbers(pbound(*REPORT)) == expected
    assert pbound("audit", "draw", "--more", 1, "--into", FOLDER).status == 0
    assert read_sheet()["id"][: len(sheet)].tolist() == sheet["id"].tolist()


@pytest.mark.parametrize(
    ("typed", "meant"), [("7", None), ("id:7", "7"), ("id:007", "007"), ("007", "007")]
)
def test_an_added_id_that_may_have_lost_zeros(pbound, odd_ids, typed, meant):
    sheet = read_sheet()
    first = sheet[(sheet["role"] == "drawn") & ~sheet["id"].isin(["7", "007"])].index[0]
    sheet.loc[first, "same"] = "y"
    sheet["id"] = sheet["id"].replace("007", "7")
    sheet.loc[len(sheet), ["draw", "same", "id"]] = [sheet["draw"][first], "y", typed]
    write(sheet)
    done = pbound(*REPORT)
    if meant is None:
        refused(done, "007, 7", "id:")
    else:
        assert {"7", "007"} - set(done.report["errors"][0]["wrongly_merged"]) == {meant}


def test_an_id_that_was_typed_over_is_not_taken_for_a_spoilt_one(pbound, odd_ids):
    sheet = read_sheet()
    write(sheet.assign(id=sheet["id"].replace("SEPT2", "7")))
    refused(pbound(*REPORT), "'SEPT2', not '7'")


def test_no_cell_is_a_formula_and_none_is_endless(pbound):
    names = ["=cmd|' /C calc'!A0", "+1+1", "-2+3", "@SUM(A1)", "-87.5", "x" * 50_000]
    frame = records(count=6).assign(name=names, new="all", same="kept", **{"=A1": "b"})
    save(frame)
    pbound("audit", "draw", "records.csv", "--predicted", "new", "--into", FOLDER, "--size", 1)
    sheet = read_sheet()
    assert set(sheet["name"]) == {*(f"'{name}" for name in names[:4]), "-87.5", "x" * 999 + "…"}
    assert {"'=A1", "same (record)"} < set(sheet.columns)
    assert list(sheet.columns[:4]) == ["draw", "role", "same", "id"]
    assert "new" not in sheet.columns


def test_it_lists_clusters_scored_neighbours_and_look_alikes(pbound):
    frame = records()
    pairs = scored_pairs(frame)
    save(frame, pairs)
    draw(pbound, "--pairs", "pairs.csv", "--thresholds", 0.999, "--against", "old")
    listed = ([f"r{row}" for row in one.shown] for one in Folder.open(FOLDER).plan.draws)
    for ids, row in zip(listed, drawn_rows(), strict=True):
        scored = sorted(((s, a + b - row) for a, b, s in pairs if row in (a, b)), reverse=True)
        wanted = frame["pattern"] == frame["pattern"][row]
        wanted |= (frame["old"] == frame["old"][row]) & (frame["old"] != "")
        wanted |= frame.index.isin([other for _, other in scored[:5]])
        assert ids[0] == f"r{row}"
        assert set(frame["id"][wanted]) <= set(ids)


def test_the_order_does_not_show_the_matchers_choice(pbound):
    """The file is sorted by cluster, and the records all look alike."""
    frame = records(count=60).assign(name="a", town="b", old="all", confidence="0.9")
    save(frame.assign(new=frame.index // 30))
    options = ("--predicted", "new", "--against", "old", "--into", FOLDER, "--size", 30)
    pbound("audit", "draw", "records.csv", *options)
    assert not {"new", "old", "confidence"} & set(read_sheet().columns)
    FOLDER.rename("first")
    draw(pbound, *options[:4], size=30)
    rows = np.array([one.shown for one in Folder.open(FOLDER).plan.draws]) // 30
    chosen = rows[:, 1:] == rows[:, :1]
    assert abs(chosen[:, :29].mean() - chosen[:, 30:].mean()) < 0.1
    assert 0.4 < (rows[:, 1:30] == 0).mean() < 0.6


def test_a_huge_wrong_cluster_leaves_a_short_worksheet(pbound):
    frame = records(count=1200)
    frame.loc[:799, "new"] = "huge"
    save(frame)
    assert "large-cluster" in draw(pbound, "--predicted", "new").err
    assert read_sheet().query("role == 'suggested'").groupby("draw").size().max() <= 100
    assert (answered(frame)["role"] != "").all(), "the search should find the true matches"
    review(frame)
    done = pbound(*REPORT)
    exact = pbound("audit", "labels", "records.csv", "--predicted", "new", "--json").report
    for metric, value in exact["candidates"][0]["metrics"].items():
        found = done.report["candidates"][0]["metrics"][metric]
        assert (found["lower"] or 0) <= value["estimate"] <= (found["upper"] or 1)
    worst = max(done.report["errors"], key=lambda error: error["wrongly_merged_count"])
    assert (len(worst["wrongly_merged"]), worst["wrongly_merged_count"] > 790) == (100, True)
    assert not warnings(done)


@pytest.mark.parametrize("cells", [{"new": "huge"}, {"new": "", "name": "alike", "town": "one"}])
def test_a_true_cluster_that_goes_on_past_the_list_is_flagged(pbound, cells):
    save(records(count=300).assign(**cells))
    draw(pbound, "--predicted", "new", size=1)
    sheet = read_sheet().assign(same="y")
    sheet.loc[sheet.index[-1], "same"] = ""
    write(sheet)
    assert "cut-short" in warnings(pbound(*REPORT))


def test_records_of_two_tables_share_ids(pbound):
    frame = records(count=40).assign(source_dataset=["a", "b"] * 20)
    save(frame.assign(id=frame.index // 2, new=frame.index // 2))
    draw(pbound, "--predicted", "new", "--look-alikes", 0, size=1)
    sheet, other = read_sheet(), (drawn_rows()[0] // 2 + 1) % 20
    sheet.loc[0, "same"] = "y"
    sheet.loc[2, ["draw", "same", "id"]] = ["1", "y", str(other)]
    write(sheet)
    refused(pbound(*REPORT), "a, b", "source")
    sheet.loc[2, "source"] = "b"
    write(sheet)
    assert pbound(*REPORT).report["errors"][0]["missed"] == [f"b:{other}"]


def edited(sheet, row, **cells):
    sheet.loc[row, list(cells)] = list(cells.values())
    return sheet


def with_row(sheet, **cells):
    return pd.concat([sheet, pd.DataFrame([cells])])


BAD = {
    "'nobody'": lambda sheet: with_row(sheet, draw="1", same="y", id="nobody"),
    "from 1 to 40": lambda sheet: with_row(sheet, draw="41", same="y", id="r1"),
    "no draw of this": lambda sheet: with_row(sheet, same="y", id="r1"),
    "twice": lambda sheet: with_row(sheet, draw="1", same="n", id=sheet["id"][0]),
    "'maybe' is no answer": lambda sheet: edited(sheet, 1, same="maybe"),
    "clear its key": lambda sheet: edited(sheet, 1, id=sheet["id"][0]),
    "no key of this": lambda sheet: edited(sheet, 1, key="d1r999"),
    "drawn row of draw 7": lambda sheet: sheet[sheet["draw"] != "7"],
    "no column 'same'": lambda sheet: sheet.drop(columns="same"),
}


def test_a_bad_worksheet_is_refused(pbound):
    frame = save(records())
    draw(pbound, "--predicted", "new")
    sheet = answered(frame)
    for words, spoil in BAD.items():
        write(spoil(sheet.copy()))
        refused(pbound(*REPORT), words)


def test_an_added_row_with_no_mark_is_flagged_in_any_copy_of_the_worksheet(pbound):
    frame = draw_strangers_first(pbound)
    sheet = answered(frame)
    absent = min(set(frame["id"]) - set(sheet.query("draw == '1'")["id"]))
    with_row(sheet, draw="1", id=absent).to_csv(FOLDER / "Copy of worksheet.csv", index=False)
    done = pbound(*REPORT)
    assert 1 in done.report["reviews"]["unresolved"] and "unmarked-rows" in warnings(done)


def test_a_draw_counts_only_once_it_is_marked_done(pbound):
    save(records())
    draw(pbound, "--predicted", "new")
    sheet = read_sheet()
    second = sheet.index[sheet["draw"] == "2"]
    write(edited(edited(edited(sheet, 1, same="y"), second[0], same="y"), second[1], same="?"))
    done = pbound(*REPORT)
    assert done.report["draws"]["reviewed"] == 0
    assert warnings(done) == {"unfinished-draws", "skipped-draws"}
