"""A visitor who reads the made-up language, and the server that speaks it."""

import json
import os
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

from tests.support.players import ok
from tests.web.made_up.language import CODE, translate
from tests.web.visitor import Visitor

FAULTS = Path(__file__).with_name("faults.js").read_text()
LOG_IN = """(login) => {
    history.replaceState(null, "", "#/between-tests");
    localStorage.clear();
    if (login) localStorage["eights.login"] = login;
    localStorage["eights.pace"] = "instant";
    dispatchEvent(new StorageEvent("storage"));
}"""

# A pointer would first wait for the page to stand still, which is most of a tour's time.
PRESS = """(name) => {
    const within = document.querySelector("dialog[open]") ?? document.querySelector("main");
    const bare = (text) => text?.replace(/[\\u2068\\u2069]/g, "");
    const buttons = [...within.querySelectorAll("button:not([hidden], [aria-busy])")];
    const found = buttons.find((each) => [bare(each.ariaLabel), each.textContent].includes(name));
    found?.click();
    return Boolean(found);
}"""
UNFOLD = "() => document.querySelectorAll('details').forEach((each) => (each.open = true))"
CLOSE_DIALOG = """() => new Promise((resolve) => {
    const dialog = document.querySelector("dialog[open]");
    dialog.addEventListener("close", () => resolve());
    dialog.close();
})"""


def in_days(days):
    return (datetime.now(UTC) + timedelta(days=days)).isoformat()


class Stage:
    """A tour's server. Whatever a tour types must have no Latin letter: digits or Greek will do."""

    def __init__(self, server, backstage):
        self.server, self.backstage = server, backstage
        self._names = count(100200)

    def player(self, language=CODE):
        """A new account, whose username is all digits."""
        player = self.server.player(str(next(self._names)))
        ok(player.http.patch("me/", json={"language": language}))
        return player

    def value(self, expression):
        """What an expression gives backstage, such as the link that a mail would have."""
        file = self.server.site.folder / "value"
        self.backstage.run(f"with open({str(file)!r}, 'w') as file: file.write({expression})")
        return file.read_text()


class Reader(Visitor):
    """Takes English words wherever Visitor does, and looks for their translation."""

    def __init__(self, context, url):
        super().__init__(context, url)
        self.faults, self.addresses = {}, set()

    def become(self, player):
        """Logs in as a player, or out for None, as another tab would."""
        if not self._shows_the_client():
            self.go("between-tests")
        self.page.wait_for_function("() => requestsUnderWay === 0")
        login = player and json.dumps({"username": player.name, "token": player.token})
        self.page.evaluate(LOG_IN, login)
        return self

    def button(self, name):
        return super().button(translate(name))

    def link(self, name):
        return super().link(translate(name))

    def field(self, label):
        return super().field(translate(label))

    def confirm(self, verb):
        super().confirm(translate(verb))

    def sees(self, text, within="main"):
        """Give words from between the sentence's placeholders."""
        super().sees(translate(text), within)
        return self

    def press(self, name):
        """A button of the open dialog, or else of the page, even one behind a menu."""
        self.page.wait_for_function(PRESS, arg=translate(name))
        return self

    def unfold(self):
        self.page.evaluate(UNFOLD)
        return self

    def check(self):
        """Notes what is English or does not fit. The tour goes on, and fails at its end."""
        self.page.wait_for_function("() => requestsUnderWay === 0")
        address = self.page.url.removeprefix(self.url)
        if not self.page.locator(".welcome").count():
            self.addresses.add(address)
        for fault in self.page.evaluate(FAULTS):
            self.faults.setdefault(fault, address)
        if folder := os.environ.get("EIGHTS_TEST_PICTURES"):
            number = len(list(Path(folder).glob("*.png")))
            self.page.screenshot(path=f"{folder}/{number:03}.png", full_page=True)
        return self

    def check_dialog(self):
        """Checks the dialog that is about to open, and closes it."""
        self.page.wait_for_function("() => document.querySelector('dialog[open]') !== null")
        self.check().page.evaluate(CLOSE_DIALOG)

    def check_dialogs(self, *buttons):
        for name in buttons:
            self.press(name).check_dialog()
