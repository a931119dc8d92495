import json

from playwright.sync_api import expect

from tests.support.players import ok, seat_all
from tests.web.visitor import known_table, quick_table, win_quickly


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


def test_history_filters_statistics_and_the_leaderboard(visit, host, guest):
    ok(guest.act(seat_all([host, guest], rated=True), "resign"))
    ok(host.act(known_table(host, guest), "resign"))
    visitor = visit(host).go("history")
    rows = visitor.page.locator(".game-row")
    expect(rows).to_contain_text([f"{guest.name} won · 0 pts for you", "You won · 0 pts ·"])
    expect(visitor.page.locator(".figures div", has_text="Wins")).to_have_text("Wins1")
    visitor.field("Result").select_option("Won")
    visitor.field("Opponent").fill(guest.name)
    visitor.field("From").fill("2020-01-01")
    visitor.button("Filter").click()
    expect(rows).to_contain_text(["You won"])
    expect(rows).to_have_count(1)
    visitor.field("To").fill("2020-01-02")
    visitor.button("Filter").click()
    visitor.sees("No games to show")

    visitor.link("Leaders").click()
    visitor.sees(str(ok(host.get(f"users/{host.name}/"))["rating"]), "tr.mine")
    visitor.link(host.name).click()
    visitor.sees(host.name, "h1")
