import base64
import html
import re
import shlex

import numpy as np
import pandas as pd
import pytest

import pattern_bounds
from pattern_bounds.report.result import Notice
from pattern_bounds.web.reports.warnings import fit_to_send
from tests.patterns.teach.people import MARKUP

# Every cell that must not leave holds this word.
PRIVATE = "private"


def page_of(path):
    """Its source, and its text with the picture's."""
    source = path.read_text(encoding="utf-8")
    [picture] = re.findall(r'src="data:image/svg\+xml;base64,([^"]+)"', source)
    assert not re.search(r"<script|<img src=x|(href|src)=\"(?!data:)|url\(|@import", source)
    return source, html.unescape(source + base64.b64decode(picture).decode())


@pytest.fixture
def records():
    rows = np.arange(60)
    guesses = np.where(rows < 20, "-1", [f"{PRIVATE}{row // 3}" for row in rows])
    return pd.DataFrame(
        {
            "id": [f"{PRIVATE}-{row}{MARKUP}" for row in rows],
            "pattern": [f"{PRIVATE}{row // 2}" for row in rows],
            MARKUP: guesses,
        }
    )


def test_an_audits_page_quotes_records_only_with_details(records, tmp_path):
    path = tmp_path / "page.html"
    report = pattern_bounds.audit_labels(records, predicted=[MARKUP], html=path, min_recall=0.99)
    text = page_of(path)[1]
    assert PRIVATE not in text
    assert f"{report.candidates[0].metrics.bcubed_recall.estimate:.3f}" in text
    for said in (report.gate.text, report.assumptions[0].text, "stand-in-cluster", MARKUP):
        assert said in text
    pattern_bounds.audit_labels(records, predicted=[MARKUP], html=path, details=True)
    text = page_of(path)[1]
    assert report.errors[0].id in text and report.warnings[0].text in text


def test_discovers_page_names_a_command_that_repeats_it(pbound, tmp_path):
    random = np.random.default_rng(0)
    names = [PRIVATE + "".join(random.choice(list("abcdefghij"), 9)) for _ in range(40)]
    names += [f"{name[:-1]}x" for name in names[:20]]
    pd.DataFrame({"id": [f"{PRIVATE}{n}" for n in range(60)], "name": names}).to_csv(
        tmp_path / "my names.csv", index=False
    )
    (tmp_path / "said.csv").write_text(
        f"id_l,id_r,same\n{PRIVATE}0,{PRIVATE}1,y\n{PRIVATE}0,{PRIVATE}1,n\n", encoding="utf-8"
    )
    (tmp_path / "run.yaml").write_text("answers: said.csv\nthreshold: 2\n", encoding="utf-8")
    first = pbound("discover", "my names.csv", "-c", "run.yaml", "--json", "--html", "page.html")
    text = page_of(tmp_path / "page.html")[1]
    assert f"Found {first.report['patterns']} patterns in 60 rows." in text
    assert PRIVATE in first.err and PRIVATE not in text
    assert "Some answers conflict" in text
    command = shlex.split(re.search("<pre>(.*)</pre>", text)[1])
    assert pbound(*command[1:], "--json").report == first.report


def test_a_breakdown_by_a_columns_values_needs_details(tmp_path):
    random = np.random.default_rng(0)
    truth, noise = random.normal(size=(2, 60))
    frame = pd.DataFrame({"unique_id": [f"{PRIVATE} a", f"{PRIVATE} b"] * 30, "y": truth})
    frame = frame.assign(ds=np.arange(60) // 2, good=truth + noise / 3, bad=truth + noise)
    for details in (False, True):
        pattern_bounds.compare(frame, by="series", html=tmp_path / "page.html", details=details)
        text = page_of(tmp_path / "page.html")[1]
        assert (PRIVATE in text) == details
        assert "pbound compare '<DataFrame>' --by series" in text.replace('"', "'")
        assert "30 of 30" in text or "0 of 30" in text


def test_a_warning_that_is_not_known_to_be_safe_keeps_only_its_id():
    [sent] = fit_to_send([Notice(id="brand-new", text=PRIVATE)], details=False)
    assert sent.id == "brand-new" and PRIVATE not in sent.text


def test_a_page_never_replaces_an_input(pbound, records, tmp_path):
    records.to_csv(tmp_path / "a.csv", index=False)
    outcome = pbound("audit", "labels", "a.csv", "--predicted", "id", "--html", "a.csv")
    assert outcome.status == 2 and "also an input" in outcome.err
