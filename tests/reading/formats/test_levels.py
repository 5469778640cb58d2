"""Headers of several rows, as pandas and spreadsheets write them."""

import io

import numpy as np
import pandas as pd
import pytest

from tests.reading.files import read

VALUES = np.random.default_rng(0).random((8, 4)).round(4)
DAYS = pd.date_range("2024-01-01", periods=8, name="Date")
PRICES = ["Open", "High", "Low", "Close"]
LEVELS = {
    "one ticker": ([PRICES, ["ABC"]], PRICES),
    "ticker first": ([["ABC"], PRICES], PRICES),
    "two tickers": ([["Open", "Close"], ["A", "B"]], ["Open.A", "Open.B", "Close.A", "Close.B"]),
    "three levels": ([["y"], ["a", "b"], ["lo", "hi"]], ["a.lo", "a.hi", "b.lo", "b.hi"]),
    "numbers": ([["a", "b"], [0.1, 0.9]], ["a.0.1", "a.0.9", "b.0.1", "b.0.9"]),
}


def frame_with(levels, named=True):
    names = ["Price", "Ticker", "Side"][: len(levels)] if named else None
    return pd.DataFrame(VALUES, DAYS, pd.MultiIndex.from_product(levels, names=names))


def values_of(table, names):
    return np.column_stack([table.numbers(name) for name in names])


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("form", LEVELS)
def test_a_multiindex_with_a_named_index(form, named, tmp_path):
    levels, names = LEVELS[form]
    table = read(tmp_path, frame_with(levels, named).to_csv())
    assert table.columns == ("Date", *names)
    assert np.array_equal(values_of(table, names), VALUES)
    assert [guess.option for guess in table.guesses] == ["--extra-rows"]


@pytest.mark.parametrize("form", LEVELS)
def test_the_same_with_merged_cells_in_a_workbook(form, tmp_path):
    levels, names = LEVELS[form]
    frame_with(levels).to_excel(content := io.BytesIO(), engine="openpyxl")
    table = read(tmp_path, content.getvalue())
    assert table.columns == ("Date", *names)
    assert np.array_equal(values_of(table, names), VALUES)


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("ds,y,y,m,m\n,mean,sum,mean,sum", ["y.mean", "y.sum", "m.mean", "m.sum"]),
        (",A,,B,\nds,lo,hi,lo,hi", ["A.lo", "A.hi", "B.lo", "B.hi"]),
        ("Sales\n\nds,y,z,A,\n,,,lo,hi", ["y", "z", "A.lo", "A.hi"]),
        ("ds,a,b,c,d\n,kg,kg,m,m", ["a", "b", "c", "d"]),
        ("Report,Ann,,,\nds,a,b,c,d", ["a", "b", "c", "d"]),
    ],
)
def test_levels_without_a_row_for_the_index(header, names, tmp_path):
    table = read(tmp_path, header + "\n" + pd.DataFrame(VALUES, DAYS).to_csv(header=False))
    assert table.columns == ("ds", *names)
    assert np.array_equal(values_of(table, names), VALUES)
