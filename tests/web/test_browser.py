"""Both jobs from start to finish, in a real browser and against the real commands."""

import json
import os
import shlex
import signal
import sys
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.patterns.teach.people import ARABIC, FORMULA, MARKUP, answers_in, two_tables

pytestmark = pytest.mark.skipif(os.name == "nt", reason="it stops the servers with signals")
TABLES = ("customers.csv", "members.csv")


def settle(page):
    page.wait_for_function("() => !document.querySelector('[aria-busy], [data-opening]')")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def search(page, text):
    press(page, "/")
    page.keyboard.insert_text(text)
    press(page, "Enter")


def names(page, within="main"):
    return page.locator(f"{within} .name").all_inner_texts()


def fits_every_width(page):
    for width in (1400, 400):
        page.set_viewport_size({"width": width, "height": 600})
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@contextmanager
def full_disk(served):
    """No file of that process may grow. Only Linux can do this to another process."""
    import resource

    earlier = resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE, (1, earlier[1]))
    yield
    resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE, earlier)


def test_teaching(start, new_tab, pbound, tmp_path):
    person, file = two_tables(tmp_path), tmp_path / "answers.csv"
    served = start("teach", *TABLES)
    page, given = new_tab(served.address), []

    def answer():
        left, right = names(page)
        given.append(({left, right}, "ny"[person[left] == person[right]]))
        press(page, given[-1][1])
        assert answers_in(file) == given

    answer()
    asked = names(page)
    page.reload()
    assert names(page) == asked
    fits_every_width(page)

    # The second half of a double click comes when the next question is already there.
    button = page.get_by_role("button", name="Unsure")
    button.click()
    expect(page.locator("#answers")).to_have_text("2")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    settle(page)
    assert answers_in(file) == [*given, (set(asked), "?")]
    press(page, "u")
    assert (names(page), answers_in(file)) == (asked, given)

    if sys.platform == "linux":
        with full_disk(served):
            press(page, "y")
        expect(page.get_by_role("alert")).to_contain_text("Not saved. Cannot write")
        assert (names(page), answers_in(file)) == (asked, given)
    answer()
    expect(page.get_by_role("alert")).to_be_hidden()

    served.stop()
    press(page, "n")
    expect(page.get_by_role("alert")).to_contain_text("Not saved. pbound does not answer")
    served = start("teach", *TABLES, "--into", "at the end.csv")
    page.goto(served.address)
    assert set(names(page)) not in [pair for pair, _ in given]
    answer()
    expect(page.locator("#effect")).to_contain_text("The last answer")

    press(page, "g")
    search(page, "customers:1")
    expect(page.get_by_text(MARKUP, exact=True)).to_be_visible()
    assert page.get_by_text(ARABIC).evaluate("cell => getComputedStyle(cell).direction") == "rtl"
    press(page, "g")
    fits_every_width(page)
    page.locator("tr.opening", has_text="2 records").last.get_by_role("link").click()
    members = page.locator("#members tbody tr")
    expect(members).to_have_count(2)
    pair = {name.strip() for name in members.locator("th").all_inner_texts()}
    press(page, "j", "j", "w")
    expect(page.locator("h1")).to_contain_text("are in one group")
    expect(page.locator(".sum")).to_contain_text("A link needs")
    press(page, "b", "j", "j", "x", "s")
    expect(members).to_have_count(1)
    assert answers_in(file)[-1] == (pair, "n")
    [other] = pair - {members.locator("th").inner_text().strip()}
    search(page, other)
    fits_every_width(page)
    page.get_by_role("button", name="Join").click()
    expect(members).to_have_count(2)
    assert answers_in(file)[len(given) :] == [(pair, "y")]

    press(page, "r")
    with page.expect_download() as download:
        press(page, "d")
    rows = Path(download.value.path()).read_bytes()
    assert f"'{FORMULA}".encode() in rows
    repeat, certify = (shlex.split(page.inner_text(name))[1:] for name in ("#repeat", "#certify"))
    assert served.stop(signal.SIGINT) == 0
    assert (tmp_path / "at the end.csv").read_bytes() == rows
    (tmp_path / "at the end.csv").unlink()
    assert pbound(*repeat).status == 0
    assert (tmp_path / "at the end.csv").read_bytes() == rows
    assert pbound(*certify, "--size", 3).status == 0
    assert not list(tmp_path.glob(".*"))


def test_reviewing(start, new_tab, pbound, tmp_path):
    towns = ["Aberdeen", ARABIC, MARKUP]
    records = pd.DataFrame({"town": [town for town in towns for _ in "12"]})
    records["id"] = [f"{row // 2}-{row % 2}" for row in records.index]
    # Only a search finds this match.
    records.loc[len(records)] = "Zzyzx", "0-2"
    records["guess"] = "the matcher's " + records.id.str[0].replace("1", "0")
    records.to_csv(tmp_path / "towns.csv", index=False)
    pbound("audit", "draw", "towns.csv", "--predicted", "guess", "--into", "audit", "--size", 6)
    review = ("audit", "review", "audit", "--web", "--reviewer")

    def opened(served):
        page = new_tab(served.address)
        settle(page)
        return page

    def draw(page):
        return page.inner_text("#draw")

    def mark_matches(page):
        [drawn] = names(page, ".drawn")
        for name in sorted(set(records.id[records.id.str[0] == drawn[0]]) - {drawn}):
            if name not in names(page):
                search(page, name)
            page.locator("[data-row]", has_text=name).get_by_role("button", name="Same").click()
            settle(page)
        assert "the matcher's" not in page.content()

    first, second = start(*review, "Ann"), start(*review, "Bo")
    ann, beside, bo = opened(first), opened(first), opened(second)
    assert len({draw(page) for page in (ann, beside, bo)}) == 3
    fits_every_width(ann)

    # Enter alone asks before it records that nothing matches.
    skipped = draw(beside)
    press(beside, "Enter")
    expect(beside.get_by_text("Press Enter again")).to_be_visible()
    press(beside, "s")
    assert draw(beside) != skipped
    press(beside, "u")
    assert draw(beside) == skipped
    beside.close()

    pressed, own = ann.locator("[aria-pressed=true]"), draw(ann)
    if sys.platform == "linux":
        with full_disk(first):
            press(ann, "n")
        expect(ann.get_by_role("alert")).to_contain_text("Not saved.")
    press(ann, "?")
    ann.reload()
    settle(ann)
    assert (draw(ann), pressed.all_inner_texts()) == (own, ["?"])
    first.stop()
    first = start(*review, "Ann")
    ann.goto(first.address)
    settle(ann)
    assert (draw(ann), ann.locator("[aria-pressed=true]").all_inner_texts()) == (own, ["?"])
    ann.locator("[data-row]").first.get_by_role("button", name="No").click()
    settle(ann)

    while working := [page for page in (ann, bo) if page.locator("#draw").count()]:
        for page in working:
            mark_matches(page)
            page.click("#finish")
            settle(page)
    expect(ann.locator("#reviewed")).to_have_text("6")
    expect(ann.get_by_text("Every draw is reviewed")).to_be_visible()
    headline = " ".join(ann.inner_text("h1").split())
    with ann.expect_download() as download:
        press(ann, "d")
    download.value.save_as(tmp_path / "sent.html")
    press(ann, "g")
    search(ann, own)
    assert draw(ann) == own and "Same" in ann.locator("[aria-pressed=true]").all_inner_texts()

    assert first.stop(signal.SIGTERM) == second.stop(signal.SIGINT) == 0
    outcome = pbound("audit", "report", "audit", "--html", "report.html", "-o", "report.json")
    assert headline in " ".join(outcome.out.split())
    for name in ("sent.html", "report.html"):
        ann.goto((tmp_path / name).as_uri())
        assert ann.inner_text("h1") == headline
        assert ann.locator("img").evaluate("picture => picture.naturalWidth") > 0
    report = json.loads((tmp_path / "report.json").read_bytes())
    assert report["draws"]["reviewed"] == 6
    assert {error["id"][0] for error in report["errors"]} <= {"0", "1"}
    assert report["candidates"][0]["metrics"]["bcubed_recall"]["estimate"] == 1
    journal = (tmp_path / "audit" / "answers.jsonl").read_text(encoding="utf-8")
    assert '"Ann"' in journal and '"Bo"' in journal
