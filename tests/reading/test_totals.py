"""Totals are found by what they hold, and data is not taken for them."""

import numpy as np
import pandas as pd
import pytest

from pattern_bounds.errors import InputError
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.reading.load import read_table
from tests.reading.files import content_of, guessed_options, read

RNG = np.random.default_rng(0)
EXACT = pd.DataFrame({"y": RNG.normal(20, 1, 40), "gap": RNG.normal(0, 5, 40)})
LABELS = {
    "weeks": [f"W{week}" for week in range(40)],
    "dates": pd.date_range("2024-01-01", periods=40).strftime("%d %b %Y"),
    "years": range(1980, 2020),
    "names": list(RNG.choice(["north", "south", "east"], 40)),
}


def saved(labels, **dialect):
    return EXACT.round(2).assign(key=LABELS[labels])[["key", *EXACT]].to_csv(index=False, **dialect)


def row(label, values):
    return ",".join([label, *(f"{value:.2f}" for value in values)]) + "\n"


@pytest.mark.parametrize("label", ["Gesamtergebnis", "合計", "Total général", "Summe 2024", ""])
@pytest.mark.parametrize("labels", LABELS)
def test_sums_under_any_label(labels, label, tmp_path):
    table = read(tmp_path, saved(labels) + row(label, EXACT.sum()))
    assert content_of(table) == content_of(read(tmp_path, saved(labels)))
    assert guessed_options(table) == {"--extra-rows"}


@pytest.mark.parametrize(
    "footer",
    [
        row("Moyenne", EXACT.mean()),
        row("Summa", EXACT.sum()) + row("Medel", EXACT.mean()) + row("Högst", EXACT.max()),
        row("Итого", EXACT.sum()) + "\nSource: the shop\n",
        row("Totalt", [EXACT.y.sum(), 0.5]),
        row("Total", EXACT.sum()),
    ],
)
def test_other_footers(footer, tmp_path):
    clean = content_of(read(tmp_path, saved("weeks")))
    assert content_of(read(tmp_path, saved("weeks") + footer)) == clean


def test_totals_above_the_rows_with_grouped_digits(tmp_path):
    rows = "".join(f"W{week};{week}00,5\n" for week in range(1, 10))
    table = read(tmp_path, "week;y\nAlle;4.504,5\n" + rows)
    assert table.numbers("y").tolist() == [100 * week + 0.5 for week in range(1, 10)]
    assert table.place(0).endswith("line 3")


@pytest.mark.parametrize("summary", ["sum", "mean"])
def test_a_frame_of_numbers_with_a_row_added(summary, tmp_path):
    frame = pd.concat([EXACT, EXACT.agg([summary])], ignore_index=True)
    assert read(tmp_path, frame.to_csv()).rows == read_table(frame, ReadingOptions()).rows == 40
    assert read_table(frame, ReadingOptions(extra_rows="keep")).rows == 41


def test_the_margins_of_a_small_pivot_table(tmp_path):
    assert read(tmp_path, "week,a,b\nW1,1.5,2\nW2,2.5,3\nW3,2,2\nW4,7,1\nAll,13,8\n").rows == 4


def test_subtotals_are_refused(tmp_path):
    halves = row("Nord", EXACT[:20].sum()) + row("Süd", EXACT[20:].sum())
    lines = saved("weeks").splitlines(keepends=True)
    content = "".join([*lines[:10], halves, *lines[10:], row("Gesamt", EXACT.sum())])
    with pytest.raises(InputError, match=r"line 44: .*subtotals"):
        read(tmp_path, content)


@pytest.mark.parametrize(
    "content",
    [
        "t,y\n1,1\n2,2\n3,3\n",
        "n,note\n0,\n1,;\n2,\n3,x\n",
        "loss\n0.1\n0.2\n0.3\n0.6\n",
        "a,b\n" + "0.123456,7\n" * 30,
        "pattern,x\n0,0\n0,0\n1,1\n1,1\n2,2\n",
        "day,sold\n" + "".join(f"2024-01-0{day},1\n" for day in range(1, 9)) + "2024-01-09,8\n",
        "pattern,x\np1,1.0\np1,1.2\np2,3.0\np2,2.8\n,2.0\n",
    ],
)
def test_data_that_happens_to_add_up_stays(content, tmp_path):
    table = read(tmp_path, content)
    assert (table.rows, table.guesses) == (content.count("\n") - 1, [])


def test_random_tables_keep_their_rows():
    rng = np.random.default_rng(1)
    draws = (rng.normal, rng.random, rng.standard_cauchy, lambda size: rng.poisson(0.3, size))
    for _ in range(200):
        shape = rng.integers(3, 40), rng.integers(1, 4)
        values = draws[rng.integers(4)](size=shape).round(rng.integers(4))
        assert read_table(values, ReadingOptions()).rows == len(values)
