"""A server with a name, pages, a banner and a pause, in a browser and in the terminal."""

import pytest
from playwright.sync_api import expect

from tests.support.players import PASSWORD, seat_all
from tests.support.postgres import sqlite_run
from tests.support.server import Site, eventually
from tests.terminal.conftest import play  # noqa: F401
from tests.web.conftest import visit  # noqa: F401
from tests.web.visitor import PHONE

pytestmark = sqlite_run
NAME = "The <i>Riverside</i> Thursday Evening Card Club"
TEXTS = {
    "banner": "**Down** at six. <b>[red]Sorry</b>! [Why](/terms/)",
    "terms": "# Fair play\n\n- Be *kind*.\n- " + "規則" * 9000,
    "privacy": "We keep little.",
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    named = {"EIGHTS_NAME": NAME, "EIGHTS_CONTACT": "help@example.org"}
    with Site(tmp_path_factory.mktemp("site"), **named) as site:
        yield site.serve()


def test_what_an_administrator_writes_reaches_both_clients(server, visit, play):  # noqa: F811
    command = ("createsuperuser", "--noinput", "--username", "root")
    server.site.manage(*command, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    desk = visit(screen=PHONE, fresh=True)
    desk.page.goto(f"{server.url}/admin/site/text/")
    desk.page.get_by_label("Username").fill("root")
    desk.page.get_by_label("Password").fill(PASSWORD)
    desk.button("Log in").click()
    for kind, markdown in TEXTS.items():
        desk.link(f"Edit: {kind.title()}").click()
        desk.field("Text").fill(markdown)
        desk.field("Reason").fill("Opening")
        desk.page.get_by_role("button", name="Save").click()
        desk.sees("It is saved.", ".messagelist")
    desk.page.goto(f"{server.url}/admin/")
    eventually(lambda: desk.page.reload() and desk.page.locator(".plot").count() == 4)
    desk.check_access()

    visitor = visit(screen=PHONE, fresh=True).go()
    expect(visitor.page).to_have_title(NAME)
    visitor.sees(NAME, "h1")
    visitor.sees("Down at six. <b>[red]Sorry</b>! Why", "#banner")
    visitor.sees("Down", "#banner strong")
    expect(visitor.link("help@example.org")).to_have_attribute("href", "mailto:help@example.org")
    visitor.check_access()
    with visitor.context.expect_page() as opened:
        visitor.link("Terms").click()
    expect(opened.value.locator("article h2")).to_have_text("Fair play")
    opened.value.close()
    visitor.button("Hide this announcement").click()
    visitor.page.reload()
    expect(visitor.link("Privacy")).to_be_visible()
    expect(visitor.page.locator("#banner")).to_be_empty()

    console = play("--url", server.url)
    for words in ("<i>Riverside</i>", "<b>[red]Sorry</b>! Why (http", "/privacy/", "help@example"):
        console.sees(words)


def test_a_table_shows_the_pause(server, visit):  # noqa: F811
    players = [server.player(), server.player()]
    game = seat_all(players)
    server.site.manage("pause")
    visitor = visit(players[0], screen=PHONE, fresh=True)
    visitor.sit(game)
    visitor.sees("All clocks are paused.", "#banner")
    expect(visitor.page.locator("time.countdown")).to_have_text("Paused")
    visitor.check_access()
    server.site.manage("resume")
    visitor.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(visitor.page.locator("#banner")).not_to_contain_text("paused")
    expect(visitor.page.locator("time.countdown")).not_to_have_text("Paused")
