"""A person at a browser."""

import json
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.players import PASSWORD
from tests.support.server import eventually
from tests.web import handover

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 640}
LOW_PHONE = {"width": 360, "height": 560}
# A table asks for a plan to offer unprompted, and any test's game may end while it does.
LATE_OFFER = 409, "/plan/offer/"
# Axe.run would load axe-core again each time, and carry back every check that passed.
FIND_VIOLATIONS = """axe.run({
    resultTypes: ["violations"],
    preload: false,
    rules: { "target-size": { enabled: true } },
}).then((results) => results.violations)"""
REFILL_STORAGE = """(items) => {
    [localStorage, sessionStorage].forEach((storage) => storage.clear());
    Object.assign(localStorage, items);
}"""
# With no graphics card, blurring them is most of the work of painting a table. They move nothing
# and take no click.
NO_SHADOWS = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("*, ::before, ::after { box-shadow: none !important }");
    document.adoptedStyleSheets = [sheet];
}"""
# Resolves after the client's own listener has run, and so has made the old page inert.
CHANGE_ADDRESS = """(hash) => location.hash === hash || new Promise((resolve) => {
    addEventListener("hashchange", () => resolve(), { once: true });
    location.hash = hash;
})"""


class Visitor:
    """`errors` has what the console reports. The fixture fails a test that leaves any."""

    def __init__(self, context, url):
        self.context, self.url = context, url
        self._reported, self._accepted = [], []
        context.on("weberror", lambda error: self._reported.append(str(error.error)))
        context.on("console", self._note)
        # The browser can reach no other host, and hearing of every request would slow each load.
        context.on("requestfailed", self._check_origin)
        context.add_init_script(NO_SHADOWS + handover.COUNT_REQUESTS)
        self._page, self._put_down = context.new_page(), False

    @property
    def page(self):
        """Using it before `go` unloads the client that an earlier test left, so it starts bare."""
        if self._put_down:
            self._unload()
        return self._page

    @page.setter
    def page(self, tab):
        self._page = tab

    def _note(self, message):
        # Chromium asks for that icon at the page where a visitor waits between tests.
        if message.type == "error" and not message.location["url"].endswith("/favicon.ico"):
            self._reported.append(f"{message.text} at {message.location['url']}")

    def _check_origin(self, request):
        if not request.url.removeprefix("blob:").startswith(f"{self.url}/"):
            self._reported.append(f"Asked another host for {request.url}")

    @property
    def errors(self):
        return [
            error
            for error in self._reported
            if not any(_is(error, *kind) for kind in (LATE_OFFER, *self._accepted))
        ]

    def tolerate(self, what, at=""):
        """Chromium logs each refused or broken request. Accepts one kind for the whole test.

        `what` is a status or a part of the message, and `at` a part of the address.
        """
        self._accepted.append((what, at))

    def excuse(self, what, at=""):
        """Tolerates a kind of error that must occur. Its report may lag behind the page."""
        self.tolerate(what, at)
        self._until(lambda: any(_is(error, what, at) for error in self._reported))

    def _until(self, check):
        # Playwright delivers events only during a call to it.
        return eventually(lambda: check() or self.page.wait_for_timeout(1) or check())

    @contextmanager
    def holding(self, pattern):
        """Keeps matching requests from the server until the block ends.

        Gives a function that waits until one has been made.
        """
        held = []

        def hold(route):
            if held is None:
                route.continue_()
            else:
                held.append(route)

        self.page.route(pattern, hold)
        yield lambda: self._until(lambda: held)
        waiting, held = held, None
        for route in waiting:
            route.continue_()

    def leave(self):
        """Waits for the next test. A client that met errors is unloaded, as it may still retry."""
        self.page.unroute_all(behavior="ignoreErrors")
        self.context.set_offline(False)
        untroubled = self._shows_the_client() and not (self._reported or self._accepted)
        if untroubled and self.page.evaluate(handover.PUT_DOWN):
            self.page.mouse.move(0, 0)
            self._put_down = True
        else:
            self._unload()

    def _unload(self):
        """To a page of the same origin, which keeps Chromium's process."""
        self._put_down = False
        self._page.goto(f"{self.url}/healthz")

    def _shows_the_client(self):
        return self._page.url.startswith(f"{self.url}/#")

    def start_again(self, player, pace, screen):
        self._page.evaluate(REFILL_STORAGE, _stored(player, pace))
        self._page.set_viewport_size(screen)
        self._reported.clear()
        self._accepted.clear()
        return self

    def go(self, route=""):
        """Returns once the new page is on show, so that nothing is found on the old one."""
        if self._put_down:
            self._put_down = False
            self.page.evaluate(handover.TAKE_UP, f"#/{route}")
        elif self._shows_the_client():
            self.page.evaluate(CHANGE_ADDRESS, f"#/{route}")
        else:
            self.page.goto(f"{self.url}/#/{route}")
        self.page.locator("main:not([inert]) h1").wait_for(state="attached")
        return self

    def sit(self, game):
        self.go(f"games/{game['id']}")
        expect(self.page.locator(".felt")).to_be_visible()
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def from_menu(self, name):
        """One of the table's buttons, which on a narrow screen are behind its menu."""
        if self.button("Table menu").is_visible():
            self.button("Table menu").click()
        self.button(name).click()

    def confirm(self, verb):
        self.page.locator("dialog").get_by_role("button", name=verb, exact=True).click()

    def card(self, card):
        return self.page.locator(f'.hand [data-card="{card}"]')

    def hand(self, selector=".held"):
        cards = self.page.locator(f".hand {selector}")
        return set(cards.evaluate_all("cards => cards.map(card => card.dataset.card)"))

    def sees(self, text, within="main"):
        expect(self.page.locator(within)).to_contain_text(text)

    def awaits_turn(self):
        self.sees("Your turn", ".prompt")

    def sign_up(self, name, password=PASSWORD):
        self.page.locator(".tabs").get_by_role("button", name="Sign up").click()
        self.field("Username").fill(name)
        self.field("Password").fill(password)
        self.button("Create account").click()

    def log_in(self, name, password=PASSWORD):
        self.page.locator(".tabs").get_by_role("button", name="Log in").click()
        self.field("Username").fill(name)
        self.field("Password").fill(password)
        self.page.keyboard.press("Enter")

    def check_access(self):
        """No serious axe-core finding, WCAG 2.2's `target-size` included, and nothing too wide."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        violations = self.page.evaluate(FIND_VIOLATIONS)
        serious = [
            (violation["id"], [node["html"] for node in violation["nodes"]])
            for violation in violations
            if violation["impact"] in ("serious", "critical")
        ]
        assert not serious
        width = self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"]


def _is(error, what, at):
    # A bare number could as well be part of a port or an id.
    return (f"status of {what} " if isinstance(what, int) else what) in error and at in error


def _stored(player, pace):
    items = {"eights.pace": pace}
    if player:
        items["eights.login"] = json.dumps({"username": player.name, "token": player.token})
    return items


def storage(url, player, pace):
    stored = [{"name": name, "value": value} for name, value in _stored(player, pace).items()]
    return {"origins": [{"origin": url, "localStorage": stored}]}
