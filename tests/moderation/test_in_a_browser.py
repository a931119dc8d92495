import secrets

import pytest
from playwright.sync_api import expect

from tests.support.decks import SAMPLE
from tests.support.players import PASSWORD, ok, play_out, refused, seat_all
from tests.support.postgres import sqlite_run
from tests.web.conftest import visit  # noqa: F401
from tests.web.visitor import PHONE

pytestmark = sqlite_run
INSULT = "<img src=x onerror=\"document.title='run'\"> you play like a goat"


@pytest.fixture(scope="module")
def moderator_name(server):
    name = server.player().name
    server.site.manage("make_moderator", name)
    return name


@pytest.fixture
def desk(visit, moderator_name):  # noqa: F811
    """A moderator's browser, on a phone."""
    desk = visit(screen=PHONE, fresh=True)

    def log_in():
        desk.page.get_by_label("Username").fill(moderator_name)
        desk.page.get_by_label("Password").fill(PASSWORD)
        desk.button("Log in").click()

    def confirm(button, reason, done):
        desk.field("Reason").fill(reason)
        desk.page.wait_for_load_state()  # For the script that ignores the second click.
        desk.button(button).dblclick()
        expect(desk.page.get_by_text(done)).to_be_in_viewport()

    desk.log_in, desk.confirm = log_in, confirm
    return desk


def fits_the_phone(page):
    page.wait_for_load_state()  # For the style sheets.
    panels = "[document.documentElement, ...document.querySelectorAll('.panel')]"
    return page.evaluate(f"{panels}.every(each => each.scrollWidth <= each.clientWidth)")


def test_a_spammer_with_an_offensive_name_is_cleared_in_one_form(server, visit, desk):  # noqa: F811
    name = f"WWWWWWWWWWWWWWWWWWWWWWWW{secrets.token_hex(3)}"
    ana, spammer = server.player(), server.player(name)
    rated = seat_all([ana, spammer], rated=True, rules={"target_score": 1})
    play_out([ana, spammer], rated)
    game = seat_all([ana, spammer], decks=[SAMPLE])
    spammer.move(game, "play", "5H")
    for _ in range(20):
        ok(spammer.act(game, "chat", text=INSULT), 201)
    for number in range(1, 11):
        ok(ana.post("reports/", reason="Spam", game=game["id"], message=number), 201)
    table = visit(ana).go("leaderboard")
    table.sees(name)
    table.sit(game).sees("like a goat")

    page = desk.page
    page.goto(f"{server.url}/admin/games/report/?player={name}")
    desk.log_in()
    expect(page.locator(".reported").first).to_contain_text(INSULT)
    assert fits_the_phone(page)
    desk.link("Open the case").click()
    page.get_by_label("Mute", exact=True).check()
    page.get_by_label("A week").check()
    page.get_by_label("Hide all their messages (20)").check()
    page.get_by_label("Take their name away").check()
    assert fits_the_phone(page)

    # The session runs out before the form is sent.
    desk.field("Reason").fill("Spam, and the name")
    desk.context.clear_cookies(name="sessionid")
    desk.button("Settle the case").click()
    desk.log_in()
    expect(desk.field("Reason")).to_have_value("Spam, and the name")
    expect(page.get_by_label("A week")).to_be_checked()
    desk.confirm(
        "Settle the case", "Spam, and the name", "10 reports resolved. 20 messages are hidden"
    )

    table.sees("A moderator hid this message")
    expect(table.page.locator("main")).not_to_contain_text(name)
    expect(table.page.locator("main")).not_to_contain_text("like a goat")
    given = ok(spammer.get("me/"))["username"]
    table.sees(given)
    for route in ("leaderboard", f"players/{given}", "history", f"games/{rated['id']}/replay"):
        table.go(route).sees(given)
        assert name not in table.page.locator("main").inner_html()
    refused(ana.get(f"users/{name}/"), 404, "not_found")
    table.go()
    table.link("You have 10 new notices").click()
    table.sees("has dealt with it")

    own = visit(spammer, screen=PHONE).go()
    own.sees(f"You are now {given}", "dialog")
    own.button("I understand").click()
    own.field("Your appeal").fill("It was my cat")
    own.button("Send the appeal").click()
    own.sees("Your appeal is waiting")
    own.field("New name").fill(chosen := f"p{secrets.token_hex(5)}")
    own.button("Take this name").click()
    own.sees(f"You are now {chosen}", "#toasts")
    assert ana.view(game)["seats"][1]["username"] == chosen


def test_from_a_game_to_a_warning_a_suspension_and_its_appeal(server, visit, desk):  # noqa: F811
    ana, ben = server.player(), server.player()
    game = seat_all([ana, ben], decks=[SAMPLE])
    ben.move(game, "play", "5H")
    ok(ben.act(game, "chat", text=INSULT), 201)
    page = desk.page
    page.goto(f"{server.url}/admin/games/game/{game['id']}/change/")
    desk.log_in()
    desk.sees(f"Entry 4 of 4: {ben.name} plays 5♥", ".happened")
    page.wait_for_load_state()
    page.keyboard.press("ArrowLeft")
    desk.sees(f"Entry 3 of 4: {ana.name} deals round 1", ".happened")
    expect(page.locator(".hand .back")).to_have_count(14)
    desk.button("Forward →").click()
    desk.sees("Entry 4 of 4", ".happened")
    expect(desk.button("← Back")).to_be_in_viewport()

    desk.link("Hide").click()
    desk.confirm("Hide the message", "An insult", "The message is hidden.")
    expect(desk.link("Show again")).to_be_in_viewport()
    page.locator("#chat").get_by_role("link", name=ben.name).click()
    desk.link("Warn").click()
    desk.confirm("Warn the player", INSULT, "The player is warned.")

    own = visit(ben, screen=PHONE).go()
    own.sees(INSULT, "dialog")
    for _ in range(3):
        own.page.keyboard.press("Escape")
    own.go("rules").button("I understand").click()
    expect(own.page.locator("dialog")).to_have_count(0)
    assert ok(ben.get("me/notices/", unread="true"))["results"] == []

    desk.link("Suspend").click()
    page.get_by_label("A week").check()
    desk.field("Reason").fill("Insults at the table")
    page.wait_for_load_state()
    page.context.clear_cookies(name="csrftoken")  # A new login replaces it.
    desk.button("Suspend the player").click()
    desk.link("Open the form again").click()
    expect(desk.field("Reason")).to_have_value("Insults at the table")
    expect(page.get_by_label("A week")).to_be_checked()
    desk.confirm("Suspend the player", "Insults at the table", "The player is suspended.")
    assert fits_the_phone(page)
    expect(page.locator("td.what b")).to_have_text(["Suspended", "Warned", "Hid a message"])

    # It is switched off, so nothing is ever sent to it.
    server.site.manage(
        "shell",
        "-c",
        f"Receiver.objects.create(user=User.objects.named('{ben.name}'), format='slack',"
        " url='https://example.org/hook', events=[], active=False)",
    )
    outside = visit(screen=PHONE).go()
    outside.page.locator(".tabs").get_by_text("Log in").click()
    outside.field("Username").fill(ben.name)
    outside.field("Password").fill(PASSWORD)
    outside.field("Password").press("Enter")
    outside.sees("Insults at the table")
    outside.field("Your appeal").fill("I am sorry")
    typed_in = outside.field("Your appeal").element_handle()
    outside.button("Try again").click()
    outside.page.wait_for_function("field => !field.isConnected", arg=typed_in)
    expect(outside.field("Your appeal")).to_have_value("I am sorry")
    outside.button("Send the appeal").click()
    outside.sees("Your appeal is waiting")
    own.go("history").sees("Your appeal is waiting")
    outside.button("Remove: Webhook at example.org").click()
    outside.page.locator("dialog").get_by_role("button", name="Remove").click()
    expect(outside.page.get_by_text("Where your notifications go")).to_be_hidden()
    assert ok(ben.get("me/webhooks/"))["results"] == []
    with outside.page.expect_download():
        outside.button("Download my data").click()
    for visitor in (desk, own, outside):
        visitor.excuse(403)
