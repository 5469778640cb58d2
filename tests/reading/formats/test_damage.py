"""The wrong file, too large a file and a damaged file all end in a result or an InputError."""

import gzip
import io
import random
import sys
import zipfile
from contextlib import suppress
from types import SimpleNamespace

import numpy as np
import pytest

from pattern_bounds.commands.config import read_config
from pattern_bounds.errors import InputError
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.reading import limits
from pattern_bounds.reading.load import read_matrix, read_table
from tests.reading.files import read, write

TABLES = [
    b'ds,name,y,n\n2024-01-02 10:00,"a, ""b""\nc",0.5,1\n2024-01-03T11:00Z,d,1e-3,2\n,,NA,3\n',
    b"Title\n\n;day;y\n0;01.02.24;1.234,5\n1;13.02.24;0,5\n2;14.02.24;7%\nTotal;;1.235\n",
    b"0.9 0.1\n0.2 0.8\n",
    b"loss\n0.5\n1\n0\n",
    b'{"a": 1.5, "b": {"c": [1, 2]}, "d": "Jan 5, 2024"}\n{"a": null, "d": "x"}\n',
    b'[{"collection": "a", "patterns": [[{"x": 1}, [2]], [[3]]]},\n{"patterns": [[4]]}]',
]
CONFIG = b"delta: 1e-3\nfeatures: &f [a, \"b\"]\nmore:\n  - x # why\n  - 'y'\nsame: *f\nt: |\n  x\n"
PIECES = [
    *(bytes([byte]) for byte in b",;\t|\"' \n\r{}[]:-#&*!%\\.e09\x00\xff"),
    *(b"\xef\xbb\xbf", b"\xc2\xa0", b"inf", b"NaN", b"9" * 400, b"sep=", b"\\u", b"true", b"\n\n"),
]
OPTIONS = [
    *[{}] * 6,
    {"decimal": ","},
    {"header_line": 0},
    {"header_line": 3},
    {"extra_rows": "keep"},
    {"short_rows": "pad"},
    {"delimiter": "space"},
    {"timezone": "Europe/Paris", "date_order": "ymd"},
    {"format": "json"},
    {"format": "csv", "short_rows": "pad"},
]


def damaged(content, rng):
    for _ in range(rng.randint(1, 4)):
        at, other = rng.randint(0, len(content)), rng.randint(0, len(content))
        content = rng.choice(
            [
                content[:at] + rng.choice(PIECES) + content[at:],
                content[:at] + rng.choice(PIECES) + content[at + 1 :],
                content[:at] + content[at + rng.randint(1, 4) :],
                content[:at] + content[other:],
            ]
        )
    return content


def use_in_every_way(table):
    for column in table.columns:
        assert len(table.text(column)) == table.rows
        table.kind(column)
        table.place(table.rows - 1, column)
        with suppress(InputError):
            assert np.isfinite(table.numbers(column)).all()
        with suppress(InputError):
            assert not np.isinf(table.times(column, missing=True).values).any()


@pytest.mark.parametrize("seed", range(len(TABLES)))
def test_a_damaged_table_is_read_or_refused(seed, tmp_path):
    rng, results = random.Random(seed), 0
    for _ in range(80):
        path = write(tmp_path, damaged(TABLES[seed], rng))
        with suppress(InputError):
            use_in_every_way(read_table(path, ReadingOptions(**rng.choice(OPTIONS)), nested=True))
            results += 1
        with suppress(InputError):
            read_matrix(path, ReadingOptions())
    assert 0 < results < 80


def test_a_damaged_config_is_read_or_refused(tmp_path):
    rng, results = random.Random(0), 0
    for _ in range(500):
        with suppress(InputError):
            read_config(write(tmp_path, damaged(CONFIG, rng)))
            results += 1
    assert 0 < results < 500


def archive(member):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as file:
        file.writestr(member, "a\n1\n")
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (archive("xl/workbook.xml"), "not a whole workbook.*CSV"),
        (archive("data.csv"), "a zip archive"),
        (gzip.compress(b"a\n1\n")[:-4], "cut short"),
        (gzip.compress(b"a\n1\n")[:-8] + b"12345678", "damaged"),
        (b"<!DOCTYPE html>\n<html>", "a web page"),
        (b"a,b\n1,2\n3,\x00\n", "line 3: there is a NUL byte"),
        (b"a\nx\nM\x81ller\n", "--encoding"),
    ],
    ids=["xlsx", "zip", "short gzip", "bad gzip", "html", "nul", "not cp1252"],
)
def test_the_wrong_kind_of_file_is_named(content, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


def test_a_source_that_is_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: True))
    sources = {
        tmp_path: "a folder",
        tmp_path / "x": "no such file",
        "-": "nothing is piped",
        5: "a path",
    }
    for source, message in sources.items():
        with pytest.raises(InputError, match=message):
            read_table(source, ReadingOptions())


@pytest.mark.parametrize(
    ("unit", "message"), [(b"x", "longer than 64 MiB"), (b"y\n", "more than 20,000,000 rows")]
)
def test_an_endless_pipe_is_refused(unit, message, monkeypatch):
    pipe = SimpleNamespace(read=lambda size: unit * (size // len(unit)))
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: False, buffer=pipe))
    with pytest.raises(InputError, match=message):
        read_table("-", ReadingOptions())


def test_the_limits_on_size_and_columns(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="more than 20,000 columns"):
        read(tmp_path, ("x," * 20_001 + "\n") * 2)
    monkeypatch.setattr(limits, "MAX_BYTES", limits.MEBIBYTE)
    with pytest.raises(InputError, match="decompressed, it is larger than 1 MiB"):
        read(tmp_path, gzip.compress(b"a,b\n" * 10**6))


@pytest.mark.parametrize("row", ['{"a": 1}', "[1]"])
def test_a_long_json_array_is_refused_before_it_is_parsed(row, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_LINES", 10)
    with pytest.raises(InputError, match="more than 10 rows"):
        read(tmp_path, f"[{row} broken " + f"{row}," * 12)
