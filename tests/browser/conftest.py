import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.people import People
from tests.servers import need

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# The headless shell opens pages with about a third of the work, so it comes first.
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]

expect.set_options(timeout=20_000)


def launch(playwright):
    names = [os.environ.get("CHROMIUM", ""), *PROGRAMS]
    found = next(filter(None, map(shutil.which, names)), None)
    program = need(found, "Chromium", "apt-get install chromium-headless-shell, or set CHROMIUM to its path")
    return playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: while Playwright's event loop runs, Django's test client cannot."""
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def people(browser, server):
    """Opens a browser for each person. A script error or a breach of the CSP fails the test."""
    people = People(browser, server)
    yield people
    people.leave()
    assert people.errors == []
