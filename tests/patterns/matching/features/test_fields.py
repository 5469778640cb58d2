import numpy as np
import pandas as pd
import pytest

from pattern_bounds.options.reading import FileOptions
from pattern_bounds.patterns.matching.features.comparisons import Comparer
from pattern_bounds.patterns.matching.features.fields import read_field
from pattern_bounds.patterns.matching.features.measures import UNKNOWN
from pattern_bounds.patterns.matching.features.prepared import prepare
from pattern_bounds.patterns.matching.features.text import standardised
from pattern_bounds.patterns.matching.local.features.values import _words
from simulations.people import people
from simulations.record_sets import records_of


def cells(*texts):
    return np.array(texts, dtype=object)


def test_text_loses_case_accents_and_punctuation_but_keeps_vowel_signs():
    given = cells(" O'Brien,  José ", "", "--", "KX-200/W", "केरै रुमं", "王 伟", "a\0b")
    assert standardised(given).tolist() == [
        "obrien jose",
        "",
        "",
        "kx200 w",
        "केरै रुमं",
        "王 伟",
        "a b",
    ]
    assert (_words("केरै, रुमं", True), _words("केरै, रुमं", False)) == ("केरै रुमं", "क र र म")


@pytest.mark.parametrize(
    ("kind", "spellings"),
    [
        ("code", ("01994", "1994.0", "NA", "7")),
        ("date", ("2020-03-01", "1 Mar 2020", "", "2021-01-01")),
        ("number", ("$1,200.50", "1200.5", "null", "0.25")),
    ],
)
def test_a_value_is_one_value_however_it_is_spelled(kind, spellings):
    field = read_field("x", cells(*spellings), FileOptions())[0]
    assert field.kind == kind
    assert field.codes[2] == -1 < field.codes[0] == field.codes[1] != field.codes[3]


def levels_of(frame):
    records = prepare(records_of(frame))
    comparer = Comparer(records.fields)
    levels = comparer(records.of_row[:1], records.of_row[1:2])[:, 0]
    return {
        (None if field is None else records.fields[field].name, measure): level
        for (field, measure), level in zip(comparer.comparisons, levels, strict=True)
    }


def test_a_repeated_column_counts_once_and_a_misplaced_value_is_found():
    frame = pd.DataFrame({"one": ["ann", "miller", "bo"], "two": ["miller", "ann", "stevenson"]})
    levels = levels_of(frame.assign(full=frame["one"] + " " + frame["two"]))
    assert {level for (name, _), level in levels.items() if name == "full"} == {UNKNOWN}
    assert (levels["one", "spelling"], levels["one", "covered"]) == (0, 100)


def test_a_rare_agreement_has_the_higher_level():
    def rarity(*names):
        return levels_of(pd.DataFrame({"name": [*names, "x", "y"], "other": list("abcdefgh")}))[
            "name", "rarity"
        ]

    assert rarity("zo", "zo", "al", "al", "al", "al") > rarity("al", "al", "al", "al", "zo", "zo")


def test_placeholders_are_found_but_common_names_are_not():
    frame = people(600, "easy", 1)
    frame.loc[:11, ["birth_date", "phone", "email"]] = "1900-01-01", "000-0000", "none@example.org"
    frame.loc[100:200, ["first_name", "town"]] = "John", "London"
    found = prepare(records_of(frame)).placeholders
    assert {(one.value, one.rows) for one in found} == {
        (value, 12) for value in ("1900-01-01", "000-0000", "none@example.org")
    }
