from playwright.sync_api import expect

from tests.support.players import ok
from tests.support.postgres import sqlite_run
from tests.support.server import eventually
from tests.web.tables import known_table

pytestmark = sqlite_run


def test_a_reload_in_mid_turn_loses_nothing(visit, host, guest):
    game = known_table(host, guest)
    ok(host.act(game, "chat", text="Hello"), 201)
    visitor = visit(guest).sit(game)
    visitor.button("Draw").click()
    expect(visitor.card("4S")).to_be_enabled()
    hand, journal = visitor.hand(), visitor.page.locator(".entries li").all_text_contents()
    visitor.page.reload()
    visitor.awaits_turn()
    assert visitor.hand() == hand == set(guest.view(game)["you"]["hand"])
    expect(visitor.page.locator(".entries li")).to_have_text(journal)
    visitor.sees("Hello", ".messages")


def test_a_move_whose_reply_is_lost_is_sent_again_and_made_once(visit, host, guest):
    game = known_table(host, guest)
    visitor, sent = visit(guest).sit(game), []

    def lose_the_first_reply(route):
        sent.append((route.request.headers["idempotency-key"], route.request.post_data_json))
        reply = route.fetch()
        route.abort() if len(sent) == 1 else route.fulfill(response=reply)

    visitor.page.route("**/moves/", lose_the_first_reply)
    with visitor.page.expect_response("**/moves/") as answer:
        visitor.button("Draw").click()
    assert answer.value.status == 201
    assert sent == [(sent[0][0], {"action": "draw", "version": game["version"]})] * 2
    expect(visitor.page.locator(".held")).to_have_count(9)
    assert guest.view(game)["version"] == game["version"] + 1
    visitor.excuse("net::ERR_FAILED")


def test_the_table_resumes_after_the_server_is_killed(visit, new_site):
    site = new_site()
    first = site.serve("--workers", "1", "--no-worker")
    host, guest = first.player(), first.player()
    game = known_table(host, guest)
    visitor = visit(host, at=first).sit(game)
    guest.move(game, "play", "9S")
    visitor.awaits_turn()

    first.kill()
    visitor.sees("Reconnecting", "#connection")
    guest = site.serve("--workers", "1", "--no-worker", port=first.port).visit(guest)
    ok(guest.act(game, "chat", text="Still there?"), 201)
    expect(visitor.page.locator("#connection")).to_be_empty()
    visitor.sees("Still there?", ".messages")
    visitor.card("5S").click()
    visitor.sees(f"{guest.name} to play", ".prompt")
    guest.move(game, "play", "5C")
    visitor.sees("Clubs", ".follow")
    expect(visitor.page.locator(".entries li")).to_have_count(len(guest.log(game)))
    visitor.excuse("net::ERR_")


def test_more_tabs_than_the_browser_has_connections_all_keep_up(visit, host, guest):
    game = known_table(host, guest)
    visitor = visit(host, fresh=True)
    visitor.context.clock.install()
    tabs = [visitor.page, *(visitor.context.new_page() for _ in range(4))]
    for tab in tabs:
        visitor.page = tab
        visitor.sit(game)

    def all_have(selector, number):
        visitor.context.clock.fast_forward(2000)  # To the next poll, with no wait.
        return all(tab.locator(selector).count() == number for tab in tabs)

    guest.move(game, "play", "9S")
    eventually(lambda: all_have(".prompt .yours", 1))
    tabs[0].locator('[data-card="5S"]').click()
    eventually(lambda: all_have(".held", 6))


def test_a_revoked_login_returns_to_the_door(visit, host, guest):
    visitor = visit(guest).sit(known_table(host, guest))
    ok(guest.post("auth/logout/"), 204)
    visitor.log_in(guest.name)
    visitor.awaits_turn()
    visitor.excuse(401)


def test_a_card_tapped_offline_is_refused_and_a_slow_one_shows_as_sent(visit, host, guest):
    game = known_table(host, guest)
    visitor = visit(guest).sit(game)
    visitor.tolerate("net::ERR_INTERNET_DISCONNECTED")
    visitor.awaits_turn()
    visitor.context.set_offline(True)
    visitor.card("8H").click()
    visitor.sees("There is no connection, so your move was not made.", "#toasts")
    visitor.context.set_offline(False)
    with visitor.holding("**/moves/"):
        visitor.card("9S").click()
        visitor.sees("Sending 9", ".prompt")
    visitor.sees(f"{host.name} to play", ".prompt")
    assert [entry["card"] for entry in guest.log(game) if "by" in entry] == ["9S"]
