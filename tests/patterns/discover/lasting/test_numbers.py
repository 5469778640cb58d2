from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pattern_bounds.errors import InputError
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.patterns.discover.lasting.numbers import lasting_numbers
from pattern_bounds.patterns.discover.lasting.previous import Previous, read_previous
from pattern_bounds.patterns.discover.output.formats import encoded
from pattern_bounds.reading.load import read_table
from tests.patterns.discover.cases import keyed, read


def renumbered(before, now, highest=0):
    """`before` and `now` have a label for each record, and None where it is absent."""
    rows = np.cumsum([label is not None for label in now]) - 1
    old = [k for k, label in enumerate(before) if label is not None]
    previous = Previous(
        np.array([before[k] for k in old]),
        np.array([-1 if now[k] is None else rows[k] for k in old]),
        max(highest, *(before[k] for k in old)),
        [],
        [],
    )
    clusters = pd.factorize(np.array([label for label in now if label is not None]))[0]
    return lasting_numbers(clusters, previous)


def test_every_kind_of_change():
    before = [1, 1, 2, None, 3, 3, 4, 5, 5, 6, 6, 6, 7, None]
    now = [*"aabb", "c", None, *"ddd", *"eff", None, "g"]
    numbers, highest, changes = renumbered(before, now, highest=9)
    assert numbers.tolist() == [1, 1, 2, 2, 3, 5, 5, 5, 10, 6, 6, 11]
    assert highest == 11
    assert b"".join(encoded(changes.sheet(), None)).decode().split() == [
        "discovered,previous,change,rows",
        *("1,1,kept,2", "2,2,grown,2", "3,3,shrunk,1", "5,4,merged,3", "5,5,merged,3"),
        *("6,6,split,2", "10,6,split,1", "11,,new,1", ",7,gone,1"),
    ]
    assert set(changes.counts().values()) == {1}


LABELS = st.none() | st.integers(1, 5)


@given(st.lists(st.tuples(LABELS, LABELS), max_size=25))
def test_the_greatest_overlaps_take_the_numbers_in_turn(records):
    before, now = zip((1, 1), *records, strict=True)
    overlaps = Counter(two for two in zip(before, now, strict=True) if None not in two)
    heirs = {}
    for old, new in sorted(overlaps, key=lambda two: (-overlaps[two], two[0])):
        if new not in heirs and old not in heirs.values():
            heirs[new] = old
    numbers, highest, _ = renumbered(before, now, highest=7)
    found = dict(zip((label for label in now if label), numbers.tolist(), strict=True))
    assert {label: number for label, number in found.items() if number <= 7} == heirs
    assert len(set(found.values())) == len(found)
    assert highest == 7 + len(found) - len(heirs)


def previous(text, data):
    frames = {name: read(rows) for name, rows in data.items()}
    return read_previous(read_table(read(text), ReadingOptions()), keyed(frames))


ONE = {"a": "id,x\n@1,p\n2,q\n"}
TWO = {**ONE, "b": "id,x\n2,r\n"}


@pytest.mark.parametrize(
    ("text", "data", "rows"),
    [
        ("id,x,discovered\n2,q,5\n'@1,p,6\n9,z,7\n", ONE, [1, 0, -1]),
        ("id,discovered\n@1,5\n2,\n", {"a": "id,x\n'@1,p\n2,q\n"}, [0]),
        ("source_dataset,id,discovered\nb,2,5\na,2,6\n", TWO, [2, 1]),
        ("id,x,discovered\n2,q,5\n", TWO, [1]),
        ("x,discovered\nq,1\n'=p,2\nq,3\nq,4\n", {"a": "x\n=p\nq\nq\n"}, [1, 0, 2, -1]),
    ],
)
def test_earlier_rows_are_found_by_id_in_either_spelling_or_else_by_content(text, data, rows):
    assert previous(text, data).rows.tolist() == rows


@pytest.mark.parametrize(
    ("text", "data", "message"),
    [
        ("id,x\n2,q\n", ONE, "no column 'discovered'"),
        ("key,discovered\n2,1\n", ONE, "no column 'id'"),
        ("id,discovered\n2,1.5\n", ONE, "no number of a pattern"),
        ("id,discovered\n2,1\n2,2\n", ONE, "'2' is listed twice"),
        ("id,discovered\n8,1\n9,2\n", ONE, "Only 0 of the 2"),
        ("source_dataset,id,discovered\nmonday,2,1\n", TWO, "'monday' where .* --names"),
        ("id,x,discovered\n2,other,1\n", ONE, "on other records"),
    ],
)
def test_a_file_that_is_no_earlier_output_of_these_records_is_refused(text, data, message):
    with pytest.raises(InputError, match=message):
        previous(text, data)


def test_one_renamed_table_is_warned_of():
    (warning,) = previous("source_dataset,id,discovered\na,2,1\nold,2,2\n", TWO).warnings
    assert "'old' where the data has 'b'" in warning.text
