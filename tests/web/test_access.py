"""On every screen: no serious axe-core finding and no sideways scrolling."""

import pytest
from playwright.sync_api import expect

from tests.support.players import ok, seat_all
from tests.support.postgres import sqlite_run
from tests.web.tables import known_table, quick_table, win_quickly
from tests.web.visitor import DESKTOP, PHONE

pytestmark = sqlite_run


def test_pages(server, visit, host):
    guest = server.player(f"{'W' * 19}{host.name}")
    ok(guest.act(seat_all([host, guest], rated=True), "resign"))
    known_table(guest, host)
    waiting = host.create(invite=[guest.name], bots=["easy"])
    guest.create(invite=[host.name])
    door = visit(screen=PHONE).go()
    door.check_access()
    door.button("Sign up").click()
    door.sees("Create account")
    door.check_access()
    visitor = visit(host, PHONE)
    for route, words in {
        "": "Invitations",
        "new": "Change single rules",
        f"games/{waiting['id']}": "Fill the table",
        f"players/{guest.name}": "Past games",
        "leaderboard": "Only rated games",
        "settings": "Logins and tokens",
        "rules": "With a keyboard",
        "reset": "Send me a link",
        "nowhere": "Nothing here",
    }.items():
        visitor.go(route).sees(words)
        visitor.check_access()


@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_table_and_its_dialogs(visit, host, guest, screen):
    game = known_table(host, guest)
    ok(host.act(game, "chat", text="W" * 500), 201)
    visitor = visit(guest, screen).sit(game)
    visitor.sees("WWW", ".messages")
    expect(visitor.button("More pages")).to_be_visible(visible=screen == PHONE)
    expect(visitor.link("Settings")).to_be_visible(visible=screen == DESKTOP)
    visitor.check_access()
    visitor.card("8S").click()
    visitor.check_access()
    visitor.button("Close").click()
    for name in ("Rules", "Players"):
        visitor.from_menu(name)
        visitor.check_access()
        visitor.button("Close").click()

    game = quick_table(host, guest, rules={"target_score": 1})
    visitor.sit(game).sees("first to 1 ", "h1")
    win_quickly(host, guest, game)
    visitor.sees("You win round 1", "dialog")
    visitor.check_access()
    visitor.button("Continue").click()
    visitor.sees("You win!")
    visitor.check_access()
    visitor.link("Replay").click()
    visitor.sees("Step 1")
    visitor.check_access()
