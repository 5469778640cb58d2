"""Each way of saving one table gives the clean file's content, and reports what was guessed."""

import csv
import gzip
import hashlib
import io
import json
import sys

import pandas as pd
import pytest

from pattern_bounds.errors import InputError
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.reading.load import read_table
from tests.reading.files import content_of, guessed_options, read, write

NAMES = ["ds", "site name", "y", "count"]
ROWS = [
    ["2024-01-12", "Café, “Noir”", "1200.5", "900"],
    ["2024-01-13", "NA", "-0.125", "12000"],
    ["2024-01-14", 'two\nlines; 5" | x', "0.30000000000000004", "7"],
    ["2024-01-15", "007", "1e-3", "0"],
]
RECORDS = [dict(zip(NAMES, [*row[:2], float(row[2]), int(row[3])], strict=True)) for row in ROWS]


def saved(rows=(NAMES, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue()


def with_numbers(spell, **dialect):
    return saved([NAMES, *([*row[:2], *map(spell, row[2:])] for row in ROWS)], **dialect)


def grouped(text):
    return text.replace("1200.", "1,200.").replace("12000", "12,000")


def european(text):
    return grouped(text).translate(str.maketrans(".,", ",."))


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


CLEAN = saved()
FORMS = {
    "semicolons": (saved(delimiter=";"), "--delimiter"),
    "tabs": (saved(delimiter="\t"), "--delimiter"),
    "pipes": (saved(delimiter="|"), "--delimiter"),
    "sep line": ("sep=~\n" + saved(delimiter="~"),),
    "all quoted": (saved(quoting=csv.QUOTE_ALL),),
    "decimal commas": (
        with_numbers(lambda text: text.replace(".", ","), delimiter=";"),
        "--delimiter",
        "--decimal",
    ),
    "quoted decimal commas": (with_numbers(lambda text: text.replace(".", ",")), "--decimal"),
    "thousands": (with_numbers(grouped), "--decimal"),
    "european thousands": (with_numbers(european, delimiter=";"), "--delimiter", "--decimal"),
    "spaced thousands": (with_numbers(lambda t: grouped(t).replace(",", "\u00a0")), "--decimal"),
    "accounting": (CLEAN.replace("-0.125", "(0.125)"),),
    "byte order mark": (CLEAN.encode("utf-8-sig"),),
    "utf-16": (CLEAN.encode("utf-16"), "--encoding"),
    "utf-16 without a mark": (CLEAN.encode("utf-16-be"), "--encoding"),
    "cp1252": (CLEAN.encode("cp1252"), "--encoding"),
    "separate accents": (CLEAN.replace("é", "e\u0301"),),
    "code fence": (f"```csv\n{CLEAN}```\n",),
    "no-break space": (CLEAN.replace("Café, ", "Café,\u00a0"), "--spaces"),
    "crlf": (CLEAN.replace("\n", "\r\n"),),
    "cr": (CLEAN.replace("\n", "\r"),),
    "cr crlf": (CLEAN.replace("\n", "\r\r\n"),),
    "no final line end": (CLEAN.rstrip(),),
    "gzip": (gzip.compress(CLEAN.encode()),),
    "titles": ("Sales, by site\nExported: today\n\n" + CLEAN, "--header-line"),
    "padded titles": ("Sales,,,\nBy,Ann,,\n,,,\n" + CLEAN, "--header-line"),
    "comments": ("# made by a, b, c, d\n# today\n" + CLEAN, "--header-line"),
    "trailing rows": ("\n" + CLEAN + "\n,,,\n  \n",),
    "empty row": (saved([NAMES, *ROWS[:2], [""] * 4, [], *ROWS[2:]]), "--extra-rows"),
    "repeated header": (saved([NAMES, *ROWS[:2], NAMES, *ROWS[2:]]), "--extra-rows"),
    "joined files": (
        saved([NAMES, *ROWS[:2]]) + "\ufeff" + saved([NAMES, *ROWS[2:]]),
        "--extra-rows",
    ),
    "units": (saved([NAMES, ["", "", "kg", "items"], *ROWS]), "--extra-rows"),
    "totals": (CLEAN + "Total,,1200.7,12907\n\nSource: the shop\n", "--extra-rows"),
    "trailing delimiters": (saved([[*row, ""] for row in (NAMES, *ROWS)]),),
    "delimiters after rows only": (saved([NAMES, *([*row, ""] for row in ROWS)]),),
    "index": (pd.DataFrame(ROWS, columns=NAMES, index=[7, 3, 5, 9]).to_csv(), "--index-column"),
    "header case and spaces": (saved([[" DS", "Site Name ", "Y", "COUNT"], *ROWS]),),
    "spaces after commas": (CLEAN.replace("-12,", "-12, ").replace(",NA,", ", NA , "), "--spaces"),
    "copied column": (saved([[*row, row[2]] for row in (NAMES, *ROWS)]), None),
    "jsonl": (lines(RECORDS),),
    "jsonl with blank lines": ("\n" + lines(RECORDS).replace("\n", "\r\n\r\n"),),
    "jsonl keys reordered": (lines([dict(reversed(RECORDS[0].items())), *RECORDS[1:]]),),
    "jsonl under a comment": ("// exported today\n" + lines(RECORDS),),
    "json array": (json.dumps(RECORDS, indent=2),),
    "json wrapper": (json.dumps({"version": 1, "rows": RECORDS}), None),
    "json rows": (json.dumps(pd.DataFrame(RECORDS).to_dict("index")), None),
    "json split": (json.dumps(pd.DataFrame(RECORDS).to_dict("split")),),
    "json columns": (json.dumps(pd.DataFrame(RECORDS).to_dict()), None),
}


@pytest.fixture
def clean(tmp_path):
    return content_of(read(tmp_path, CLEAN))


def test_the_clean_file_is_read_exactly_and_without_a_guess(tmp_path):
    table = read(tmp_path, CLEAN)
    assert table.columns == tuple(NAMES)
    assert table.times("ds").values[0] == 1705017600
    assert table.text("site name").tolist() == [row[1] for row in ROWS]
    assert table.numbers("y").tolist() == [float(row[2]) for row in ROWS]
    assert table.text("y").tolist() == [row[2] for row in ROWS]
    assert table.guesses == []


@pytest.mark.parametrize("form", FORMS)
def test_a_form_gives_the_clean_table(form, clean, tmp_path):
    content, *options = FORMS[form]
    table = read(tmp_path, content)
    assert content_of(table) == clean
    assert guessed_options(table) == set(options)


@pytest.mark.parametrize("form", ["gzip", "utf-16", "jsonl", "titles"])
def test_a_pipe_equals_a_file(form, clean, tmp_path, monkeypatch):
    path = write(tmp_path, FORMS[form][0])
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
    piped, file = (read_table(source, ReadingOptions()) for source in ("-", path))
    assert content_of(piped) == content_of(file) == clean
    assert piped.sha256 == file.sha256 == hashlib.sha256(path.read_bytes()).hexdigest()
    assert piped.guesses == file.guesses


def test_a_dataframe_gives_the_clean_table(clean):
    assert content_of(read_table(pd.DataFrame(RECORDS), ReadingOptions())) == clean


def test_parquet_gives_the_clean_table(clean, tmp_path):
    pytest.importorskip("pyarrow")
    content = pd.DataFrame(RECORDS).to_parquet()
    assert content_of(read(tmp_path, content)) == clean
    with pytest.raises(InputError, match="not a whole Parquet"):
        read(tmp_path, content[:-20])


def test_parquet_without_its_extra_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(InputError, match=r"\.\[parquet\]"):
        read(tmp_path, b"PAR1\x15\x04")


@pytest.mark.parametrize("name", ["BMI", "MZ", "ID3", "PAR1", "OTTO", "GIF89a"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le"])
def test_a_first_name_like_the_mark_of_a_binary_format(name, encoding, tmp_path):
    table = read(tmp_path, f"{name},place\n1,Café\n".encode(encoding))
    assert content_of(table) == {name.lower(): ["1.0"], "place": ["Café"]}


def test_one_late_byte_decides_the_encoding(tmp_path):
    plain = b"a,b\n" + b"some,text\n" * 100_000
    assert read(tmp_path, plain + b"x,caf\xe9\n").text("b")[-1] == "café"
    with pytest.raises(InputError, match=r"line 100002: .*not valid utf-8"):
        read(tmp_path, plain + b"x,caf\xe9 noir\n" + "y,café\n".encode(), encoding="utf-8")


def test_options_override_the_guesses_and_leave_none(tmp_path):
    content = "a;b\nb:é\n1.234:x\n".encode("mac_roman")
    table = read(tmp_path, content, encoding="mac_roman", delimiter=":", header_line=2, decimal=",")
    assert content_of(table) == {"b": ["1234.0"], "é": ["x"]}
    assert table.guesses == []


@pytest.mark.parametrize("name", ["chicago_sites.csv", "traffic_volume.csv.gz", "prophet_cv.csv"])
def test_real_files_hold_the_cells_that_pandas_finds(name, real_data):
    table = read_table(real_data / name, ReadingOptions(spaces="keep"))
    frame = pd.read_csv(real_data / name, dtype=object, na_filter=False)
    assert {column: table.text(column).tolist() for column in table.columns} == frame.to_dict(
        "list"
    )
