"""The table on a small phone, where not everything fits on the screen at once."""

from playwright.sync_api import expect

from tests.support.players import ok, seat_all
from tests.support.postgres import sqlite_run
from tests.support.server import eventually
from tests.web.tables import known_table, quick_table, stacked, win_quickly
from tests.web.visitor import DESKTOP, LOW_PHONE, PHONE

pytestmark = sqlite_run


def test_the_largest_hand_leaves_the_controls_in_view_and_an_empty_stock_passes(visit, host, guest):
    game = seat_all([host, guest], rules={"draw": "until_playable"})
    visitor = visit(guest, PHONE).sit(game)
    view = guest.view(game)
    for cards in (7, 10, 20, 44):
        while len(view["you"]["hand"]) < cards:
            view = guest.move(game, "draw")["game"]
        expect(visitor.page.locator(".held")).to_have_count(len(view["you"]["hand"]))
        for screen in (DESKTOP, PHONE):
            visitor.page.set_viewport_size(screen)
            for part in (".prompt .yours", ".prompt .countdown", ".draw", ".discard", ".hand"):
                expect(visitor.page.locator(part)).to_be_in_viewport(ratio=0.99)
    visitor.page.locator(".stock").click()
    visitor.sees("You passed.", ".ticker")


def test_a_replay_keeps_the_near_player_in_view_however_large_another_hand_is(
    server, visit, host, guest
):
    third = server.player()
    game = seat_all([host, guest, third], rules={"draw": "until_playable"})
    view = guest.view(game)
    while view["round"]["stock"]:
        view = guest.move(game, "draw")["game"]
    for player in (guest, third):
        ok(player.act(game, "resign"))
    visitor = visit(host, PHONE).go(f"games/{game['id']}/replay")
    near_side = [".ticker", ".hand", ".own .plate", ".transport"]
    for part in (*near_side, ".discard", ".follow"):
        expect(visitor.page.locator(part)).to_be_in_viewport(ratio=0.99)
    visitor.button("Next round").click()
    visitor.sees("the end", "h1")
    for part in near_side:
        expect(visitor.page.locator(part)).to_be_in_viewport(ratio=0.99)
    visitor.check_access()
    visitor.page.get_by_role("group", name="The other hands").press("End")
    expect(visitor.page.locator(".discard")).to_be_in_viewport(ratio=0.99)


def test_a_message_is_unread_until_the_chat_has_been_in_view(visit, host, guest):
    game = known_table(host, guest)
    visitor = visit(host, PHONE).sit(game)
    ok(guest.act(game, "chat", text="Hello"), 201)
    visitor.sees("1 unread", ".to-chat")
    guest.move(game, "play", "9S")
    eventually(lambda: ok(host.ask(game, "seen"))["seq"] > game["version"])
    visitor.page.reload()
    visitor.button("Chat 1 unread").click()
    expect(visitor.page.locator(".to-chat")).to_have_text("Chat")
    eventually(lambda: ok(host.ask(game, "seen"))["chat"] == 1)


def test_a_result_leaves_typing_alone_and_the_next_game_is_the_most_urgent(visit, host, guest):
    clocks = (86400, 3600, 7 * 86400)
    _, urgent, _ = (known_table(guest, host, turn_seconds=seconds) for seconds in clocks)
    game = quick_table(host, guest)
    visitor = visit(host, PHONE).sit(game)
    visitor.field("Message").fill("Well pl")
    win_quickly(host, guest, game)
    visitor.sees(f"{guest.name} won the round and 28 points.", "#toasts")
    visitor.page.keyboard.type("ayed")
    expect(visitor.field("Message")).to_have_value("Well played")

    ok(host.act(game, "resign"))
    visitor.button("Next game").click()
    visitor.page.wait_for_url(f"**/{urgent['id']}")


def test_two_notices_leave_the_hand_above_the_bar(backstage, visit, host, guest):
    hands = ["9D 6H 7H 10H JH QH KH", "9S 5H 3C 4C 6C JC KC"]
    game = seat_all([host, guest], decks=[stacked(hands, "10C", "4D")])
    ok(host.act(game, "autoplay", mode="forced"))
    guest.move(game, "play", "JC")
    eventually(lambda: guest.view(game)["round"]["top_card"] == "JH")
    guest.move(game, "play", "5H")
    backstage.time_out(host, game)
    visitor = visit(host, LOW_PHONE).sit(game)
    notices = visitor.page.locator(".table-notices .notice")
    expect(notices).to_have_count(2)
    hand, bar = (visitor.page.locator(part) for part in (".hand", ".bar"))
    for part in (*notices.all(), hand, bar):
        expect(part).to_be_in_viewport(ratio=0.99)
    box = hand.bounding_box()
    assert box["y"] + box["height"] <= bar.bounding_box()["y"]


def test_a_replay_of_six_shows_the_piles_and_every_hand(visit, host, guest):
    game = seat_all([host, guest], bots=["easy"] * 4)
    for player in (host, guest):
        ok(player.act(game, "resign"))
    visitor = visit(host, LOW_PHONE).go(f"games/{game['id']}/replay")
    parts = visitor.page.locator(".shown, .stock, .discard, .follow, .hand, .transport")
    expect(parts).to_have_count(10)
    for part in parts.all():
        expect(part).to_be_in_viewport(ratio=0.99)
