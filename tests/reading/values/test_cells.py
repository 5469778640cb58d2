"""Numbers and dates: the right value, or a question."""

from datetime import UTC, datetime, timedelta

import numpy as np
import pandas as pd
import pytest

from pattern_bounds.errors import InputError
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.reading.load import read_table
from tests.reading.files import guessed_options, read


def column(folder, cells, **options):
    return read(folder, "n;v\n" + "".join(f"x;{cell}\n" for cell in cells), **options)


def utc(*fields):
    return datetime(*fields, tzinfo=UTC).timestamp()


def test_a_number_is_the_same_float_by_every_route(tmp_path):
    rng = np.random.default_rng(0)
    values = rng.standard_normal(300) * 10.0 ** rng.integers(-25, 25, 300)
    texts = [*map(repr, values.tolist()), *(f"{value:.30f}" for value in values)]
    texts += ["9007199254740993", "1e-320", "-0", "2.2250738585072011e-308"]
    tables = [
        read(tmp_path, "v\n" + "\n".join(texts)),
        read(tmp_path, "v\n" + "\n".join(text.replace(".", ",") for text in texts)),
        column(tmp_path, [text.replace("-", "\u2212", text[0] == "-") for text in texts]),
        read(tmp_path, "".join(f'{{"v": {text}}}\n' for text in texts)),
        read_table(pd.DataFrame({"v": texts}), ReadingOptions()),
    ]
    expected = np.array([float(text) + 0.0 for text in texts]).tobytes()
    assert [table.numbers("v").tobytes() for table in tables] == [expected] * len(tables)


@pytest.mark.parametrize(
    ("content", "values"),
    [
        ("v\n1.234\n987\n", [1.234, 987]),
        ("n\tv\nx\t1.234\nx\t5.678\n", [1.234, 5.678]),
        ("w;v\n0,5;1.234\n1,5;987\n", [1234, 987]),
        ("w;v\n0,5;1,234\n1,5;987\n", [1.234, 987]),
        ("w;v\n0.5;1.234\n1.5;987\n", [1.234, 987]),
        ('w,v\n0.5,"1,234"\n1.5,987\n', [1234, 987]),
        ("w;v\nx;1.234\nx;1.234.567\n", [1234, 1234567]),
        ("w;v\nx;1.234\nx;0,5\n", [1234, 0.5]),
        ("w;v\nx;1'234.5\nx;12,34,567\n", [1234.5, 1234567]),
        ("w;v\nx;$1,200.50\nx;-$3\n", [1200.5, -3]),
        ("w;v\nx;7,1 %\nx;50 %\n", [0.071, 0.5]),
        ("v\nTrue\nFALSE\n", [1, 0]),
    ],
)
def test_the_decimal_mark_follows_the_evidence(content, values, tmp_path):
    assert read(tmp_path, content).numbers("v").tolist() == values


@pytest.mark.parametrize(
    "content",
    [
        "n;v\nx;1.234\nx;5.678\n",
        "n;v\nx;1,234\nx;987\n",
        "n\tv\nx\t1.234\nx\t987\n",
        'n,v\nx,"1,234"\nx,987\n',
        "v\n1,234\n5,678\n",
        "a;b;v\n0.5;0,5;1.234\n",
    ],
)
def test_an_open_decimal_mark_is_asked_for(content, tmp_path):
    with pytest.raises(InputError, match=r"line 2, column 'v'.*could be.*--decimal"):
        read(tmp_path, content).numbers("v")
    answers = {read(tmp_path, content, decimal=mark).numbers("v")[0] for mark in ".,"}
    assert answers == {1.234, 1234}


@pytest.mark.parametrize(
    "cell", ["inf", "-Infinity", "1e999", "9" * 400, "None", "1_0", "0x1f", "0,25", "5%", "True"]
)
def test_a_bad_cell_is_named_even_where_cells_may_be_missing(cell, tmp_path):
    cells = ["0.5"] * 100
    cells[2] = cell
    with pytest.raises(InputError, match="line 4, column 'v'"):
        column(tmp_path, cells).numbers("v", missing=True)


@pytest.mark.parametrize("cell", ["", "NA", "nan", " NaN ", "#N/A", "null", "\\N"])
def test_a_missing_number_is_nan_only_on_request(cell, tmp_path):
    table = column(tmp_path, ["0.5", cell])
    assert np.array_equal(table.numbers("v", missing=True), [0.5, np.nan], equal_nan=True)
    with pytest.raises(InputError, match="line 3, column 'v'"):
        table.numbers("v")


def test_ids_that_a_spreadsheet_shortened_are_reported(tmp_path):
    table = read(tmp_path, "id,y\n1.23457E+15,1.23457E+15\n")
    table.numbers("y")
    assert table.guesses == []
    table.codes("id")
    assert "may have merged" in table.guesses[0].text


def test_cells_are_kept_verbatim_for_writing_back(tmp_path):
    assert column(tmp_path, [" a", "e\u0301"]).verbatim("v").tolist() == [" a", "e\u0301"]


def test_kinds(tmp_path):
    table = read(tmp_path, "a,b,c,d,e\n1,2024-01-01,x,,None\nNA,,2,NA,None\n")
    assert list(map(table.kind, "abcde")) == ["number", "date", "text", "empty", "text"]


def test_one_word_among_numbers_is_reported(tmp_path):
    table = column(tmp_path, [*range(20), "oops"], delimiter=";")
    assert table.kind("v") == "text"
    assert "'oops'" in table.guesses[0].text


@pytest.mark.parametrize(
    "spelling",
    [
        "%Y-%m-%d %H:%M",
        "%Y-%m-%dT%H:%M:%S.%fZ",
        "%Y/%m/%d %H:%M:%S UTC",
        "%Y%m%dT%H%M%S",
        "%d/%m/%Y %H:%M",
        "%m/%d/%Y %I:%M %p",
        "%d.%m.%y %H:%M",
        "%d-%b-%Y %H:%M",
        "%B %d, %Y %I:%M%p",
        "%a, %d %b %Y %H:%M:%S GMT",
        "%a %b %d %H:%M:%S %Y",
    ],
)
def test_the_usual_spellings_of_a_date(spelling, tmp_path):
    start = datetime(1999, 12, 1, 0, 30, tzinfo=UTC)
    moments = [start + timedelta(hours=97 * step) for step in range(100)]
    times = column(tmp_path, [moment.strftime(spelling) for moment in moments]).times("v")
    assert times.is_date
    assert times.values.tolist() == [moment.timestamp() for moment in moments]


@pytest.mark.parametrize(
    "cells",
    [
        ["2023-10", "2024-01"],
        ["10.2023", "01.2024"],
        ["Oct 2023", "Jan 2024"],
        ["2023-10-01/2023-10-07", "2024-01-01/2024-01-07"],
        ["2023Q4", "2024-Q1"],
    ],
)
def test_months_and_quarters(cells, tmp_path):
    assert column(tmp_path, cells).times("v").values.tolist() == [utc(2023, 10, 1), utc(2024, 1, 1)]


def test_plain_numbers_are_times_too(tmp_path):
    times = column(tmp_path, [3, 1.5]).times("v")
    assert (times.values.tolist(), times.is_date) == ([3, 1.5], False)


def test_day_and_month_are_asked_for_only_if_the_order_changes(tmp_path):
    swappable = ["01/02/2024", "02/01/2024"]
    with pytest.raises(InputError, match=r"line 2, column 'v'.*--date-order dmy"):
        column(tmp_path, swappable).times("v")
    assert column(tmp_path, swappable, date_order="dmy").times("v").values[0] == utc(2024, 2, 1)
    monthly = column(tmp_path, ["01/11/2023", "01/12/2023", "01/01/2024"], delimiter=";")
    assert monthly.times("v").values[0] == utc(2023, 11, 1)
    assert guessed_options(monthly) == {"--date-order"}


def test_another_column_settles_day_and_month(tmp_path):
    table = read(tmp_path, "ds,cutoff\n01/02/2024,31/01/2024\n02/01/2024,01/01/2024\n")
    assert table.times("ds").values.tolist() == [utc(2024, 2, 1), utc(2024, 1, 2)]


@pytest.mark.parametrize(
    ("cells", "zone", "message"),
    [
        (["2024-02-28", "2024-02-30"], None, "line 3.*not a date"),
        (["2024-02-28 23:00", "2024-02-28 25:00"], None, "line 3.*not a date"),
        (["13/01/2024", "14/01/2024", "01/15/2024"], None, "line 4.*day/month/year"),
        (["24-01-30", "24-01-31", "24-02-01"], None, "--date-order ymd"),
        (["2024-01-01", ""], None, "line 3.*empty"),
        (["2024-01-01 10:00+02:00", "2024-01-01 09:00"], None, "line 3.*--timezone"),
        (["2024-03-31 02:30"], "Europe/Paris", "does not exist"),
        (["2024-10-27 02:30", "2024-10-28", "2024-10-26"], "Europe/Paris", "happens twice"),
    ],
)
def test_an_unclear_time_is_refused(cells, zone, message, tmp_path):
    with pytest.raises(InputError, match=message):
        column(tmp_path, cells, timezone=zone).times("v")


@pytest.mark.parametrize("direction", [1, -1])
@pytest.mark.parametrize("step", ["30min", "60min"])
@pytest.mark.parametrize(("suffix", "zone"), [("%z", None), (" %Z", None), ("", "Europe/Paris")])
def test_times_run_evenly_through_a_change_of_the_clocks(suffix, zone, step, direction, tmp_path):
    moments = pd.date_range("2024-10-27", periods=12, freq=step, tz="Europe/Paris")[::direction]
    table = column(tmp_path, moments.strftime("%Y-%m-%d %H:%M" + suffix), timezone=zone)
    assert table.times("v").values.tolist() == [moment.timestamp() for moment in moments]


@pytest.mark.parametrize("direction", [1, -1])
@pytest.mark.parametrize("by_series", [True, False])
def test_each_series_passes_the_repeated_hour_by_itself(by_series, direction, tmp_path):
    moments = pd.date_range("2024-10-27", periods=10, freq="30min", tz="Europe/Paris")[::direction]
    series, step = np.divmod(np.arange(30), 10) if by_series else np.divmod(range(30), 3)[::-1]
    table = column(tmp_path, moments[step].strftime("%Y-%m-%d %H:%M"), timezone="Europe/Paris")
    assert np.array_equal(table.times("v", series=series).values, moments[step].as_unit("s").asi8)
    with pytest.raises(InputError, match="happens twice"):
        table.times("v")


@pytest.mark.parametrize(
    "parts",
    [
        "2024-01-31,13:00",
        "31.01.2024,13.00.00",
        "1/31/2024,1:00 PM",
        "2024-01-31 00:00:00,1899-12-30 13:00:00",
        "2024-01-31,13",
        "2024-01-31,1300",
        "20240131,13:00",
        "2024,1,31,13",
        "2024,Jan,31,13,0",
    ],
)
def test_several_columns_make_one_time(parts, tmp_path):
    table = read(tmp_path, parts, header_line=0, delimiter=",")
    assert table.times(table.join_times(table.columns)).values.tolist() == [utc(2024, 1, 31, 13)]


def test_a_bad_part_of_a_time_is_named(tmp_path):
    table = read(tmp_path, "d,t\n2024-01-31,13:00\n2024-01-31,25:00\n")
    with pytest.raises(InputError, match=r"line 3, column 'd,t': '2024-01-31 25:00' is not a date"):
        table.join_times(["d", "t"])
