"""Each way past the text gives what the text would: codes, dates and numbers of large files."""

import numpy as np
import pandas as pd
import pytest

from pattern_bounds.errors import InputError
from pattern_bounds.reading.formats.delimited import spans
from tests.reading.files import read

ROWS = 40_000  # more than a block of any shortcut


def labelled(folder, labels):
    return read(folder, "n,v\n" + "".join(f"1,{label}\n" for label in labels))


def assert_codes(table, labels):
    codes, (expected, distinct) = table.codes("v"), pd.factorize(np.array(labels, dtype=object))
    assert np.array_equal(codes.of_row, expected)
    assert table.text("v", codes.first_rows).tolist() == distinct.tolist()
    assert codes.empty == (distinct.tolist().index("") if "" in distinct else None)
    assert table.text("v").tolist() == labels


@pytest.mark.parametrize("longest", [3, 8, 9, 17, 80, 200])
@pytest.mark.parametrize("distinct", [50, ROWS])
def test_codes_number_the_labels_by_first_appearance(longest, distinct, tmp_path):
    rng = np.random.default_rng(longest)
    pool = [str(n).rjust(rng.integers(longest + 1), "0")[-longest:] for n in range(distinct)]
    labels = [pool[n % distinct] for n in rng.permutation(ROWS)] + [""]
    assert_codes(labelled(tmp_path, labels), labels)


@pytest.mark.parametrize("stem", ["", "a_name_of_several_words_"])
def test_codes_of_a_column_in_runs_that_come_back(stem, tmp_path):
    rng = np.random.default_rng(0)
    pool = np.array(["", *(f"{stem}{n}" for n in range(120))])
    labels = rng.choice(pool, ROWS // 10).repeat(rng.integers(1, 20, ROWS // 10)).tolist()
    assert_codes(labelled(tmp_path, labels), labels)


@pytest.mark.parametrize(
    ("written", "labels"),
    [
        (['"a"', "a", '""', "", '"a""b"', 'a"b'], ["a", "a", "", "", 'a"b', 'a"b']),
        (["a", "a ", "b", " b"], ["a", "a", "b", "b"]),
        (["é", "e\u0301", "a b", "a\u00a0b"], ["é", "é", "a b", "a b"]),
    ],
)
def test_codes_join_the_spellings_of_one_label(written, labels, tmp_path):
    assert_codes(labelled(tmp_path, written), labels)


def test_a_slice_of_cells_is_joined_verbatim(tmp_path):
    table = labelled(tmp_path, ["a", '"é ""x"""', "", " b", "c" * 100])
    assert table.joined("v", slice(1, 4)) == 'é "x"\0\0 b'.encode()
    cells = (table.joined(name, slice(row, row + 1)) for row in (1, 2, 3) for name in table.columns)
    assert table.joined_rows(slice(1, 4)) == b"\0".join(cells)
    assert table.joined("v", slice(3, 9)) == b" b\0" + b"c" * 100


def test_labels_whose_keys_collide_stay_apart(tmp_path, monkeypatch):
    monkeypatch.setattr(spans.Spans, "_keys", lambda self: np.zeros(len(self.starts), np.uint64))
    labels = ["a long label", "another label", "a long label"]
    assert_codes(labelled(tmp_path, labels), labels)


@pytest.mark.parametrize("spelling", ["%Y-%m-%d %H:%M:%S", "%d.%m.%y %H:%M", "%Y-%m-%dT%H:%M%z"])
def test_dates_of_one_shape_are_read_and_checked_to_the_last(spelling, tmp_path):
    moments = pd.date_range("1999-12-01", periods=20_000, freq="7h", tz="UTC")
    zone = "Europe/Paris" if "%z" in spelling else "UTC"
    cells = moments.tz_convert(zone).strftime(spelling).tolist()
    assert np.array_equal(labelled(tmp_path, cells).times("v").values, moments.as_unit("s").asi8)
    for bad in (
        cells[-1].replace(":", "x"),
        "9" * 10 + cells[-1][10:],
        cells[0].replace("12", "42"),
    ):
        with pytest.raises(InputError, match="line 20001"):
            labelled(tmp_path, [*cells[:-1], bad, cells[0]]).times("v")


def test_numbers_are_exact_and_checked_in_every_piece(tmp_path, monkeypatch):
    monkeypatch.setattr("pattern_bounds.reading.formats.delimited.cells._PIECE_BYTES", 1)
    values = np.r_[np.arange(15_000), np.random.default_rng(0).normal(size=15_000), -np.inf]
    cells = [repr(value).removesuffix(".0") for value in values.tolist()]
    table = labelled(tmp_path, cells)
    table.parse_numbers(["v"])
    assert np.array_equal(table.numbers("v", infinite=True), values)
    assert table.numbers("n").sum() == len(values)
    cells[25_001] = "True"
    with pytest.raises(InputError, match="line 25003"):
        labelled(tmp_path, cells).numbers("v", infinite=True)


def test_keys_that_differ_only_in_their_low_bits_stay_apart():
    keys = np.array([5, 4, 2**40, 5, 6, 4, 2**40 + 1], np.uint64)
    assert spans._first_alike(keys).tolist() == [0, 1, 2, 0, 4, 1, 6]


def test_the_labels_of_a_wide_table_under_a_title(tmp_path):
    rows = [[f"{row}{column}x" for column in range(60)] for row in "abc"]
    table = read(tmp_path, "Title\n" + "".join(",".join(row) + "\n" for row in rows))
    assert table.text("a59x").tolist() == ["b59x", "c59x"]
