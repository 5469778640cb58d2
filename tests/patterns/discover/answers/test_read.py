import json

import numpy as np
import pytest

from pattern_bounds.errors import InputError
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.patterns.discover.answers.questions import question_sheet, save_answers
from pattern_bounds.patterns.discover.answers.read import read_answers
from pattern_bounds.patterns.discover.output.formats import encoded
from tests.patterns.discover.cases import keyed, read

A = read("id,name,price\n@1,Café Noir,7.0\n2,Tea Room,\n3,Tea Room,\n")
B = read("id,name,price\n@1,Cafe Noir Ltd,7.5\n2,Bar,1\n")
ONE, TWO = keyed(A), keyed({"a": A, "b": B})


@pytest.fixture
def answers(tmp_path):
    def judged(text, records):
        (path := tmp_path / "answers").write_text(text, encoding="utf-8")
        return triples(read_answers([path], records, ReadingOptions()))

    return judged


def triples(found):
    return list(zip(found.left, found.right, found.verdicts, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "same,id_l,id_r\n Y ,'@1,2\nno,3,2\n,@1,3\n",
        "Same;ID_L;ID_R\nx;@1;2\n0;2;3\nx;2;@1\n",
        "same,id_l,id_r\ry,@1,2\rn,2,3\r",
        "left,right,label\n@1,2,1\n2,3,0\n",
        "unique_id_l,unique_id_r,clerical_match_score\n@1,2,0.9\n2,3,0.2\n@1,3,\n",
        "id1,id2,verdict\n@1,2,match\n2,3,distinct\n@1,3,\n",
    ],
)
def test_every_shape_gives_the_same_answers(answers, text):
    assert answers(text, ONE) == [(0, 1, 1), (1, 2, 0)]


def test_a_question_mark_and_one_half_are_unsure(answers):
    assert answers("same,id_l,id_r\n?,@1,2\n0.5,2,3\n", ONE) == [(0, 1, 0.5), (1, 2, 0.5)]


def test_ids_that_two_tables_share_need_their_table(answers):
    assert answers("ltable_id,rtable_id\n3,2\n@1,@1\n2,3\n", TWO) == [(0, 3, 1), (2, 4, 1)]
    with pytest.raises(InputError, match="does not say which is meant"):
        answers("same,id_l,id_r\ny,3,2\n", TWO)


def test_answers_on_absent_records_are_counted():
    found = read_answers([read("same,id_l,id_r\ny,2,3\ny,2,9\n,2,8\n")], ONE, ReadingOptions())
    assert (len(found.left), found.unknown_ids) == (1, 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("same,id_l,id_r\nperhaps,2,3\n", "line 2, column 'same': 'perhaps' is no answer"),
        ("same,id_l,id_r\ny,8,9\n", "No pair in"),
        ("same,a,b\ny,2,3\n", "does not say which records"),
        ('{"match": [[1, 2]], "distinct": []}', "not whole training data"),
    ],
)
def test_bad_answers_are_named(answers, text, message):
    with pytest.raises(InputError, match=message):
        answers(text, ONE)


def test_dedupes_cleaned_records_are_found_by_their_cells(answers):
    cafe, other = {"name": "cafe noir", "price": 7}, {"name": "cafe noir ltd", "price": 7.5}
    tea, absent = {"name": "tea room", "price": None}, {"name": "tea room", "price": 2}
    saved = {
        "distinct": [[cafe, tea], [cafe, absent]],
        "match": [{"__class__": "tuple", "__value__": two} for two in ([cafe, other], [tea, tea])],
    }
    assert answers(json.dumps(saved), TWO) == [(0, 2, 0), (0, 3, 1), (1, 2, 1)]


def filled_in(records, left, right):
    text = b"".join(encoded(question_sheet(records, np.array(left), np.array(right)), None))
    return read(text.decode()).assign(same="y")


def test_questions_have_the_shape_of_answers(answers):
    questions = filled_in(TWO, [0, 1], [3, 4])
    assert ",".join(questions) == (
        "same,source_dataset_l,id_l,source_dataset_r,id_r,name_l,name_r,price_l,price_r"
    )
    assert answers(questions.to_csv(index=False), TWO) == [(0, 3, 1), (1, 4, 1)]


def test_a_column_called_id_is_not_taken_for_the_ids(answers):
    records = keyed(A.assign(key=["x", "y", "z"], unique_id=["z", "x", "y"]), id="key")
    assert answers(filled_in(records, [0], [1]).to_csv(index=False), records) == [(0, 1, 1)]


def test_answers_by_row_number_follow_their_records_when_rows_move(answers):
    a, b = A[:2].drop(columns="id"), B.drop(columns="id")
    questions = filled_in(keyed({"a": a, "b": b}), [0, 1], [2, 3])
    assert questions["id_r"].tolist() == ["1", "2"]
    text = questions.to_csv(index=False)
    assert answers(text, keyed({"a": a[::-1], "b": b})) == [(0, 3, 1), (1, 2, 1)]
    assert answers(text, keyed({"a": a, "b": b[1:]})) == [(1, 2, 1)]


def test_saving_an_answer_replaces_that_pairs_line_and_keeps_the_others(tmp_path):
    def saved(left, right, mark):
        save_answers(path, TWO, np.array(left, int), np.array(right, int), mark)
        return triples(read_answers([path], TWO, ReadingOptions()))

    path = tmp_path / "answers.csv"
    assert saved([], [], None) == []
    assert saved([0], [3], "y") == [(0, 3, 1)]
    read(path).assign(note="mine").to_csv(path, index=False)
    assert saved([1], [4], "n") == saved([4], [1], "n") == [(0, 3, 1), (1, 4, 0)]
    assert read(path)["note"].tolist() == ["mine", ""]
    assert saved([3], [0], None) == [(1, 4, 0)]


def test_answers_whose_ids_now_name_other_records_are_refused(answers):
    rows = read("id,name\n" + "".join(f"{k},n{k}\n" for k in range(10)))
    text = filled_in(keyed(rows), range(5), range(5, 10)).to_csv(index=False)
    with pytest.raises(InputError, match="this id on another record"):
        answers(text, keyed(rows.assign(id=rows["id"].to_numpy()[::-1])))
