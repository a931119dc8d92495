"""The system's Chromium, driven by Playwright."""

import asyncio
import os
import shutil
from functools import cache

import pytest
from playwright.sync_api import sync_playwright

from tests.support.needs import missing

NAMES = ("chromium", "chromium-browser", "google-chrome")
# The same engine with no browser around it, which takes less of the processor.
SHELL = "chromium-headless-shell"
FEATURES_OFF = [
    # Chromium would load pages of its own for each new context, doubling the time a test takes.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    *("PreloadTopChromeWebUI", "InitialWebUI", "WebUIReloadButton"),
    # From Playwright's list, which ours replaces. With the first, a new page drops early input.
    *("PaintHolding", "AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose"),
    *("HttpsUpgrades", "LensOverlay", "MediaRouter", "OptimizationHints", "AimEnabled"),
    *("NetworkTimeServiceQuerying", "PreconnectToSearch"),
    "SpareRendererForSitePerProcess",  # A test stays on one site, so the spare is never used.
    "RenderDocument",  # It would build a new frame and compositor for every page.
]
QUIET = [
    *("--disable-background-networking", "--disable-component-update", "--disable-quic"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    f"--disable-features={','.join(FEATURES_OFF)}",
]


def _path(*names):
    path = os.environ.get("EIGHTS_TEST_CHROMIUM") or next(
        filter(None, map(shutil.which, names)), ""
    )
    return path or missing("Chromium")


@cache
def _driver(config):
    """Playwright and its event loop, for the rest of the run."""
    playwright = sync_playwright().start()
    loop = asyncio.get_running_loop()

    def stop():
        asyncio._set_running_loop(loop)
        playwright.stop()

    config.add_cleanup(stop)
    return playwright, loop


@cache
def _launch(config, path):
    playwright, _ = _driver(config)
    return playwright.chromium.launch(executable_path=path, args=QUIET)


def whole_browser(config):
    """For what the shell lacks, such as notifications. The test must have `browser` too."""
    return _launch(config, _path(*NAMES))


@pytest.fixture(scope="module")
def browser(pytestconfig):
    """One Chromium serves every module, so that it starts once and keeps its cache.

    Playwright marks this thread as running its event loop, where Django refuses to use a database
    and no other loop can start. So the mark is there only during the modules that need it.
    """
    path = _path(SHELL, *NAMES)
    _, loop = _driver(pytestconfig)
    asyncio._set_running_loop(loop)
    try:
        yield _launch(pytestconfig, path)
    finally:
        asyncio._set_running_loop(None)
