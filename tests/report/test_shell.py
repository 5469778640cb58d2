import shlex

import pytest

from pattern_bounds.report.shell import command_line


def test_a_posix_shell_splits_the_line_into_the_same_words():
    words = ["pbound", "my files/a b.csv", "it's", "$(rm x)", "", "a;b"]
    assert shlex.split(command_line(words, windows=False)) == words


@pytest.mark.parametrize(
    ("word", "written"),
    [
        (r"C:\data\found.csv", r"C:\data\found.csv"),
        (r"C:\My Data\found.csv", r'"C:\My Data\found.csv"'),
        ("R&D.csv", '"R&D.csv"'),
        ("a,b", '"a,b"'),
        ("it's $5.csv", "'it''s $5.csv'"),
    ],
)
def test_windows_gets_its_own_quotes(word, written):
    assert command_line(["pbound", word], windows=True) == f"pbound {written}"
