import numpy as np
import pandas as pd
import pytest

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.matching.local.features.values import read_fitted
from pattern_bounds.patterns.matching.local.learn.columns import choose_columns
from pattern_bounds.patterns.matching.local.learn.split import TrainingRecords
from tests.patterns.matching.local.learn.records import (
    column,
    fit_mask,
    learn,
    pairs_among,
    patterns_of,
    people,
    table_of,
)

PEOPLE = people()[["pattern", "height"]]
ROWS = np.arange(len(PEOPLE))
PATTERNS = patterns_of(PEOPLE)
FIT = fit_mask(PEOPLE)
RNG = np.random.default_rng(0)


def choice_with(name, values, features=None, collections=0 * ROWS):
    table = table_of(PEOPLE.assign(**{name: [str(value) for value in values]}))
    split = TrainingRecords.of(PATTERNS, collections, FIT)
    return choose_columns(table, ROWS, split, features, {"pattern": "the label"})


def cells_of(values, fit, **reading):
    table = table_of(pd.DataFrame({"x": values, "other": "a"}), **reading)
    return read_fitted(table, "x", np.arange(len(values)), np.arange(fit)), table.guesses


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("n", ROWS + 1, "a row counter"),
        ("n", RNG.permutation(ROWS) + 5000, "a row counter"),
        ("n", np.cumsum(RNG.integers(1, 5, len(ROWS))), "a row counter"),
        ("ref", [f"rec-{p}-{row}" for row, p in enumerate(PATTERNS)], "an id"),
        ("record_id", RNG.integers(10**9, size=len(ROWS)), "an id"),
        ("sourceID", ROWS % 100, "an id"),
        ("x", ["same"] * len(ROWS), "constant in the fit split"),
        ("x", np.where(FIT, "", ROWS), "empty in the fit split"),
    ],
)
def test_columns_left_out_even_when_asked_for(name, values, reason):
    choice = choice_with(name, values, features=("height", name))
    assert choice.left_out == {"pattern": "the label", name: reason}
    assert [(id, reason in text) for id, text in choice.warnings] == [("feature-left-out", True)]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("tax_id", PATTERNS * 7919 + (ROWS % 9 == 0)),
        ("paid", RNG.integers(10**9, size=len(ROWS))),
        ("x", ROWS + 0.5),
        ("address", [f"{row} High Street" for row in ROWS]),
    ],
)
def test_columns_that_only_resemble_ids_are_used(name, values):
    assert choice_with(name, values).left_out == {"pattern": "the label"}


def test_a_counter_that_restarts_in_each_collection_is_left_out():
    collections = PATTERNS // 10
    counter = pd.Series(collections).groupby(collections).cumcount()
    halves = 2 * collections + ~FIT
    assert choice_with("n", counter, collections=halves).left_out["n"] == "a row counter"


def test_a_copy_of_the_label_is_used_with_a_warning():
    choice = choice_with("cluster", [f"group {pattern * 3}" for pattern in PATTERNS])
    assert "cluster" not in choice.left_out
    assert [(id, "'cluster'" in text) for id, text in choice.warnings] == [("label-copy", True)]
    assert choice_with("cluster", PATTERNS // 2).warnings == ()


def test_a_certified_cell_of_another_kind_counts_as_empty():
    rows = np.flatnonzero(~FIT)[::2]
    odd, blank = PEOPLE.copy(), PEOPLE.copy()
    odd.loc[rows, "height"], blank.loc[rows, "height"] = "tall", ""
    with_odd, with_blank = learn(odd), learn(blank)
    assert column(with_odd, "height").kind == "number"
    assert np.array_equal(with_odd.score(*pairs_among(~FIT)), with_blank.score(*pairs_among(~FIT)))
    ((id, text),) = with_odd.warnings
    assert id == "misfit-cells"
    assert f"{len(rows)}, such as 'tall'" in text
    assert with_blank.warnings == ()


@pytest.mark.parametrize(
    ("values", "reading", "kind", "numbers", "guessed"),
    [
        (["1,5", "1.200,25", "2.5"], {}, "number", [1.5, 1200.25, np.nan], ["--decimal"]),
        (["$1,500", "$2", "2,5"], {}, "number", [1500, 2, np.nan], []),
        (["1,500", "2", "2,5"], {"decimal": ","}, "number", [1.5, 2, 2.5], []),
        (["1970-01-02", "3 Jan 1970 12:00", "1970-02-30"], {}, "date", [1, 2.5, np.nan], []),
        (["13/01/1970", "1/2/70", "01/13/1970"], {}, "date", [12, 31, np.nan], ["--date-order"]),
        (["02/01/1970", "1/2/70", "13/01/1970"], {}, "date", [31, 1, np.nan], ["--date-order"]),
        (["02/01/1970", "1/2/70", "NA"], {"date_order": "dmy"}, "date", [1, 31, np.nan], []),
    ],
)
def test_the_fit_cells_settle_the_spelling(values, reading, kind, numbers, guessed):
    cells, guesses = cells_of(values, fit=2, **reading)
    assert cells.kind == kind
    np.testing.assert_array_equal(cells.numbers, numbers)
    assert [guess.option for guess in guesses] == guessed


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        (["02134", "2134", "2134.0", "60601", ""], [0, 0, 0, 1, -1]),
        (["Zoë O'Neil", "ZOE O NEIL", "+", "-", "N/A"], [0, 0, 1, 2, -1]),
        (["A+", "a+", "A-", "A-"] * 3, [0, 0, 1, 1] * 3),
    ],
)
def test_which_values_count_as_equal(values, codes):
    assert cells_of(values, fit=len(values))[0].codes.tolist() == codes


def test_no_usable_column_is_refused_with_each_reason():
    with pytest.raises(InputError, match=r"'pattern': the label; 'n': a row counter.*--pairs"):
        learn(PEOPLE[["pattern"]].assign(n=ROWS + 1))


def test_too_many_columns_are_refused():
    wide = pd.DataFrame(RNG.random((len(ROWS), 257))).add_prefix("x").join(PEOPLE["pattern"])
    with pytest.raises(InputError, match=r"at most 256 columns, not 257.*--features"):
        learn(wide)
