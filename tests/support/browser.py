"""The system's Chromium, driven by Playwright."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.support.needs import missing

NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET = [
    *("--disable-background-networking", "--disable-component-update", "--disable-quic"),
    # Chromium would load pages of its own for each new context, doubling the time a test takes.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton",
]


@pytest.fixture(scope="module")
def browser():
    """For one module only: while Playwright runs, this thread has an event loop."""
    path = os.environ.get("EIGHTS_TEST_CHROMIUM") or next(
        filter(None, map(shutil.which, NAMES)), ""
    )
    if not path:
        missing("Chromium")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield chromium
        chromium.close()
