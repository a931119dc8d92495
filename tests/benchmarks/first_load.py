"""The web client's first load over a slow connection, against release 1.1's."""

import asyncio
from contextlib import ExitStack
from functools import partial

from playwright.async_api import async_playwright

from tests.benchmarks.load import turn_about
from tests.benchmarks.ours import running_ours
from tests.benchmarks.report import at_most, ratio, spread, table
from tests.benchmarks.revision import RELEASE, exported
from tests.support.browser import NAMES, QUIET, SHELL, _path
from tests.web.visitor import storage

_SLOW_LINE = {"latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 200_000}
_NOTE_WHEN_USABLE = """window.usable = new Promise((resolve) => {
    const shown = () => [...document.querySelectorAll("main:not([inert]) button")].some(
        (button) => button.textContent === "%s");
    new MutationObserver(() => shown() && resolve(performance.now()))
        .observe(document, { childList: true, subtree: true, attributes: true });
})"""


async def first_load(options):
    """an invitation's link and Home with an empty cache, against release 1.1"""
    with ExitStack() as stack:
        # In 1.1 a newcomer could not sit down before signing up.
        ways_in = {"Sit down": {}, "Create account": stack.enter_context(exported(RELEASE))}
        sides = [
            await _pages(stack.enter_context(running_ours(11, **env)), way_in)
            for way_in, env in ways_in.items()
        ]
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(
                executable_path=_path(SHELL, *NAMES), args=QUIET
            )
            rows = []
            for name in sides[0]:
                measures = [partial(_load, browser, *pages[name]) for pages in sides]
                times = await turn_about(measures, options.runs)
                share = ratio(*times)
                rows.append([name, *map(spread, times), share, at_most(share, 0.5)])
            await browser.close()
    table(
        "The first load of the web client",
        f"Chromium with 150 ms of latency and 1.6 Mbit/s; {options.runs} runs.",
        ["Until usable, ms", "Crazy Eights", "1.1.0", "Ratio", "Target"],
        rows,
    )


async def _pages(ours, way_in):
    """By name: the server, the route, who is logged in, and the button that is waited for."""
    visitor, *hosts = ours.accounts
    connection = await ours.connect()
    for host in hosts:
        await connection.json(host.post("games/"), 201)
    for host in hosts[:3]:
        game = await connection.json(host.post("games/", players=2), 201)
        await connection.json(visitor.post(f"games/{game['id']}/join/"))
    game = await connection.json(hosts[0].post("games/", visibility="private"), 201)
    connection.close()
    url, link = ours.server.url, f"games/{game['id']}?invite_code={game['invite_code']}"
    return {
        "An invitation's link, for a newcomer": (url, link, None, way_in),
        "An invitation's link, logged in": (url, link, visitor, "Take a seat"),
        "Home": (url, "", visitor, "Play against bots"),
    }


async def _load(browser, url, route, player, button):
    async with await browser.new_context(storage_state=storage(url, player, "instant")) as context:
        await context.add_init_script(_NOTE_WHEN_USABLE % button)
        page = await context.new_page()
        devtools = await context.new_cdp_session(page)
        await devtools.send("Network.enable")
        await devtools.send("Network.emulateNetworkConditions", {"offline": False, **_SLOW_LINE})
        await page.goto(f"{url}/#/{route}", wait_until="commit")
        return await asyncio.wait_for(page.evaluate("usable"), 30)
