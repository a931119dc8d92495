"""The relative who is sent a link."""

import re

from playwright.sync_api import expect

from tests.support.players import PASSWORD, ok
from tests.support.postgres import postgres_run
from tests.web.visitor import PHONE

pytestmark = postgres_run
NAME = "Бабушка <b>Зоя</b>"


def arrive(visitor, button, name=NAME):
    visitor.field("Your name").fill(name)
    visitor.button(button).click()
    return visitor


def link_to(kind, thing):
    return f"{kind}/{thing['id']}?invite_code={thing['invite_code']}"


def test_a_name_leads_from_a_link_to_a_seat_that_outlasts_the_browsers_storage(visit, host):
    ok(host.http.patch("me/", json={"display_name": "مريم"}))
    game = host.create(players=2, visibility="private")
    zoya = visit(screen=PHONE, fresh=True).go(link_to("games", game))
    zoya.sees(f"(@{host.name}) invites you to a table for 2.")
    zoya.sees("deleted after 90 days")
    zoya.check_access()
    arrive(zoya, "Sit down").sees(f"مريم @{host.name}", ".felt")
    zoya.check_access()
    assert ok(host.get(f"games/{game['id']}/"))["seats"][1]["display_name"] == NAME

    ok(host.http.patch("me/", json={"display_name": "Maryam"}))
    zoya.sees("Maryam", ".felt")
    zoya.page.evaluate("localStorage.clear()")
    zoya.page.reload()
    zoya.sees(NAME, ".felt")


def test_the_front_page_deals_and_a_guest_is_warned_until_she_keeps_the_account(visit, host):
    zoya = arrive(visit(fresh=True).go(), "Play against bots")
    zoya.sees("Bot Baz", ".felt")
    link = ok(host.post("me/login-link/"), 201)["url"]
    zoya.go(link.partition("#/")[2]).sees("you lose this account and its games")
    zoya.go().link("Keep this account").click()
    zoya.button("Log out").click()
    zoya.sees("for good", "dialog")
    zoya.confirm("Cancel")
    zoya.check_access()
    zoya.field("Username").fill(f"{host.name}z")
    zoya.field("Password").fill(PASSWORD)
    zoya.button("Keep my account").click()
    zoya.sees(f"Logged in as {host.name}z")
    zoya.button("Log out").click()
    expect(zoya.field("Password")).to_be_visible()


def test_links_to_a_tournament_and_a_club_take_two_steps_too(visit, host):
    cup = ok(host.post("tournaments/", name="Cup", visibility="private"), 201)
    arrive(visit(fresh=True).go(link_to("tournaments", cup)), "Enter the tournament").sees(NAME)
    assert ok(host.get(f"tournaments/{cup['id']}/"))["entrants"] == 1
    club = ok(host.post("clubs/", name="Sundays"), 201)
    zoya = visit(fresh=True).go(link_to("clubs", club))
    zoya.sees("Sundays")
    arrive(zoya, "Join the club").sees("Settings", "#nav")
    assert ok(host.get(f"clubs/{club['id']}/"))["members"] == 2


def test_a_rated_invitation_outlasts_a_login_by_qr_code(visit, host, guest):
    laptop = visit(guest).go("settings")
    laptop.button("Show a login code").click()
    expect(laptop.page.get_by_role("img", name="The link as a QR code")).to_be_visible()
    laptop.check_access()
    route = laptop.field("Login link").input_value().partition("#/")[2]

    game = host.create(players=3, visibility="private", rated=True)
    phone = visit(screen=PHONE).go(link_to("games", game))
    phone.sees("It is rated, so you need an account.")
    expect(phone.button("Guest")).to_have_count(0)
    phone.go(route).sees(f"This link logs you in as {guest.name}.")
    phone.check_access()
    phone.button("Log in").click()
    expect(phone.button("Take a seat")).to_be_visible()
    expect(phone.page).to_have_url(re.compile(game["invite_code"]))
    phone.go(route).sees("This link no longer works")
    phone.excuse(400)
