import gzip
import json
import os
import re

import pandas as pd
import pytest

from pattern_bounds.report.text import confidence, rounded_up

MIXING = ("mixing", "--losses", "--independent")


def test_a_file_a_pipe_and_gzip_give_one_table(pbound, losses):
    from_file = pbound(*MIXING, losses)
    assert from_file.status == 0
    assert pbound(*MIXING, stdin=losses.read_bytes()) == from_file
    assert pbound(*MIXING, "-", stdin=gzip.compress(losses.read_bytes())).out == from_file.out


def test_the_table_opens_with_the_promise_rounded_up(pbound, losses):
    bound = pbound(*MIXING, losses, "--json").report["selected"]["bound"]
    opening = " ".join(pbound(*MIXING, losses).out.split("\n\n")[0].split())
    shown = re.fullmatch(
        r"The long-run mean loss of 'good' is at most (\S+) with 95% confidence, under the "
        "declared assumptions.",
        opening,
    )
    assert 0 <= float(shown[1]) - bound < 1e-4


def test_a_contradiction_or_a_useless_bound_is_said_first(pbound):
    runs = b"loss\n" + (b"0\n" * 50 + b"1\n" * 50) * 20
    assert pbound(*MIXING, stdin=runs).out.startswith("No guarantee")
    assert pbound(*MIXING, stdin=b"loss\n0.5\n").out.startswith("Not informative")


def test_names_are_printed_literally_within_100_columns(pbound, losses):
    frame = pd.read_csv(losses)
    frame.columns = ["[bold]a[/] :smile: \x1b[2J\u202e", "長" * 200]
    table = pbound(*MIXING, stdin=frame.to_csv(index=False).encode()).out
    assert r"[bold]a[/] :smile: \x1b[2J\u202e" in table
    assert "\x1b" not in table
    assert pbound(*MIXING, "--json", stdin=frame.to_csv(index=False).encode()).out.isascii()
    assert max(len(line) + line.count("長") for line in table.splitlines()) <= 100


@pytest.mark.parametrize(
    ("value", "text"),
    [(0.12341, "0.1235"), (0.5, "0.5000"), (99999.1, "100000"), (1.00001e-9, "1.001e-9"), (0, "0")],
)
def test_rounding_up(value, text):
    assert rounded_up(value) == text


def test_confidence_is_never_rounded():
    assert (confidence(0.05), confidence(0.1), confidence(1e-9)) == ("95%", "90%", "99.9999999%")


@pytest.mark.parametrize(
    "arguments",
    [
        ("--delta", "nan"),
        ("--delta", "0"),
        ("--max-risk", "inf"),
        ("--max-loss", "0.5"),
        ("--seed", "-1"),
        ("--ar1", "0.5"),
        ("--plot", "plot.gif"),
        ("--plot", "absent/plot.png"),
        ("--config", "absent.yaml"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_the_report(pbound, losses, tmp_path, arguments):
    (tmp_path / "report.json").write_text("earlier")
    outcome = pbound(*MIXING, losses, "-o", "report.json", *arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert re.fullmatch(r"error: .*\n", outcome.err)
    assert (tmp_path / "report.json").read_text() == "earlier"


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_an_input_is_never_overwritten(pbound, losses, tmp_path, link):
    before = losses.read_bytes()
    link(losses, tmp_path / "alias.png")
    for arguments in (("-o", losses), ("-o", "alias.png"), ("--plot", "alias.png")):
        assert "also an input" in pbound(*MIXING, losses, *arguments).err
    assert losses.read_bytes() == before


def test_a_failed_write_leaves_nothing_behind(pbound, losses, tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "report.json").write_text("earlier")
    monkeypatch.setattr(os, "fsync", full_disk)
    outcome = pbound(*MIXING, losses, "-o", "report.json")
    assert outcome.status == 2
    assert "No space left" in outcome.err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["losses.csv", "report.json"]
    assert (tmp_path / "report.json").read_text() == "earlier"


def test_the_report_and_the_plot_are_written(pbound, losses, tmp_path):
    outcome = pbound(*MIXING, losses, "--json", "-o", "report.json", "--plot", "plot.SVG")
    assert json.loads((tmp_path / "report.json").read_text()) == outcome.report
    assert b"<svg" in (tmp_path / "plot.SVG").read_bytes()


def test_a_bug_exits_70(pbound, losses, monkeypatch):
    monkeypatch.setattr("pattern_bounds.stats.exponential_sum.STEPS", ())
    outcome = pbound(*MIXING, losses)
    assert (outcome.status, outcome.out) == (70, "")
