import csv
import io
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.discover.output.canonical import canonical_sheet
from pattern_bounds.patterns.discover.output.formats import Sheet, check_writable, encoded
from pattern_bounds.patterns.discover.output.rows import Rows
from tests.patterns.discover.cases import keyed, read

ODD = ["=1+1", "@a", "007", "1e5", "2024-01-02", " a ", 'a "b",\nc', "<r><t>x</t></r>", "Zoë", ""]


def written(sheet, name, **options):
    return io.BytesIO(b"".join(encoded(sheet, Path(name), **options)))


def odd_sheet(cells=ODD):
    numbers = np.ma.masked_less(np.arange(len(cells)) - 1, 0)
    return Sheet(["=text", "number"], [[np.array(cells, dtype=object), numbers]])


@given(st.lists(st.text(' ,"\r\n=a1é'), max_size=4))
def test_raw_csv_gives_back_every_cell(cells):
    text = written(odd_sheet(cells), "a.csv", raw=True).read().decode()
    assert [row[0] for row in csv.reader(io.StringIO(text, newline=""))] == ["=text", *cells]


def test_csv_guards_formulas_and_counts_them():
    frame = read(written(sheet := odd_sheet(), "a.csv"))
    assert frame["'=text"].tolist() == ["'=1+1", "'@a", *ODD[2:]]
    assert frame["number"].tolist()[:2] == ["", "0"]
    assert sheet.guarded == 3


def test_a_workbook_holds_text_as_text():
    page = openpyxl.load_workbook(written(odd_sheet(), "a.XLSX")).active
    assert [cell.value or "" for cell in page["A"]] == ["=text", *ODD]
    assert {cell.data_type for cell in page["A"] if cell.value} == {"s"}
    assert [cell.value for cell in page["B"]][1:3] == [None, 0]


def test_what_excel_would_cut_is_refused():
    with pytest.raises(InputError, match="would not fit"):
        written(odd_sheet(["a" * 40_000]), "a.xlsx")
    with pytest.raises(InputError, match="would not fit"):
        check_writable("--into", Path("a.xlsx"), 2**20)


def test_parquet_holds_exact_cells_and_the_types_of_the_input():
    assert pd.read_parquet(written(odd_sheet(), "a.parquet"))["=text"].tolist() == ODD
    a = pd.DataFrame({"id": [2**60 + 1], "x": ["=a"], "code": [7], "mixed": [7]})
    b = pd.DataFrame({"id": [5], "x": ["=a"], "mixed": ["seven"]})
    rows = Rows(keyed([a, b]).tables, np.array([1, 1]), np.ones(2))
    for frame in (pd.read_parquet(written(rows.sheet(), "a.parquet")), rows.frame()):
        assert frame["id"].tolist() == [2**60 + 1, 5]
        assert (frame["code"][0], frame["code"].isna()[1]) == (7, True)
        assert frame["mixed"].tolist() == ["7", "seven"]


def test_a_canonical_row_takes_the_commonest_value_and_then_the_fullest():
    rows = read(
        "source_dataset,id,name,town,rows\n"
        "a,1,Jo,,\na,2,Jo,,\nb,10,Joanna,York,\n"
        "a,3,Al,Hull,x\nb,3,Alan,Bath,\n"
        "b,4,=Bo,,\n"
    )
    patterns, sheets = np.array([9, 9, 9, 2, 2, 5]), []
    for order in (slice(None), slice(None, None, -1)):
        sheets.append(read(written(canonical_sheet(keyed(rows[order]), patterns[order]), "a.csv")))
    assert sheets[0].equals(sheets[1])
    assert sheets[0].drop(columns="town").to_numpy().tolist() == [
        ["2", "2", "a", "3", "Alan", "x"],
        ["5", "1", "b", "4", "'=Bo", ""],
        ["9", "3", "b", "10", "Jo", ""],
    ]
    assert sheets[0]["town"][2] == "York"
    assert list(sheets[0].columns[[0, 1, -1]]) == ["discovered", "rows", "rows (column)"]
