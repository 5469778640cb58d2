import numpy as np
import pandas as pd
import pytest

from pattern_bounds.errors import InputError
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.reading.load import read_table
from tests.reading.files import content_of, read


def from_frame(frame):
    return read_table(frame, ReadingOptions())


def test_json_labels_stay_as_written_and_missing_keys_are_empty(tmp_path):
    table = read(
        tmp_path, '{"a": "007"}\n{"a": 7.0, "b": true}\n{"a": null}\n{"a": 12345678901234567891}'
    )
    assert table.text("a").tolist() == ["007", "7.0", "", "12345678901234567891"]
    assert table.text("b").tolist() == ["", "true", "", ""]


def test_inner_objects_and_lists_become_columns(tmp_path):
    table = read(tmp_path, '{"at": {"x": 1}, "v": [2, 3], "tags": ["a", "b"]}\n' * 2)
    assert table.columns == ("at.x", "v.0", "v.1", "tags")


def test_the_order_of_json_columns_does_not_depend_on_the_first_row(tmp_path):
    lines = ['{"b": 1, "a": 2}\n', '{"a": 3, "b": 4}\n']
    assert {read(tmp_path, "".join(rows)).columns for rows in (lines, lines[::-1])} == {("a", "b")}


def test_one_collection_a_line_equals_its_rows(tmp_path):
    flat = content_of(read(tmp_path, "collection,pattern,x0\nA,0,1\nA,0,2\nA,1,3\nB,0,4\n"))
    nested = (
        '{"collection": "A", "patterns": [[{"x0": 1}, [2]], [[3]]]}\n'
        '{"patterns": [[[4]]], "collection": "B"}\n'
    )
    table = read(tmp_path, nested, nested=True)
    assert (content_of(table), table.guesses) == (flat, [])
    assert table.place(3, "x0").endswith("line 2, column 'x0'")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"a": 1}\n\n{"a": 2\n{"a": 3}\n', "line 3: this is not valid JSON"),
        ('[{"a": 1},\n{"a": 2}', "line 2: this is not valid JSON"),
        ('{"a": 1}\n{"a": 1, "a": 2}\n', "line 2: the key 'a' appears twice"),
        ('{"a": 1}\n5\n', "line 2: a row should be an object"),
        ('{"a": "\\ud800"}\n', "surrogate"),
        ('{"a": 1}\n' + '{"a":' * 40 + "1" + "}" * 40, "line 2: values are nested"),
        pytest.param("[" * 100_000, "nested more than", id="brackets"),
        ('{"collection": 1, "patterns": [[[1]]]}\n' * 2, "line 2: the collection '1' appears"),
        ('{"patterns": [{"x": 1}]}\n', "one list for each pattern"),
        ('{"patterns": [[{"pattern": 1}]]}\n', "an observation has a key"),
    ],
)
def test_bad_json_is_refused_with_its_line(content, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content, nested=True)


def test_infinity_in_json_or_a_frame_is_a_bad_cell(tmp_path):
    with pytest.raises(InputError, match=r"line 2, column 'a'.*not a finite"):
        read(tmp_path, '{"a": 1}\n{"a": Infinity}\n').numbers("a", missing=True)
    with pytest.raises(InputError, match=r"row 1 .*not a finite"):
        from_frame(pd.DataFrame({"a": [1, np.inf]})).numbers("a", missing=True)


@pytest.mark.parametrize("dtype", ["float64", "float32", "Int64", "Float64", "category", object])
def test_a_frame_gives_the_same_labels_and_numbers_in_any_dtype(dtype):
    table = from_frame(pd.DataFrame({0: pd.Series([7, None, 12]).astype(dtype)}))
    assert table.text("0").tolist() == ["7", "", "12"]
    assert np.array_equal(table.numbers("0", missing=True), [7, np.nan, 12], equal_nan=True)


def test_a_frame_has_a_hash_of_its_content():
    frame = pd.DataFrame({"a": ["x", "y"], "b": [1, 2]})
    same = [frame.astype("category"), frame.astype({"b": float}), frame.set_axis([5, 3])]
    other = [frame.assign(b=[1, 3]), frame.assign(a=["xy", ""]), frame.rename(columns={"a": "c"})]
    assert len({from_frame(one).sha256 for one in [frame, *same]}) == 1
    assert len({from_frame(one).sha256 for one in [frame, *other]}) == 4


@pytest.mark.parametrize("zone", [None, "Europe/Paris"])
@pytest.mark.parametrize(("name", "column"), [(None, "time"), ("when", "when")])
def test_an_index_of_times_is_a_column(name, column, zone):
    index = pd.date_range("2024-10-27", periods=5, freq="3600500ms", tz=zone, name=name)
    table = from_frame(pd.DataFrame({"y": [True, False] * 2 + [True]}, index=index))
    assert table.times(column).values.tolist() == [moment.timestamp() for moment in index]
    assert table.numbers("y").tolist() == [1, 0, 1, 0, 1]


def test_a_named_index_is_data():
    frame = pd.DataFrame({"id": ["a"], "pattern": ["p"], "x": [1]})
    assert from_frame(frame.set_index(["id", "pattern"])).columns == ("id", "pattern", "x")


@pytest.mark.parametrize(
    ("array", "text"),
    [
        (np.array([0.5, 2]), "column1\n0.5\n2\n"),
        (pd.Series([0.5, 2]), "column1\n0.5\n2\n"),
        (np.array([[1, 2], [3, 4]], ">i2"), "column1,column2\n1,2\n3,4\n"),
        (np.array([["007", "x"], ["7", ""]]), "column1,column2\n007,x\n7,\n"),
        (np.ma.masked_equal([[1, 2], [3, 9]], 9), "column1,column2\n1,2\n3,\n"),
        (
            np.array([("2024-01-31", b"a", 1.5)], [("ds", "M8[D]"), ("id", "S3"), ("y", "f4")]),
            "ds,id,y\n2024-01-31,a,1.5\n",
        ),
    ],
)
def test_an_array_equals_its_file(array, text, tmp_path):
    assert content_of(from_frame(array)) == content_of(read(tmp_path, text))


@pytest.mark.parametrize(
    "array", [np.array(1.0), np.zeros((2, 2, 2)), np.zeros(2, [("a", "f8", 3)]), np.zeros(0)]
)
def test_an_array_that_is_no_table_is_refused(array):
    with pytest.raises(InputError, match=r"the array: .*rows"):
        from_frame(array)
