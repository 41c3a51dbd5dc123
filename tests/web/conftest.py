import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import need

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    # The same engine without the browser's own window opens a page in a third of the time.
    program = shutil.which("chromium-headless-shell") or need("chromium")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def tab(browser):
    """A page that fails the test if it logs an error, or asks for anything but a file."""
    tab, problems = browser.new_page(), []

    def note_failure(request):
        # Leaving a page that is still loading aborts its requests.
        if request.failure != "net::ERR_ABORTED":
            problems.append(request.url)

    tab.on("console", lambda message: problems.append(message.text))
    tab.on("pageerror", lambda error: problems.append(str(error)))
    tab.on("requestfailed", note_failure)
    tab.on("request", lambda asked: asked.url.startswith("file:") or problems.append(asked.url))
    yield tab
    tab.close()
    assert problems == []
