"""Tables before the deal, and links to them."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.players import PASSWORD, ok, seat_all
from tests.support.postgres import sqlite_run
from tests.support.server import eventually
from tests.web.visitor import PHONE

pytestmark = sqlite_run
NEXT_WEEK = str(datetime.now(UTC).date() + timedelta(days=7))


def test_a_link_that_comes_too_late_says_so(server, visit, host, guest):
    game = seat_all([host, guest], visibility="private")
    link = f"games/{game['id']}?invite_code={game['invite_code']}"
    visit().go(link).sees("This table has started. If you have a seat, log in.")
    late = visit(server.player()).go(link)
    late.sees("This table has started without you.")
    late.go(f"{link}x").sees("There is no such game")
    late.excuse(404, game["id"])


def test_the_heir_of_a_table_hosts_it_and_invites_all_who_exist(server, visit, host, guest):
    ivan, bob, game = server.player(), server.player(), host.create(players=5)
    guest.join(game)
    ok(host.post("me/away/", until=NEXT_WEEK))
    visitor = visit(guest, PHONE).go(f"games/{game['id']}")
    visitor.sees("Away until", "ul.rows")
    ok(host.act(game, "leave"), 204)
    visitor.sees("Your table", "h1")
    visitor.field("Invite by username").fill(f"{ivan.name}, ghost, @{bob.name}")
    visitor.button("Invite").click()
    visitor.sees("ghost was not invited. No player is called 'ghost'.")
    expect(visitor.field("Invite by username")).to_have_value("ghost")
    seats = [seat["username"] for seat in guest.view(game)["seats"]]
    assert seats[:3] == [ivan.name, guest.name, bob.name]
    visitor.excuse(400, "/invitations/")
    visitor.check_access()
    ok(guest.act(game, "leave"), 204)


def test_the_waiting_room_follows_a_search_that_is_moved(visit, host, guest):
    wishes = {"players": 3, "turn_seconds": 4321}
    older = ok(host.post("games/match/", **wishes), 201)
    ok(host.post("me/away/", until=NEXT_WEEK))
    newer = ok(guest.post("games/match/", **wishes), 201)
    visitor = visit(host).go(f"games/{older['id']}")
    ok(host.http.delete("me/away/"), 204)
    visitor.page.wait_for_url(f"**/{newer['id']}")
    visitor.sees(f"{guest.name}’s table", "h1")
    for player in (host, guest):
        ok(player.act(newer, "leave"), 204)


def test_the_waiting_room_shows_the_terms_that_a_later_search_sets(visit, host, guest):
    game = ok(host.post("games/match/", max_rounds=77), 201)
    visitor = visit(host).go(f"games/{game['id']}")
    visitor.sees("3 days", ".page-head")
    ok(guest.post("games/match/", max_rounds=77, players=6, turn_seconds=7200))
    visitor.sees("2 hours", ".page-head")
    visitor.sees(guest.name, "ul.rows")
    for player in (guest, host):
        ok(player.act(game, "leave"), 204)


def test_a_rematch_forgets_the_name_of_an_account_that_is_deleted(visit, host, guest):
    game = seat_all([host, guest])
    ok(guest.act(game, "resign"))
    ok(guest.post("me/blocks/", username=host.name), 201)
    visitor = visit(host).go(f"games/{ok(host.act(game, 'rematch'), 201)['id']}")
    visitor.sees(f"{guest.name} cannot join this rematch")
    ok(guest.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    expect(visitor.page.locator("main")).not_to_contain_text(guest.name)


def test_chat_that_is_on_the_screen_is_marked_as_read(visit, host, guest):
    game = host.create(players=3)
    guest.join(game)
    ok(guest.act(game, "chat", text="One more to come"), 201)
    visitor = visit(host).go(f"games/{game['id']}")
    visitor.sees("One more to come")
    visitor.page.locator(".chat").scroll_into_view_if_needed()
    eventually(lambda: ok(host.ask(game, "seen"))["chat"] == 1)
