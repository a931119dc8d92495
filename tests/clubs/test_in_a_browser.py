"""A family and an office use their clubs, from a phone."""

import secrets

from playwright.sync_api import expect

from tests.clubs.steps import found, listed, path, roles
from tests.support.players import ok, seat_all
from tests.support.postgres import sqlite_run
from tests.web.conftest import visit  # noqa: F401
from tests.web.visitor import PHONE

NAME = "<b>Sunday</b> & co"
pytestmark = sqlite_run


def test_a_family_founds_a_club_plays_and_sees_who_leads(server, visit):  # noqa: F811
    parent, child = server.player(), f"new{secrets.token_hex(4)}"
    phone = visit(parent, screen=PHONE).go()
    phone.link("Clubs").click()
    phone.link("Start a club").click()
    phone.field("Name").fill(NAME)
    phone.field("Description (optional)").fill("<i>After lunch")
    phone.field("Seats").select_option("2")
    phone.page.get_by_label("One round").check()
    phone.page.get_by_role("radio", name="Family").check()
    phone.check_access()
    phone.button("Create the club").click()
    expect(phone.page.locator("h1")).to_have_text(NAME)
    link = phone.field("Link to this club").input_value()
    phone.button("Open a table").click()
    phone.button("Tell the club").click()
    phone.sees("are told", "#toasts")
    [game] = listed(parent, "me/games/")
    assert (game["max_rounds"], game["rules"]["hand_size"], game["club"]["name"]) == (1, 5, NAME)

    other = visit(screen=PHONE)
    other.page.goto(link)
    other.sees(NAME)
    other.sign_up(child)
    other.sees("<i>After lunch")
    other.button("Join the club").click()
    other.sees("2 members")
    other.go().check_access()
    other.page.locator(".club").get_by_role("button", name="Join").click()
    expect(other.page.locator(".felt")).to_be_visible()
    expect(other.page.locator(".due-count")).to_be_visible()
    tops = other.page.locator("#nav > *:visible").evaluate_all(
        "all => all.map((link) => link.offsetTop)"
    )
    assert len(set(tops)) == 1
    ok(parent.act(game, "resign"))
    other.link("Club").click()
    expect(other.page.locator(".club-standings tbody tr").first).to_contain_text(child)
    other.check_access()
    other.field("Period").select_option("Last month")
    other.sees("No game of this club finished in that time.")
    other.field("Period").select_option("Other dates")
    other.field("From").fill("2020-01-01")
    other.sees(child, ".club-standings")
    with other.page.expect_download() as saved:
        other.button("Save as CSV").click()
    assert f"1,{child},1,1,1.0" in saved.value.path().read_text()


def test_an_office_runs_its_club(server, visit):  # noqa: F811
    owner, deputy, leaver, *others = (server.player() for _ in range(5))
    club = found(owner, [deputy, leaver, *others], "Third floor", game={"turn_seconds": 7200})
    for winner in (deputy, *others):
        ok(leaver.act(seat_all([winner, leaver], club=club["id"]), "resign"))
    deputy.create(club=club["id"])
    phone = visit(owner, screen=PHONE).go(f"clubs/{club['id']}")
    phone.button("Make an announcement").click()
    phone.field("Your announcement").fill("<i>The cup starts on Monday")
    phone.button("Post it").click()
    phone.sees("<i>The cup starts on Monday")
    phone.link("Announce a tournament").click()
    phone.field("Name").fill("Winter cup")
    phone.button("Create the tournament").click()
    phone.sees("Winter cup", "h1")
    phone.link("Third floor").click()
    phone.link("Set up a table").click()
    expect(phone.field("Time for each turn")).to_have_value("7200")
    phone.button("Create the table").click()
    phone.sees("Your table", "h1")
    phone.link("Third floor").click()
    phone.link("Change the club").click()
    phone.field("Name").fill("Fourth floor")
    phone.button("Save").click()
    expect(phone.page.locator("h1")).to_have_text("Fourth floor")
    assert ok(owner.get(path(club)))["game"] == club["game"]
    phone.button("Replace the link").click()
    phone.confirm("Make a new link")
    phone.sees("no longer works", "#toasts")

    phone.link("Manage members").click()
    phone.button(f"Manage: {leaver.name}").click()
    phone.confirm("Remove")
    phone.confirm("Remove")
    expect(phone.button(f"Let back in: {leaver.name}")).to_be_visible()
    phone.check_access()
    phone.button(f"Let back in: {leaver.name}").click()
    phone.button(f"Manage: {deputy.name}").click()
    phone.confirm("Hand the club over")
    phone.confirm("Hand the club over")
    expect(phone.button(f"Remove: {leaver.name}")).to_be_visible()
    assert [roles(leaver, club)[each.name] for each in (owner, deputy)] == ["admin", "owner"]
    phone.go().sees("Winter cup", ".club")
    phone.link("Fourth floor").click()
    phone.button("Leave the club").click()
    phone.confirm("Leave")
    phone.sees("Start one and share its link")
    phone.go(f"clubs/{club['id']}?invite_code={club['invite_code']}").sees("ask a member for a new")
    phone.excuse(404)
