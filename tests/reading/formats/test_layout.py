"""Headers, rows and columns: what is data stays data, and what is unclear is refused."""

import csv
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pattern_bounds.errors import InputError
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.reading.load import read_matrix, read_table
from tests.reading.files import WithSideFile, content_of, guessed_options, read, write


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b\n1,2\n3,4,5\n6,7\n", "line 3: the row has 3 cells.*--delimiter"),
        ("a,b,c\n1,2,3\n4,5,6\n7,8", "line 4: the row has 2 cells.*--short-rows pad"),
        ("a,b\nx,1\ny,2\nz", "line 4: the row has 1 cell"),
        ("t,loss\n1,0,5\n2,0,25\n", "line 2: the row has 3 cells"),
        ('a,b\n1,"x\n2,y\n', "line 2: a quote opens"),
        ('a,b\n1,"x\n2,"y"\n', "line 2: a quote opens"),
        ('a\tb\nx\t"tall\ny\tz\nw\t12"\n', "line 2: .*3 lines.*--quotes text"),
        ('a,b,c\n1,u,2\n3,"v,4\n5,w",6\n', "line 3: .*2 lines.*--quotes enclose"),
        ('a,b,c\nu,v,1\nx,"tall,2\n\n12",y,3\n', "line 3: .*--quotes text"),
        ("a,b\n1,2\nb,a\n3,4\n", "line 3: the column names appear again"),
        ("a,b\nx,1\ny,2\nTotal,4\n", "line 4: 'Total' could be a label.*--extra-rows"),
        ("0.5,0.25\n0.1,0.2\n", "line 1: this looks like data.*--header-line 0"),
        ("a,b\n", "no rows"),
        (" \n", "empty"),
    ],
)
def test_an_unclear_layout_is_refused_with_its_line(content, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


@pytest.mark.parametrize(
    ("content", "options", "column", "cells"),
    [
        ("a,b\n1\n2,3\n", {"short_rows": "pad"}, "b", ["", "3"]),
        ("a\n1\n\n2\n\n", {"extra_rows": "keep"}, "a", ["1", "", "2"]),
        ("a,b\n1,2\n,\n3,4\n", {"extra_rows": "keep"}, "b", ["2", "", "4"]),
        ("a,b\nx,1\nTotal,1\n", {"extra_rows": "keep"}, "a", ["x", "Total"]),
        ("a,b\nx,1\nTotal,1\n", {"extra_rows": "skip"}, "a", ["x"]),
        ("a,b\nTotal,1\nx,2\nTotal,3\n", {}, "a", ["Total", "x", "Total"]),
        ("a,b\nx,1\ny,2\nJohn Smith,\n", {}, "a", ["x", "y", "John Smith"]),
        ("a,b\nx,oops\ny,1\nz,2\n", {}, "a", ["x", "y", "z"]),
        ('a\n1\n""\n2\n', {}, "a", ["1", "", "2"]),
        ("1,2\n3,4\n", {"header_line": 0}, "column2", ["2", "4"]),
        ("0.1,0.2\n3,4\n", {"header_line": 1}, "0.2", ["4"]),
        (",a\n0,x\n1,y\n", {"index_column": "keep"}, "column1", ["0", "1"]),
        (",a\n0.5,x\n1.5,y\n", {}, "column1", ["0.5", "1.5"]),
        ("a\n x\ny \n", {"spaces": "keep"}, "a", [" x", "y "]),
        ("a,,c\nx,y,z\nu,7,w\nu,v,w\nr,s,t\n", {}, "a", ["x", "u", "u", "r"]),
        ("# of legs,name\n4,cat\n2,hen\n", {}, "name", ["cat", "hen"]),
        ("a,b\nx;y,1\nu;v,2\n", {}, "a", ["x;y", "u;v"]),
        ('a,b\n5" nail,1\n"Big" Joe,2\n', {}, "a", ['5" nail', '"Big" Joe']),
        ('a,b\n1,"x\n2,y"\n3,"z"\n', {"quotes": "text"}, "b", ['"x', 'y"', '"z"']),
        ('a,b\n0,w\n1,"x\n2,y"\n', {"quotes": "enclose"}, "b", ["w", "x\n2,y"]),
        ('a,b\nr,x\ns,"1 Elm St\nAmes, IA"\n', {}, "b", ["x", "1 Elm St\nAmes, IA"]),
        ("a,b\nx,1\ny,\nz,3\nw,4\n", {}, "a", ["x", "y", "z", "w"]),
        ("a,b\nx,none\ny,\nz,3\nw,4\n", {}, "a", ["x", "y", "z", "w"]),
        ("a\n007\n7\nNA\nNone\n", {}, "a", ["007", "7", "NA", "None"]),
    ],
)
def test_data_stays_data(content, options, column, cells, tmp_path):
    table = read(tmp_path, content, **options)
    assert table.text(column).tolist() == cells
    assert table.guesses == []


def test_a_blank_line_in_a_single_column_is_reported(tmp_path):
    table = read(tmp_path, "loss\n0.5\n\n0.25\n")
    assert table.numbers("loss").tolist() == [0.5, 0.25]
    assert [guess.text for guess in table.guesses] == ["Skipped 1 empty row among the data."]


@pytest.mark.parametrize("rule", ["---|---", ":--|--:", "---+---"])
def test_a_line_of_dashes_is_no_record(rule, tmp_path):
    table = read(tmp_path, f"id|p\n{rule}\na|x\nb|x\nc|y\n")
    assert table.text("id").tolist() == ["a", "b", "c"]


def test_an_unnamed_index_of_dates_is_the_time(tmp_path):
    table = read(tmp_path, ",y\n2024-01-02,1\n2024-01-01,2\n")
    assert table.columns == ("time", "y")
    assert guessed_options(table) == {"--index-column"}


def test_a_repeated_name_never_picks_one_column_silently(tmp_path):
    table = read(tmp_path, "y,x,y,A,a\n1,2,3,4,5\n")
    assert table.numbers(table.require("y (2)", "--target")).tolist() == [3]
    assert (table.find("a"), table.find(" X"), table.find("z")) == ("a", "x", None)
    for name in ("y", "a "):
        with pytest.raises(InputError, match="could be"):
            table.find(name)


def test_a_missing_column_suggests_the_nearest(tmp_path):
    with pytest.raises(InputError, match=r"'patern'.*Did you mean 'Pattern'.*--pattern"):
        read(tmp_path, "Pattern,x\na,1\n").require("patern", "--pattern")


def test_a_place_counts_the_lines_of_the_file(tmp_path):
    table = read(tmp_path, 'sep=,\nTitle\n\na,b\n"x\ny",1\n\nz,oops\n')
    with pytest.raises(InputError, match=r"f\.csv, line 8, column 'b': 'oops' is not a number"):
        table.numbers("b")


def test_a_quoted_cell_may_span_the_blocks_of_the_scan(tmp_path):
    long = "x,\n" * 200_000 + "x"
    table = read(tmp_path, f'a,b\n1,"{long}"\n2,y\n')
    assert table.text("b").tolist() == [long, "y"]


@given(
    st.lists(st.lists(st.text('xé ,;\t|"\n', max_size=5), min_size=2, max_size=2), min_size=1),
    st.sampled_from(",;\t|"),
)
def test_whatever_the_csv_module_writes_is_read_back(tmp_path_factory, pairs, delimiter):
    rows = [[str(number), *pair] for number, pair in enumerate(pairs)]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([["n", "a", "b"], *rows])
    table = read(tmp_path_factory.getbasetemp(), text.getvalue(), spaces="keep", quotes="enclose")
    assert np.column_stack([table.text(column) for column in "nab"]).tolist() == rows


@pytest.mark.parametrize(
    "content",
    [
        "0.9,0.1\n0.25,0.75\n",
        "0,9;0,1\n0,25;0,75\n",
        "9.0e-01 1.0e-01\n2.5e-01  7.5e-01\n",
        "90%,10%\n25%,75%\n",
        "dry,wet\n0.9,0.1\n0.25,0.75\n",
        "0,1\n0.9,0.1\n0.25,0.75\n",
        ",0,1\n0,0.9,0.1\n1,0.25,0.75\n",
        "dry,0.9,0.1\nwet,0.25,0.75\n",
        "state,1,2\n1,0.9,0.1\n2,0.25,0.75\n",
        ",wet,dry\ndry,0.1,0.9\nwet,0.75,0.25\n",
        "Transitions\n\n0.9,0.1\n0.25,0.75\n",
        "[[0.9, 0.1],\n [0.25, 0.75]]",
    ],
)
def test_a_matrix_is_read_with_or_without_names(content, tmp_path):
    matrix, guesses = read_matrix(write(tmp_path, content), ReadingOptions())
    assert matrix.tolist() == [[0.9, 0.1], [0.25, 0.75]]
    assert {guess.file for guess in guesses} <= {"markov"}


def test_a_first_row_of_zero_and_one_is_no_header(tmp_path):
    matrix, guesses = read_matrix(write(tmp_path, "0,1\n0.5,0.5\n"), ReadingOptions())
    assert (matrix.tolist(), guesses) == ([[0, 1], [0.5, 0.5]], [])


def test_a_matrix_must_be_square(tmp_path):
    with pytest.raises(InputError, match="2 rows and 3 columns"):
        read_matrix(write(tmp_path, "0.2,0.3,0.5\n0.1,0.1,0.8\n"), ReadingOptions())


def test_the_side_file_has_options_of_its_own(tmp_path):
    path = write(tmp_path, "left;score\nx;1.234\n")
    with pytest.raises(InputError, match="--side-reading decimal=,"):
        read_table(path, WithSideFile(decimal=",", delimiter="|"), role="pairs").numbers("score")
    table = read_table(path, WithSideFile(side_reading="decimal=, delimiter=;"), role="pairs")
    assert (content_of(table), table.guesses) == ({"left": ["x"], "score": ["1234.0"]}, [])


@pytest.mark.parametrize("text", ["colour=red", "decimal", "decimal=x", "decimal=. decimal=,"])
def test_bad_side_options_are_refused(text):
    with pytest.raises(ValueError, match="--side-reading"):
        WithSideFile(side_reading=text)


def test_an_option_without_effect_is_refused(tmp_path):
    with pytest.raises(ValueError, match="this run has none"):
        ReadingOptions(side_reading="decimal=,")
    with pytest.raises(InputError, match="--delimiter has no effect on JSON"):
        read(tmp_path, '{"a": 1}\n', delimiter=";")
