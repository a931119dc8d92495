"""Links to a game, and the names on it."""

from playwright.sync_api import expect

from tests.support.players import PASSWORD, Player, ok, seat_all
from tests.support.postgres import sqlite_run
from tests.web.tables import quick_table, win_quickly
from tests.web.visitor import PHONE

pytestmark = sqlite_run


def test_a_shared_replay_needs_no_account_until_it_is_stopped(visit, host, guest):
    game = quick_table(host, guest, max_rounds=1, visibility="private")
    win_quickly(host, guest, game)
    owner = visit(host).sit(game)
    owner.sees("The game was set to end after 1 round.", ".over")
    owner.button("Share").click()
    owner.sees("This game is not shared.", "dialog")
    assert ok(host.ask(game, "share"))["url"] is None
    owner.button("Make a link").click()
    owner.sees("Shared", ".over")
    stranger = visit(screen=PHONE)
    stranger.page.goto(owner.field("Link to the replay").input_value())
    stranger.sees("Step 1 of 12")
    stranger.check_access()
    stranger.context.set_offline(True)
    stranger.button("Next round").click()
    stranger.sees(f"{guest.name} wins the game", ".ticker")
    stranger.sees("Step 12 of 12")
    for part in (".discard", ".stock", ".own .plate", ".transport"):
        expect(stranger.page.locator(part)).to_be_in_viewport(ratio=0.99)
    near, controls = (stranger.page.locator(p).bounding_box() for p in (".own", ".transport"))
    assert near["y"] + near["height"] <= controls["y"]

    owner.button("Stop sharing").click()
    owner.sees("The link no longer works.", "#toasts")
    stranger.context.set_offline(False)
    stranger.page.reload()
    stranger.sees("has stopped sharing the game")
    stranger.excuse(404)


def test_a_bot_account_is_marked_and_a_deleted_name_leaves_the_open_table(server, visit, host):
    name = f"robo{host.name}"
    signed_up = server.client().post(
        "accounts/", json={"username": name, "password": PASSWORD, "bot_account": True}
    )
    token = ok(signed_up, 201)["token"]
    robo = Player(server.client(token), name, token)
    game = seat_all([host, robo, server.player()])
    ok(robo.act(game, "chat", text="Beep"), 201)
    visitor = visit(host).sit(game)
    for place in ('[data-seat="1"]', ".messages"):
        expect(visitor.page.locator(f"{place} .mark")).to_have_text("bot")
    visitor.sees(f"{name} (bot) to play", ".prompt")
    visitor.button("Share").click()
    expect(visitor.field("Link to this table")).to_have_value(visitor.page.url)

    ok(robo.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    visitor.sees("This message went with its author", ".messages")
    expect(visitor.page.locator("main")).not_to_contain_text(name)


def test_a_result_shows_the_change_in_rating_until_the_game_is_voided(
    backstage, visit, host, guest
):
    game = seat_all([host, guest], rated=True)
    change = ok(guest.act(game, "resign"))["seats"][1]["rating_change"]
    visitor = visit(guest).sit(game)
    assert change < 0
    visitor.sees(f"rating \N{MINUS SIGN}{-change}", ".standings")
    backstage.run(f"from games.ratings import voiding; voiding.void_all([UUID({game['id']!r})])")
    visitor.page.reload()
    visitor.sees("A moderator voided this game")
    expect(visitor.page.locator(".rating-change")).to_have_count(0)
