"""What Excel and macOS do to a folder."""

import errno
from pathlib import Path

import pandas as pd
import pytest
import xlsxwriter

from tests.patterns.audit.cases import (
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
)

MORE = ("audit", "draw", "--into", FOLDER, "--more", 3)


def workbook(sheet, merges=(), notes=False):
    """`merges` are a column with its first and last rows."""
    with xlsxwriter.Workbook(FOLDER / "worksheet.xlsx") as book:
        if notes:
            book.add_worksheet("Notes").write_column(0, 0, ["to ask", "Bob"])
            book.worksheets()[0].write_column(0, 1, ["when", "Monday"])
        page = book.add_worksheet("Review")
        for row, cells in enumerate([sheet.columns, *sheet.to_numpy()]):
            page.write_row(row, 0, cells)
        for name, first, last in merges:
            column = sheet.columns.get_loc(name)
            page.merge_range(first + 1, column, last + 1, column, sheet[name][first])


def test_lock_files_and_a_sheet_of_notes_stop_nothing(pbound):
    frame = save(records())
    draw(pbound, "--predicted", "new", "--open-ended", size=5)
    blank = SHEET.read_bytes()
    review(frame)
    expected = numbers(pbound(*REPORT))
    workbook(read_sheet(), notes=True)
    SHEET.write_bytes(blank)
    for name in ("~$worksheet.xlsx", "._worksheet.csv", "._worksheet.xlsx"):
        (FOLDER / name).write_bytes(b"\0\5\26\7")
    assert numbers(pbound(*REPORT)) == expected
    assert numbers(pbound(*REPORT, "--sheet", "Review")) == expected
    assert pbound(*MORE).status == 0


def test_a_merged_cell_marks_all_its_rows(pbound):
    save(records(count=8).assign(new="all"))
    draw(pbound, "--predicted", "new", size=1)
    sheet = read_sheet().assign(same=[*"yyyy", *[""] * 4])
    workbook(sheet, [("same", 1, 3), ("draw", 0, 7)])
    assert pbound(*REPORT).report["errors"][0]["wrongly_merged_count"] == 4
    workbook(sheet, [("same", 0, 7)])
    assert pbound(*REPORT).report["draws"]["reviewed"] == 0


def test_more_changes_nothing_while_the_worksheet_is_locked(pbound, monkeypatch):
    save(records())
    draw(pbound, "--predicted", "new", "--open-ended", size=5)
    before, replace = {path: path.read_bytes() for path in FOLDER.iterdir()}, Path.replace

    def held_open(draft, target):
        if target.name == SHEET.name:
            raise PermissionError(errno.EACCES, "Permission denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", held_open)
    refused(pbound(*MORE), "worksheet.csv", "Nothing was changed", "close it")
    assert {path: path.read_bytes() for path in FOLDER.iterdir()} == before


def test_more_keeps_the_reviewers_own_columns(pbound):
    frame = save(records())
    draw(pbound, "--predicted", "new", "--open-ended", size=5)
    sheet = answered(frame).assign(check="=LEN(D2)", remark=" ask  Bob ", unused="")
    sheet.insert(0, "", "seen")
    sheet.to_csv(SHEET, index=False)
    assert pbound(*MORE).status == 0
    kept = read_sheet()[: len(sheet)]
    assert kept.to_numpy().tolist() == sheet.to_numpy().tolist()
    assert list(kept.columns[1:]) == list(sheet.columns[1:])


@pytest.mark.parametrize(("typed", "status"), [("{}0", 2), ("id:{}0", 0), ("id:{}7", 0)])
def test_a_rounded_id_names_no_other_record(pbound, typed, status):
    ids = [f"4000123412341{row // 2:02d}{row % 2 * 7}" for row in range(20)]
    save(records(count=20).assign(id=ids, new=[row // 2 for row in range(20)]))
    draw(pbound, "--predicted", "new", "--look-alikes", 0, size=1)
    sheet, stem = read_sheet().assign(same="y"), ids[drawn_rows()[0] - 2][:-1]
    sheet["id"] = sheet["id"].str[:-1] + "0"
    added = pd.DataFrame([{"draw": 1, "same": "y", "id": typed.format(stem)}])
    pd.concat([sheet, added]).to_csv(SHEET, index=False)
    done = pbound(*REPORT)
    if status:
        refused(done, f"{stem}0, {stem}7", "id:")
    else:
        assert done.report["errors"][0]["missed"] == [typed.format(stem)[3:]]
