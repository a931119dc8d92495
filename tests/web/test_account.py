import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.players import PASSWORD, ok
from tests.support.postgres import postgres_run
from tests.support.server import eventually
from tests.support.smtp import smtp_server
from tests.web.tables import known_table

pytestmark = postgres_run
NEW_PASSWORD = "a quite different phrase"


def test_signing_up_says_what_is_wrong_beside_the_field(visit, host):
    visitor = visit().go()
    visitor.sign_up(host.name)
    expect(visitor.field("Username")).to_have_accessible_description(re.compile("is taken"))
    visitor.excuse(409)
    visitor.sign_up(f"{host.name}x", "short")
    expect(visitor.field("Password")).to_have_accessible_description(re.compile("too short"))
    expect(visitor.field("Password")).to_be_focused()
    visitor.excuse(400)
    visitor.log_in(host.name, "not my password")
    visitor.sees("Wrong name or password")
    visitor.excuse(401)


def test_settings_change_the_account(server, visit, host, guest):
    visitor = visit(host).go("settings")
    visitor.field("A game of mine ends").uncheck()
    eventually(lambda: not ok(host.get("me/"))["notify"]["game_over"])

    visitor.field("Player to block").fill(guest.name)
    visitor.button("Block").click()
    with visitor.holding(f"**/me/blocks/{guest.name}/") as asked:
        visitor.button(f"Unblock {guest.name}").click()
        asked()
        visitor.field("Name for a new token").fill("my bot")
    expect(visitor.button(f"Unblock {guest.name}")).to_have_count(0)
    expect(visitor.field("Name for a new token")).to_be_focused()
    assert not ok(host.get("me/blocks/"))["results"]

    visitor.button("Create").click()
    script = server.client(visitor.field("Your new token").input_value())
    assert ok(script.get("me/"))["username"] == host.name
    assert script.get("me/tokens/").json()["code"] == "insufficient_scope"
    visitor.button("Revoke my bot").click()
    expect(visitor.button("Revoke my bot")).to_have_count(0)
    expect(visitor.page.locator("ul.rows:focus")).to_contain_text("this browser")
    assert script.get("me/").status_code == 401
    expect(visitor.field("Your new token")).to_have_count(0)

    visitor.field("Your password").fill("not my password")
    visitor.button("Save address").click()
    visitor.sees("Nothing was changed", "#toasts")

    with visitor.page.expect_download() as saved:
        visitor.button("Download my data").click()
    assert host.name in json.dumps(json.loads(saved.value.path().read_text()))

    visitor.field("Name for a new token").fill("doomed")
    visitor.button("Create").click()
    visitor.sees("doomed")
    visitor.field("Current password").fill(PASSWORD)
    visitor.field("New password").fill(NEW_PASSWORD)
    visitor.button("Change password").click()
    visitor.sees("Your password is changed", "#toasts")
    expect(visitor.button("Revoke doomed")).to_have_count(0)
    # A request may be under way as its login ends, here and when the account is deleted.
    visitor.tolerate(401)
    visitor.button("Log out").click()
    visitor.log_in(host.name, NEW_PASSWORD)
    eventually(lambda: host.get("me/").status_code == 401)

    visitor.link("Settings").click()
    visitor.button("Delete my account").click()
    visitor.page.locator("dialog").get_by_label("Your password").fill(NEW_PASSWORD)
    visitor.button("Delete for good").click()
    visitor.sees("Your account is deleted", "#toasts")
    assert guest.get(f"users/{host.name}/").status_code == 404


def sanction(backstage, act, player, *arguments):
    user = f"User.objects.named({player.name!r})"
    backstage.run(
        f"from accounts.sanctions import services; services.{act}({user}, *{arguments!r})"
    )


def test_a_suspension_replaces_the_page_and_says_why(backstage, visit, host):
    visitor = visit(host).go()
    visitor.sees("Hello")
    sanction(backstage, "suspend", host, None, "<b>Spam</b>")
    visitor.sees("Your account is suspended for good. The reason given: <b>Spam</b>")
    visitor.button("Log out").click()
    visitor.sees("Forgot your password?")
    visitor.tolerate(401, "/me/appeal/")  # The logout may overtake it.
    visitor.excuse(403)


def test_the_inbox_is_live_again_after_a_suspension(backstage, visit, host, guest):
    visitor = visit(host).go()
    visitor.sees("Hello")
    sanction(backstage, "suspend", host, None, "Spam")
    visitor.sees("Your account is suspended")
    sanction(backstage, "lift", host)
    visitor.button("Try again").click()
    visitor.sees("Hello")
    known_table(guest, host)
    visitor.sees("1 waiting for you", "#nav")
    visitor.excuse(403)


@pytest.fixture
def mail():
    """Started from another thread, because Playwright's event loop is running in this one."""
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        yield pool.submit(stack.enter_context, smtp_server()).result()


def link_in(message, page):
    text = message.get_body(("plain",)).get_content()
    return re.search(rf"/#/({page}/\S+)", text)[1]


def test_a_club_member_signs_up_and_follows_each_link_from_mail(visit, new_site, mail):
    address = "ana@example.com"
    settings = {"EIGHTS_REGISTRATION": "code", "EIGHTS_REGISTRATION_CODE": "whist"}
    club = new_site(EMAIL_URL=mail.url, **settings).serve("--workers", "1")
    ana, elsewhere = visit(at=club).go(), visit(at=club)
    ana.button("Sign up").click()
    ana.field("E-mail (optional)").fill(address)
    ana.field("Club code").fill("whist")
    ana.sign_up("ana")
    ana.sees(f"We will mail a link to {address}", "#toasts")
    ana.sees("Confirm your e-mail address")
    elsewhere.go(link_in(mail.wait_for(address, "confirm"), "confirm"))
    elsewhere.button("Confirm my address").click()
    elsewhere.sees("is confirmed")
    elsewhere.page.reload()
    elsewhere.button("Confirm my address").click()
    elsewhere.sees("confirmed already")

    ben = club.client()
    login = ok(
        ben.post("accounts/", json={"username": "ben", "password": PASSWORD, "code": "whist"}), 201
    )
    ok(club.client(login["token"]).post("games/", json={"invite": ["ana"]}), 201)
    elsewhere.go(link_in(mail.wait_for(address, "invit"), "unsubscribe"))
    elsewhere.button("Unsubscribe").click()
    elsewhere.sees("You are unsubscribed")
    ana.link("Settings").click()
    expect(ana.field("I am invited to a table")).not_to_be_checked()

    elsewhere.go("reset").field("Username or e-mail").fill(address)
    elsewhere.button("Send me a link").click()
    elsewhere.sees("we will mail a link")
    link = link_in(mail.wait_for(address, "password"), "reset")
    expect(elsewhere.go(link).field("Account")).to_have_value("ana")
    elsewhere.field("New password").fill(NEW_PASSWORD)
    elsewhere.button("Change password").click()
    elsewhere.log_in("ana", NEW_PASSWORD)
    elsewhere.sees("Hello, ana")
    elsewhere.go(link).sees("This link no longer works")
    elsewhere.excuse(400)
    ana.sees("Your login has expired or was ended elsewhere")
    ana.excuse(401)
