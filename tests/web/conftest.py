import os

import pytest

from tests.web.servers import BROWSERS, QUIET, Served, find_browser

NO_BROWSER = f"The browser tests were skipped: PATH has none of {', '.join(BROWSERS)}."


# For one module only: while Playwright is open, no other event loop can run in this thread.
@pytest.fixture(scope="module")
def browser():
    if (program := find_browser()) is None:
        if os.environ.get("PBOUND_NEED_BROWSER"):
            pytest.fail("PBOUND_NEED_BROWSER is set, and no browser is on PATH.")
        pytest.skip(NO_BROWSER)
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def new_tab(browser):
    """A script's error, or anything that the security policy blocks, fails the test."""
    context, faults = browser.new_context(viewport={"width": 400, "height": 600}), []

    def open_tab(address):
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.goto(address)
        return page

    yield open_tab
    context.close()
    assert not faults


@pytest.fixture
def start(tmp_path):
    started = []

    def start_one(*arguments):
        started.append(Served(tmp_path, *arguments))
        return started[-1]

    yield start_one
    for served in started:
        served.stop()
