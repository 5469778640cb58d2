"""Answers `teach` in a real browser from the truth: how soon the next question comes, and F1."""

import os
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import Page, sync_playwright

from benchmarks.figures import Figures
from pattern_bounds.patterns.data.accuracy import pair_accuracy
from tests.web.servers import QUIET, Served, find_browser

SETS = ("abt_buy", "chicago", "walmart_amazon")
ANSWERS, PAUSE_MILLISECONDS = 200, 300
# From the key to the frame that shows the next page.
STOPWATCH = """() => {
  window.waits = [];
  let pressed = null;
  addEventListener("keydown", (event) => (pressed = event.timeStamp));
  new MutationObserver(() => {
    const since = pressed;
    if (since === null || !document.querySelector(".name")) return;
    pressed = null;
    requestAnimationFrame(() => waits.push(performance.now() - since));
  }).observe(document.body, { childList: true });
}"""


def measure(scale: float) -> list[Figures]:
    if not (data := os.environ.get("PBOUND_REAL_DATA")) or not (program := find_browser()):
        return []
    answers = max(1, round(ANSWERS * scale))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        folders = (Path(data, "records", name).resolve() for name in SETS)
        rows = [taught(browser.new_page(), folder, answers) for folder in folders]
    method = (
        f"A script in Chromium gives {answers} true answers, pausing {PAUSE_MILLISECONDS} ms, "
        "while the server learns. Two tables are linked one to one. A wait runs from the key to "
        "the next question."
    )
    header = ("set", "pair F1 before", "after", "median wait, ms", "95th percentile", "longest")
    return [Figures("Teaching in a browser", method, header, rows)]


def taught(page: Page, folder: Path, answers: int) -> list[str]:
    tables = sorted(map(str, folder.glob("[ab].csv.gz")))
    truth = pd.read_csv(folder / "truth.csv.gz", dtype=str)
    entity = truth.entity.set_axis(truth.source + ":" + truth.id if tables[1:] else truth.id)
    with tempfile.TemporaryDirectory() as work:
        served = Served(work, "teach", *tables, "--links", "one-to-one" if tables[1:] else "all")
        try:
            before = _pair_f1(page, served, entity)
            page.goto(served.address)
            page.evaluate(STOPWATCH)
            for given in range(1, answers + 1):
                left, right = entity[page.locator(".name").all_inner_texts()]
                page.keyboard.press("y" if left == right else "n")
                page.wait_for_function("given => waits.length === given", arg=given)
                page.wait_for_timeout(PAUSE_MILLISECONDS)
            waits = np.percentile(page.evaluate("waits"), (50, 95, 100))
            after = _pair_f1(page, served, entity)
        finally:
            page.close()
            served.stop()
    return [folder.name, f"{before:.3f}", f"{after:.3f}", *(f"{wait:.0f}" for wait in waits)]


def _pair_f1(page: Page, served: Served, entity: pd.Series) -> float:
    page.goto(served.address.replace("/?", "/result?"))
    with page.expect_download(timeout=0) as download:
        page.keyboard.press("d")
    rows = pd.read_csv(download.value.path(), dtype=str)
    names = rows.source_dataset + ":" + rows.id if "source_dataset" in rows else rows.id
    return pair_accuracy(pd.factorize(rows.discovered)[0], pd.factorize(entity[names])[0])[2]
