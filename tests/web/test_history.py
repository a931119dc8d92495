import csv
import json
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.players import ok, seat_all
from tests.support.postgres import sqlite_run
from tests.web.tables import known_table, quick_table, win_quickly
from tests.web.visitor import PHONE

pytestmark = sqlite_run


def test_a_replay_steps_through_a_game_with_every_hand_shown(visit, host, guest):
    game = quick_table(host, guest, rules={"target_score": 1})
    win_quickly(host, guest, game)
    visitor = visit(host).go("history")
    visitor.link("Replay").click()
    visitor.sees("Step 1 of 12")
    theirs = visitor.page.locator('[data-seat="1"] .shown .chip')
    expect(theirs).to_have_count(7)
    visitor.button("Next step").click()
    visitor.sees("You missed a turn", ".ticker")
    visitor.page.keyboard.press("ArrowRight")
    expect(theirs).to_have_count(5)
    visitor.button("Previous step").click()
    expect(theirs).to_have_count(6)
    visitor.button("Next round").click()
    visitor.sees(f"{guest.name} wins the game", ".ticker")

    visitor.link("Back to the table").click()
    with visitor.page.expect_download() as saved:
        visitor.button("Save the record").click()
    assert json.loads(saved.value.path().read_text()) == ok(host.ask(game, "record"))


def test_history_its_filters_the_graph_and_the_leaderboard(visit, host, guest):
    ok(guest.act(seat_all([host, guest], rated=True), "resign"))
    ok(host.act(known_table(host, guest), "resign"))
    ok(guest.act(guest.create(invite=[host.name]), "leave"), 204)
    visitor = visit(host, PHONE).go("history")
    page, rows = visitor.page, visitor.page.locator(".game-row")
    expect(rows).to_have_count(2)
    expect(rows).to_contain_text([f"{guest.name} won", "You won · 0 pts ·"])
    expect(page.locator(".figures div", has_text="Wins")).to_have_text("Wins1")
    expect(page.get_by_role("img", name="Rating graph. From 1000 to 1000")).to_be_visible()
    visitor.sees("±0: nobody gains rating from a forfeit")
    visitor.field("Result").select_option("Won")
    visitor.field("Opponent").fill(guest.name)
    visitor.field("From").fill("2020-01-01")
    visitor.button("Filter").click()
    expect(rows).to_have_count(1)
    visitor.sees("You ahead1", ".versus")
    visitor.check_access()

    visitor.link("Replay").click()
    visitor.sees("Step 1")
    page.go_back()
    expect(visitor.field("Result")).to_have_value("won")
    expect(rows).to_contain_text(["You won"])
    expect(rows).to_have_count(1)
    with page.expect_download() as saved:
        visitor.button("Save as CSV").click()
    assert [row["result"] for row in csv.DictReader(saved.value.path().open())] == ["won"]
    visitor.field("To").fill("2020-01-02")
    with page.expect_download() as saved:
        visitor.button("Save as CSV").click()
    assert list(csv.DictReader(saved.value.path().open())) == []
    visitor.sees("No games to show")

    visitor.go("history?opponent=nobody-at-all")
    visitor.sees("No player is called")
    visitor.excuse(400)

    visitor.button("More pages").click()
    visitor.link("Leaders").click()
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    rating = page.locator("tr.mine td b")
    expect(rating).to_have_text("1000")
    assert rating.evaluate("rating => rating.getClientRects().length") == 1
    visitor.check_access()
    visitor.link(guest.name).click()
    visitor.sees("You ahead1", ".versus")


def test_the_home_page_keeps_its_lists_and_finds_a_game(visit, server, host, guest):
    stranger = server.player()
    tables = [host.create(players=5, rated=True) for _ in range(12)]
    live = seat_all([host, stranger])
    visitor = visit(guest).go()
    page, lobby = visitor.page, visitor.page.locator(".lobby")
    visitor.field("Seats").select_option("5")
    visitor.field("Rating").select_option("Rated")
    # The list is drawn again for each filter, which could take its button away in mid-click.
    expect(lobby.locator("[data-key^=more-][data-key*=rated]")).to_be_visible()
    theirs = lobby.locator("li", has_text=host.name)
    expect(theirs).to_have_count(10)
    lobby.get_by_role("button", name="Show more").click()
    expect(theirs).to_have_count(12)
    expect(page.locator(f'.watching a.button[href$="{live["id"]}"]')).to_have_text("Watch")

    ok(host.act(tables.pop(), "leave"), 204)
    for _ in range(3):
        stranger.create(invite=[guest.name])
    visitor.sees(f"And 2 more from {stranger.name}")
    expect(theirs).to_have_count(11)
    visitor.check_access()
    visitor.button(f"Block {stranger.name}").click()
    visitor.button("Block").click()
    visitor.sees("None in play")

    visitor.button("Change the quick match").click()
    visitor.field("Players").select_option("5")
    page.get_by_role("checkbox", name="Rated").check()
    visitor.button("Save").click()
    visitor.sees("5 players, over days, rated")
    visitor.button("Quick match").click()
    visitor.sees("Waiting for players")
    assert page.url.endswith(tables[0]["id"])
    for table in tables:
        ok(host.act(table, "leave"), 204)


def test_a_row_tells_of_limits_absence_and_autoplay(visit, host, guest):
    game = known_table(host, guest, max_rounds=3, time_limit_seconds=86400)
    ok(host.act(game, "autoplay", mode="forced"))
    ok(guest.post("me/away/", until=(datetime.now(UTC) + timedelta(days=5)).isoformat()))
    visitor = visit(host).go()
    row = visitor.page.locator(".game-row", has_text=guest.name)
    for words in ("Round 1 of 3", "Ends by", "Autoplay on", f"{guest.name} is away until"):
        expect(row).to_contain_text(words)
