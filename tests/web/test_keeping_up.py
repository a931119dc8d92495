"""The table shows moves later than they happen, and the player's switches and clock do not wait."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.players import ok, seat_all
from tests.support.postgres import sqlite_run
from tests.support.server import eventually
from tests.web.tables import known_table, quick_table, stacked, win_quickly
from tests.web.visitor import PHONE

pytestmark = sqlite_run

PAUSES = """async ([turn_seconds, ago, queued]) => {
    const main = document.querySelector("script[type=module]").src;
    const { beat } = await import(new URL("table/pace.js", main));
    const queue = Array(queued).fill({ at: new Date(Date.now() - 1000 * ago).toISOString() });
    return queued * beat({ turn_seconds }, queue) / 1000;
}"""


def stop_time(visitor):
    """Playback then waits for good. The visitor's clock must have been installed."""
    visitor.page.clock.pause_at(visitor.page.evaluate("Date.now() / 1000") + 2)


def test_the_autoplay_switch_does_not_wait_for_the_playback(visit, host, guest):
    game = quick_table(host, guest)
    visitor = visit(host, PHONE, pace="relaxed", fresh=True)
    visitor.page.clock.install()
    stop_time(visitor.sit(game))
    for card in ("QS", "QH", "QD"):
        guest.move(game, "play", card)
    visitor.sees("played Q", ".ticker")
    visitor.from_menu("Autoplay")
    expect(visitor.page.locator(".own .automatic")).to_be_in_viewport()
    visitor.from_menu("Autoplay")
    visitor.sees("Autoplay is off.", "#toasts")
    assert host.view(game)["you"]["autoplay"] == "off"
    assert "Queen of diamonds" not in visitor.page.locator(".discard").aria_snapshot()


def test_a_switch_on_another_device_reaches_its_owner_and_nobody_else(visit, host, guest):
    game = known_table(host, guest)
    visitor = visit(host).sit(game)
    with guest.stream(f"games/{game['id']}/stream/?after={game['version']}") as others:
        for mode, pressed in (("forced", "true"), ("off", "false")):
            ok(host.act(game, "autoplay", mode=mode))
            expect(visitor.button("Autoplay")).to_have_attribute("aria-pressed", pressed)
        guest.move(game, "play", "9S")
        assert next(others)["data"]["card"] == "9S"


def test_playback_takes_a_sixth_of_a_short_clock_at_most(visit):
    page = visit(pace="relaxed").go("rules").page
    assert 0 < page.evaluate(PAUSES, [30, 0, 12]) <= 5
    assert page.evaluate(PAUSES, [30, 10, 12]) <= 0
    assert page.evaluate(PAUSES, [3 * 86400, 2 * 86400, 4]) == 3.8


def test_a_short_clock_shows_during_playback_and_over_a_rounds_result(visit, host, guest):
    game = quick_table(host, guest, turn_seconds=1800)
    visitor = visit(host, PHONE, pace="relaxed", fresh=True)
    visitor.page.clock.install()
    stop_time(visitor.sit(game))
    win_quickly(host, guest, game)
    visitor.page.clock.run_for(1000)
    visitor.sees(re.compile(r"Your clock runs\s*\d+ minutes left"), ".prompt")
    eventually(lambda: visitor.page.clock.run_for(1000) or visitor.page.locator("dialog").count())
    visitor.sees(re.compile(r"It is your turn.\s*\d+ minutes left"), "dialog")


def test_a_second_tap_after_a_queen_plays_no_other_card(visit, host, guest):
    game = quick_table(host, guest)
    visitor = visit(guest, PHONE, fresh=True)
    visitor.page.clock.install()
    visitor.sit(game).awaits_turn()
    stop_time(visitor)
    visitor.card("QS").dispatch_event("click")
    visitor.sees(f"{host.name} missed a turn", ".ticker")
    visitor.page.clock.run_for(350)
    visitor.card("QH").dispatch_event("click")
    visitor.page.clock.run_for(350)
    visitor.card("QD").dispatch_event("click")
    visitor.sees("Diamonds", ".follow")
    assert "QH" in guest.view(game)["you"]["hand"]


def test_a_notice_counts_all_of_autoplays_moves(visit, host, guest):
    hands = ["3H 4H 5H 6H 7H 9H JH", "3S 4S 5S 6S 7S 9S JS"]
    deck = stacked(hands, "10S", "KD KC KH AD AC AH 3D 3C 4D 4C")
    game = seat_all([host, guest], decks=[deck], rules={"draw": "once_and_pass"})
    ok(host.act(game, "autoplay", mode="forced"))
    for _ in range(5):
        guest.move(game, "draw")
        eventually(lambda: guest.view(game)["you"]["your_turn"])
    visitor = visit(host).sit(game)
    visitor.sees("Autoplay drew A", ".table-notices")
    visitor.sees("That makes 5 moves in all.", ".table-notices")


def test_away_shows_only_where_it_stops_the_clock(visit, host, guest):
    slow, fast = (known_table(host, guest, turn_seconds=seconds) for seconds in (3600, 3599))
    ok(guest.post("me/away/", until=(datetime.now(UTC) + timedelta(days=2)).isoformat()))
    visitor = visit(host)
    visitor.sit(slow).sees("away", '[data-seat="1"]')
    visitor.sit(fast).button("Players").click()
    visitor.sees(guest.name, "dialog")
    assert "away" not in visitor.page.locator("body").inner_text().lower()


def test_a_new_message_leaves_a_reader_where_they_are(visit, host, guest):
    game = known_table(host, guest)
    ok(host.act(game, "chat", text="A line\n" * 40), 201)
    visitor = visit(guest).sit(game)
    visitor.sees("A line", ".messages")
    ok(host.act(game, "chat", text="Still there?"), 201)
    expect(visitor.page.locator(".messages li").nth(1)).to_be_in_viewport()
    scroller = visitor.page.get_by_role("group", name="Messages")
    scroller.evaluate("element => element.scrollTop = 20")
    ok(host.act(game, "chat", text="Hello?"), 201)
    visitor.sees("Hello?", ".messages")
    assert scroller.evaluate("element => element.scrollTop") == 20


def test_the_offer_of_a_rematch_follows_what_becomes_of_it(visit, host, guest):
    game = known_table(host, guest)
    ok(host.act(game, "resign"))
    again = ok(host.act(game, "rematch"), 201)
    visitor = visit(guest, fresh=True)
    visitor.page.clock.install()
    visitor.sit(game).sees("Join the rematch", ".rematch")
    offer = visitor.page.locator(".rematch")
    for change, words in (
        (lambda: guest.join(again), "Go to the rematch"),
        (lambda: ok(host.act(again, "resign")), "See the rematch"),
    ):
        change()
        eventually(lambda now=words: visitor.page.clock.run_for(4000) or offer.inner_text() == now)


def test_a_reload_keeps_a_replay_at_its_step(visit, host, guest):
    game = quick_table(host, guest, max_rounds=1)
    win_quickly(host, guest, game)
    visitor = visit(host).go(f"games/{game['id']}/replay")
    visitor.field("Step").fill("4")
    visitor.page.wait_for_url("**/replay?step=5")
    visitor.page.reload()
    visitor.sees("Step 5 of")
