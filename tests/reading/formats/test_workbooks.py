"""A workbook gives the table that its CSV would, within limits on size and memory."""

import io
import zipfile
from datetime import date, datetime, time

import openpyxl
import pytest

from pattern_bounds.errors import InputError
from pattern_bounds.reading import limits
from pattern_bounds.reading.load import read_table
from tests.reading.files import WithSideFile, content_of, guessed_options, read, write

ROWS = [
    ["id", "day", "y", "note"],
    ["007", date(2024, 2, 1), 1.234, 'two\nlines, "quoted"'],
    [7, datetime(2024, 2, 2, 13, 45), 987, "é"],
    ["NA", date(2024, 2, 3), 0.1 + 0.125, None],
]
CSV = (
    'id,day,y,note\n007,2024-02-01,1.234,"two\nlines, ""quoted"""\n'
    "7,2024-02-02 13:45,987,é\nNA,2024-02-03,0.225,\n"
)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def test_a_clean_sheet_equals_its_csv(tmp_path):
    table = read(tmp_path, workbook(data=ROWS))
    assert content_of(table) == content_of(read(tmp_path, CSV))
    assert (table.text("id").tolist(), table.guesses) == (["007", "7", "NA"], [])


def test_titles_gaps_and_totals_on_a_sheet_among_others(tmp_path):
    rows = [[], ["Sales by day"], [], *ROWS[:2], [], *ROWS[2:], ["Summe", None, 988.459]]
    moved = [[None, *row] for row in rows]
    table = read(tmp_path, workbook(notes=[["a"], ["b"]], data=moved, hidden=ROWS, empty=[]))
    assert content_of(table) == content_of(read(tmp_path, CSV))
    assert guessed_options(table) == {"--sheet", "--header-line", "--extra-rows"}
    assert table.place(1, "y").endswith("f.csv, row 7, column 'y'")


def test_several_tables_need_a_name(tmp_path):
    content = workbook(**{"one": ROWS, "My times": [["d", "t"], [date(2024, 1, 1), time(0, 1)]]})
    with pytest.raises(InputError, match=r"several sheets.*'one', 'My times' with --sheet"):
        read(tmp_path, content)
    with pytest.raises(InputError, match="no sheet 'two'"):
        read(tmp_path, content, sheet="two")
    options = WithSideFile(side_reading="sheet='my times'")
    table = read_table(write(tmp_path, content), options, role="pairs")
    assert table.times(table.join_times(["d", "t"])).values.tolist() == [1704067260]
    with pytest.raises(InputError, match="--sheet has no effect"):
        read(tmp_path, CSV, sheet="one")


@pytest.mark.parametrize("corner", ["XFD1048576", "CA1000000"])
def test_a_stray_cell_far_away_is_refused(corner, tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[corner] = 1
    book.save(content := io.BytesIO())
    with pytest.raises(InputError, match=r"memory, the limit.*stray cell"):
        read(tmp_path, content.getvalue())


def test_a_workbook_that_unpacks_past_the_limit(tmp_path, monkeypatch):
    content = io.BytesIO(workbook(data=ROWS))
    with zipfile.ZipFile(content, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", b" " * 2**21)
    monkeypatch.setattr(limits, "MAX_BYTES", limits.MEBIBYTE)
    with pytest.raises(InputError, match="unpacked, it is larger than 1 MiB"):
        read(tmp_path, content.getvalue())


@pytest.mark.parametrize(
    "content", [workbook(a=ROWS)[:-50], b"\xd0\xcf\x11\xe0" + b"x" * 600], ids="ab"
)
def test_a_damaged_workbook(content, tmp_path):
    with pytest.raises(InputError, match="not a whole workbook"):
        read(tmp_path, content)
