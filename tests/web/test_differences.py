import pytest
from hypothesis import given
from hypothesis import strategies as st

from pattern_bounds.web.differences import LONGEST, marked
from pattern_bounds.web.records import PageRecord, table_columns


@pytest.mark.parametrize(
    ("cell", "other", "shown"),
    [
        ("SMITH, John", "john smith", "SMITH, John"),
        ("12 Elm Road", "12 Oak Lane", "12 [Elm Road]"),
        ("Katherine", "Catherine", "[K]atherine"),
        ("KX-TS208", "KXTS208", "KX[-]TS208"),
        ("1.5 kg", "15 kg", "1[.]5 kg"),
        ("-500", "500", "[-]500"),
        ("2004-06-01", "01/06/2004", "2004-06-01"),
        ("2004-06-01", "2004-01-06", "2004-0[6]-0[1]"),
        ("anything", "", "anything"),
        ("कमलेश", "कमलिश", "[कमलेश]"),
    ],
)
def test_what_the_other_cell_lacks_is_marked(cell, other, shown):
    assert (
        "".join(f"[{text}]" if differs else text for text, differs in marked(cell, other)) == shown
    )


@given(*[st.text("abİß1.-/ \ń", max_size=20)] * 2)
def test_the_pieces_are_the_whole_cell(cell, other):
    assert "".join(piece.text for piece in marked(cell, other)) == cell
    assert not any(piece.differs for piece in marked(cell, cell))


def test_a_very_long_cell_says_that_it_is_cut():
    assert marked("a" * (LONGEST + 1200), "b")[-1].text == "… (1,200 more characters)"


def test_rare_columns_share_one_and_empty_ones_get_none():
    filled = ["abc", "abd", "abe", "afg"]
    records = [PageRecord(0, "", {c: c * (c in own) for c in "abcdefgh"}) for own in filled]
    assert table_columns(records) == (list("abc"), list("defg"))
