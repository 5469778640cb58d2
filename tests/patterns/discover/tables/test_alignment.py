import numpy as np
import pandas as pd
import pytest

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.discover.tables import likely_matches
from pattern_bounds.patterns.discover.tables.compared import ComparedColumns
from tests.patterns.discover.cases import keyed, read, two_tables

A, B = (table.drop(columns="pattern") for table in two_tables())


def pairing(a, b, **options):
    origins = keyed({"a": a, "b": b}, **options).tables.alignment.origins.values()
    return {"+".join(one[0]): "+".join(one[1]) for one in origins if len(one) == 2}


def disguised(frame):
    names = {column: f"c{k}" for k, column in enumerate(frame.columns[::-1])}
    return frame[list(names)].rename(columns=names), names


@pytest.mark.parametrize("searched", [30_000, 60])
def test_renamed_and_reordered_columns_pair_by_content_in_tables_of_any_size(monkeypatch, searched):
    monkeypatch.setattr(likely_matches, "MOST_SEARCHED", searched)
    other, names = disguised(B)
    assert pairing(A, other) == names


def test_columns_that_look_alike_but_never_agree_stay_apart():
    faxes = B["phone"].sample(frac=1, random_state=0).to_numpy()
    other, names = disguised(B.assign(phone=faxes).drop(columns="town"))
    expected = {old: new for old, new in names.items() if old not in ("phone", "email")}
    assert pairing(A.drop(columns="email"), other) == expected


def test_numbers_with_one_distribution_pair_by_their_closeness():
    x, y, noise = np.random.default_rng(0).normal(size=(3, len(A)))
    other = A.assign(u=(y + noise / 50).round(4), v=(x + noise / 50).round(4))
    found = pairing(A.assign(x=x.round(4), y=y.round(4)), other)
    assert (found["x"], found["y"]) == ("v", "u")


@pytest.mark.parametrize("name", ["who", "surname"])
@pytest.mark.parametrize("whole_first", [True, False])
def test_a_split_column_is_joined_in_the_order_of_the_whole_and_no_cell_is_lost(name, whole_first):
    whole = A.drop(columns=["first_name", "surname"])
    whole[name] = A["surname"] + ", " + A["first_name"]
    records = keyed([whole, B] if whole_first else [B, whole])
    ((column, parts),) = records.tables.alignment.splits.items()
    rows = np.arange(len(B)) + len(A) * whole_first
    joined = (B["surname"] + " " + B["first_name"]).str.strip()
    assert records.table.text(column, rows).tolist() == joined.tolist()
    assert [records.table.text(part, rows).tolist() for part in parts] == [
        B["surname"].tolist(),
        B["first_name"].tolist(),
    ]


def test_a_third_table_with_the_parts_fills_the_whole_too():
    whole = pd.DataFrame({"name": ["Ann Lee"]})
    parts = [pd.DataFrame({"first": [first], "last": ["Wu"]}) for first in ("Bo", "Cy")]
    table = keyed([whole, *parts], by_hand=["name=first+last"]).table
    assert table.text("name").tolist() == ["Ann Lee", "Bo Wu", "Cy Wu"]


def test_by_hand_beats_names_and_content():
    other = B.rename(columns={"town": "City", "phone": "Tel"})
    found = pairing(A, other, by_hand=["first name=surname", "City=street", "phone="])
    assert (found["first_name"], found["street"]) == ("surname", "City")
    assert "phone" not in found


@pytest.mark.parametrize(("theirs", "id"), [("unique_id", None), ("ref", "id"), ("ref", "ref")])
def test_the_ids_pair_whatever_they_are_called(theirs, id):
    tables = keyed({"a": A, "b": B.rename(columns={"id": theirs})}).tables
    assert tables.alignment.origins["id"] == {0: ("id",), 1: (theirs,)}
    assert tables.find(id or theirs) == "id"


def test_the_order_of_rows_does_not_change_the_pairing():
    other = disguised(B)[0][:25]
    assert pairing(A[:25], other) == pairing(A[:25][::-1], other[::-1])


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        ([A, B], {"by_hand": ["town=nowhere"]}, "cannot use 'town=nowhere'"),
        ([A, B], {"by_hand": ["town=town", "street=town"]}, "each column once"),
        ([A], {"by_hand": ["a=b"]}, "several tables"),
        ([A, B], {"names": ["x"]}, "one name for each"),
        (["x/a.csv", "y/a.csv.gz"], {}, "both be called 'a'"),
        ({"a": A, "b": B}, {"names": ["x", "y"]}, "names them already"),
        ([], {}, "got 0"),
        ([A, np.zeros((1, 1001))], {}, "has 1,001 columns"),
        ([pd.DataFrame(np.eye(150)).add_prefix(side) for side in "ab"], {}, "--align"),
        ([A[["id", "town"]], B[["id", "phone"]]], {}, "no column in common"),
    ],
)
def test_what_cannot_be_stacked_is_refused(data, options, message):
    with pytest.raises(InputError, match=message):
        keyed(data, **options)


def test_a_table_is_named_by_its_file_and_a_message_by_its_line(tmp_path):
    (tmp_path / "crm.2024.01.csv.gz").write_text("id,x\n1,a\n")
    (tmp_path / "b.tsv").write_text("X\tID\nb\t1\nc\t1\n")
    records = keyed([tmp_path / "crm.2024.01.csv.gz", tmp_path / "b.tsv"])
    assert records.table.text("source_dataset").tolist() == ["crm.2024.01", "b", "b"]
    with pytest.raises(InputError, match=r"b\.tsv, line 3, column 'ID': the id '1' is repeated"):
        records.check_ids("--why")


def test_each_table_may_spell_dates_and_numbers_in_its_own_way():
    rows = ["1999-12-31,1234.5", '31/12/1999,"1.234,5"', "12/31/1999,1234.5"]
    table = keyed([read(f"day,sum\n{row}\n") for row in rows]).table
    compared = ComparedColumns(table, {"day": "day", "sum": "sum"}, np.arange(3))
    assert (set(compared["day"]), set(compared["sum"])) == ({"1999-12-31"}, {"1234.5"})
    assert table.verbatim("day")[1] == "31/12/1999"
