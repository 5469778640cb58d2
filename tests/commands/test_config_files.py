import json

import pytest

from pattern_bounds.commands.config import Setting, read_config
from pattern_bounds.errors import InputError
from tests.reading.files import write

CLEAN = "delta: 1e-3\npattern: no\nid: 010\nfeatures: [é, 2024-01-01]\nscore: ~\n"
VALUES = {
    "delta": "1e-3",
    "pattern": "no",
    "id": "010",
    "features": ["é", "2024-01-01"],
    "score": None,
}


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(": ", ":\t").replace("\n", "\t# why\r\n"),
        CLEAN.replace(": ", ":\u00a0"),
        CLEAN.replace("[é, 2024-01-01]", "\n- é\n\t\n- '2024-01-01'").replace("~", ""),
        CLEAN.replace("010", "!!str 010"),
        f"---\n{CLEAN}---\n",
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        json.dumps(VALUES),
        json.dumps(VALUES, indent="\t"),
    ],
)
def test_values_stay_as_typed(content, tmp_path):
    settings = read_config(write(tmp_path, content), guesses=[])
    assert {key: setting.value for key, setting in settings.items()} == VALUES


def test_lines_aliases_and_quotes(tmp_path):
    content = '# top\na: &x [p]\n\nb: *x\nc: "\t"\nd: "null"\ne: "\\ud83d\\ude00"\n'
    assert read_config(write(tmp_path, content)) == {
        "a": Setting(["p"], 2),
        "b": Setting(["p"], 4),
        "c": Setting("\t", 5),
        "d": Setting("null", 6),
        "e": Setting("😀", 7),
    }


def test_a_file_of_comments_sets_nothing(tmp_path):
    assert read_config(write(tmp_path, "# later\n")) == {}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a: 1\nb: 2\na: 3\n", "line 3: 'a' is already set on line 1"),
        ("a:\n\t- x\n", "line 2: the line is indented with a tab"),
        ("- a\n", "line 1: this is not a setting"),
        ("delta=0.05\n", "line 1: this is not a setting"),
        ("a: 1\nb:2\nc: 3\n", "line 2: this is not valid YAML"),
        ("a: 1\nb: 'x\nc: 3\n", "line 2: this is not valid YAML"),
        ("a: 1\n---\nb: 2\n", "line 3: a second document"),
        ("a: &a [x, x]\nb: &b [*a, *a]\n", "line 2: .*nested"),
        ("a: &a [*a]\n", "line 1: .*nested"),
        ("a: 1\nb: *c\n", "line 2: .*undefined alias"),
        ("a:\n  b: 1\n", "line 2: .*nested"),
        pytest.param("a: " + "[" * 100_000, "nested", id="brackets"),
        ("a: !!python/name:math.pi\n", "line 1: the tag"),
        ("a: [x, null]\n", "line 1: a list has an empty"),
        ("a: 1\nb: \x01\n", "line 2: there is a control character"),
        ('a: "\\UFFFFFFFF"\n', "names no character"),
        pytest.param(
            f"a: &a [{'x,' * 500}]\n" + "".join(f"k{i}: *a\n" for i in range(250)),
            "more than 100,000 values",
            id="aliases",
        ),
        pytest.param("#" * 2**21, "larger than 1 MiB", id="size"),
    ],
)
def test_a_bad_config_is_refused_with_its_line(content, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read_config(write(tmp_path, content))
