"""Both clients on a public server that has no EMAIL_URL."""

import pytest
from playwright.sync_api import expect

from tests.support.players import PASSWORD, ok
from tests.support.postgres import sqlite_run
from tests.support.server import Site
from tests.terminal.conftest import play  # noqa: F401
from tests.web.visitor import PHONE

pytestmark = sqlite_run


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), EIGHTS_PUBLIC_URL="http://cards.test") as site:
        yield site.serve("--no-worker")


def test_the_web_client_offers_nothing_that_needs_mail(server, visit):
    visitor = visit(screen=PHONE, fresh=True).go()
    visitor.button("Sign up").click()
    expect(visitor.button("Create account")).to_be_visible()
    expect(visitor.field("E-mail (optional)")).to_have_count(0)
    visitor.go("reset").sees("This server sends no mail.")
    ana = server.player()
    ok(ana.http.patch("me/", json={"email": "ana@example.org", "password": PASSWORD}))
    visitor.go().log_in(ana.name)
    expect(visitor.link("Clubs")).to_be_visible()
    visitor.go("rules").go()
    expect(visitor.page.locator("main")).not_to_contain_text("mail")
    visitor.go("settings").sees("ana@example.org is not used")
    visitor.check_access()
    visitor.field("Your password").fill(PASSWORD)
    visitor.button("Remove address").click()
    visitor.sees("Your address is removed.", "#toasts")
    expect(visitor.page.locator("main")).not_to_contain_text("mail", ignore_case=True)


def test_the_terminal_asks_for_no_address(server, play):  # noqa: F811
    console = play("--url", server.url)
    console.sees("Log in or register?")
    console.types("r", then="Choose a name:")
    console.types("zoe", then="Choose a password")
    console.types(PASSWORD, then="again")
    console.types(PASSWORD, then="zoe's games")
