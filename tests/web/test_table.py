import re

import pytest
from playwright.sync_api import expect

from tests.support.players import ok, seat_all
from tests.support.postgres import sqlite_run
from tests.support.server import eventually
from tests.web.tables import known_table, quick_table, stacked, win_quickly

pytestmark = sqlite_run


def moves(player, game):
    return [(entry["type"], entry.get("card")) for entry in player.log(game) if "by" in entry]


def test_playable_cards_stand_out_and_the_others_say_why_not(visit, host, guest):
    game = known_table(host, guest)
    visitor = visit(guest).sit(game)
    visitor.awaits_turn()
    assert visitor.hand(".playable") == {"9S", "8S", "8H"}
    visitor.card("KD").click(force=True)
    visitor.sees("The King of diamonds does not fit. Play spades or another Ten.", "#toasts")
    assert moves(guest, game) == []


def test_an_eight_asks_for_a_suit_only_when_it_may_name_one(visit, host, guest):
    game = known_table(host, guest)
    visitor = visit(guest).sit(game)
    visitor.card("8H").click()
    visitor.sees("Hearts", ".follow")
    game = known_table(host, guest)
    visitor.sit(game).card("8S").click()
    visitor.page.keyboard.press("Escape")
    assert moves(guest, game) == []
    visitor.card("8S").click()
    visitor.page.get_by_role("button", name="Diamonds you hold 2 cards").click()
    visitor.sees("Diamonds", ".follow")
    assert guest.view(game)["round"]["suit"] == "diamonds"


def test_a_double_click_draws_once_though_the_turn_stays(visit, host, guest):
    game = known_table(host, guest)
    visitor = visit(guest).sit(game)
    draw, mouse = visitor.button("Draw"), visitor.page.mouse
    visitor.awaits_turn()
    draw.click()
    expect(visitor.card("4S")).to_be_enabled()
    expect(draw).to_be_enabled()
    # The second half of a double click, so slow that the first has had its answer.
    mouse.down(click_count=2)
    mouse.up(click_count=2)
    visitor.card("9S").dblclick()
    visitor.sees(f"{host.name} to play", ".prompt")
    assert moves(guest, game) == [("draw", None), ("play", "9S")]


def test_a_turn_by_keyboard_alone_is_spoken(visit, host, guest):
    game = known_table(host, guest)
    visitor = visit(guest).sit(game)
    keys = visitor.page.keyboard
    visitor.sees("The top card is the Ten of spades", "#announcer")
    focused = visitor.page.locator(":focus")
    eventually(lambda: keys.press("Tab") or visitor.page.locator(".held:focus").count())
    expect(focused).to_have_accessible_name("Eight of spades")
    keys.press("ArrowRight")
    keys.press("ArrowRight")
    expect(focused).to_have_accessible_name("Four of hearts")
    for key in ("Home", "Enter"):
        keys.press(key)
    expect(focused).to_have_text("Name the next suit")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        keys.press(key)
    visitor.sees("You played the Eight of spades and named hearts.", "#announcer")
    expect(focused).to_have_accessible_name("Hand")


def test_the_title_says_whose_turn_it_is_on_every_page(visit, host, guest):
    game = known_table(host, guest)
    visitor = visit(host).sit(game)
    expect(visitor.page).to_have_title("Table · Crazy Eights")
    guest.move(game, "play", "9S")
    expect(visitor.page).to_have_title("(1) Your turn · Table · Crazy Eights")
    # The count comes by another stream, and draws the links again.
    visitor.sees("1 waiting for you", "#nav")
    visitor.link("History").click()
    expect(visitor.page).to_have_title("(1) Your turn · History · Crazy Eights")
    host.move(game, "play", "5S")
    expect(visitor.page).to_have_title("History · Crazy Eights")


def test_moves_made_together_are_shown_one_at_a_time(server, visit, host, guest):
    third = server.player()
    hands = ["5S 6S 7S 9H 9D JC QC", "2S 8S 8H KD 4H 5C 6D", "AS 3H 3D 4D 7D 7C 7H"]
    game = seat_all([host, guest, third], decks=[stacked(hands, "10S")])
    visitor = visit(host, pace="relaxed", fresh=True)
    visitor.page.clock.install()
    visitor.sit(game).sees(f"{guest.name} to play", ".prompt")
    visitor.page.clock.pause_at(visitor.page.evaluate("Date.now() / 1000") + 20)
    guest.move(game, "play", "2S")
    third.move(game, "play", "AS")

    def shows(text):
        visitor.page.clock.run_for(100)
        return text in visitor.page.locator(".discard").aria_snapshot()

    eventually(lambda: shows("Two of spades"))
    visitor.sees("9 cards", '[data-seat="2"]')
    visitor.sees("Clockwise", ".direction")
    eventually(lambda: shows("Ace of spades"))
    visitor.sees("8 cards", '[data-seat="2"]')
    visitor.sees("Counterclockwise", ".direction")


def test_a_rounds_result_gives_way_to_the_next_deal(visit, host, guest):
    game = quick_table(host, guest)
    visitor = visit(host).sit(game)
    win_quickly(host, guest, game)
    visitor.sees(f"{guest.name} wins round 1", "dialog")
    visitor.button("Continue").click()
    visitor.sees("Round 2", "h1")
    visitor.awaits_turn()
    visitor.sees("28 pts", '[data-seat="1"]')
    assert visitor.hand() == set(host.view(game)["you"]["hand"])


def test_coming_back_shows_what_was_missed_and_the_rounds_result(visit, host, guest):
    game = quick_table(host, guest)
    visitor = visit(guest).sit(game)
    eventually(lambda: ok(guest.ask(game, "seen"))["seq"] == game["version"])
    visitor.go("rules").sees("How to play")
    win_quickly(host, guest, game)
    visitor.sit(game).sees("You win round 1", "dialog")
    visitor.sees("+28", "dialog")
    expect(visitor.page.locator("dialog").get_by_role("img")).to_have_count(5)
    expect(
        visitor.page.locator("dialog").get_by_role("img", name="Nine of diamonds")
    ).to_be_visible()
    visitor.button("Continue").click()
    expect(visitor.page.locator(".since li")).to_have_text(
        [re.compile("Round 2"), re.compile("28")]
    )


def test_chat_stays_text_and_can_be_reported_and_blocked(visit, host, guest):
    game = known_table(host, guest)
    visitor, markup = visit(guest).sit(game), "<img src=x onerror=alert(1)> & <b>hi</b>"
    ok(host.act(game, "chat", text=markup), 201)
    visitor.sees(markup, ".messages")
    visitor.field("Message").fill("Good luck")
    visitor.page.keyboard.press("Enter")
    expect(visitor.field("Message")).to_be_empty()
    expect(visitor.page.locator(".messages li")).to_have_count(2)
    assert ok(host.ask(game, "chat"))["results"][1]["text"] == "Good luck"

    visitor.button(f"Report message from {host.name}").click()
    visitor.field("What is wrong?").fill("Tried to break my page")
    visitor.button("Send report").click()
    visitor.sees("A moderator will look", "#toasts")
    assert "Tried to break my page" in guest.get("me/export/").text
    visitor.button("Players").click()
    visitor.button(f"Block {host.name}").click()
    visitor.button("Block").click()
    eventually(lambda: ok(guest.get("me/blocks/"))["results"])
    expect(visitor.page.locator(".messages li")).to_have_text([f"{guest.name} Good luck"])
    expect(visitor.page.locator(".said")).to_have_count(0)
    visitor.button("Close").click()
    visitor.go(f"players/{host.name}").button(f"Unblock {host.name}").click()
    expect(visitor.button(f"Block {host.name}")).to_be_visible()
    assert ok(guest.get("me/blocks/"))["results"] == []


def test_a_hidden_message_leaves_an_open_table_and_can_come_back(backstage, visit, host, guest):
    game = known_table(host, guest)
    visitor = visit(guest).sit(game)
    ok(host.act(game, "chat", text="You goat"), 201)
    visitor.sees("You goat", ".messages")

    said = f"ChatMessage.objects.get(game='{game['id']}').pk"
    backstage.run(f"chat.hide(root, {said}, 'Because')")
    visitor.sees("A moderator hid this message.", ".messages")
    expect(visitor.page.locator("main")).not_to_contain_text("You goat")
    backstage.run(f"chat.unhide(root, {said}, 'Because')")
    expect(visitor.page.locator(".messages li")).to_have_text([f"{host.name} You goat"])


def test_a_player_is_told_what_a_moderator_did(backstage, visit, host, guest):
    game = known_table(host, guest)
    visitor = visit(guest).sit(game)
    backstage.run(
        f"tables.forfeit(root, UUID('{game['id']}'), 1, 'Because')\n"
        f"players.mute(root, User.objects.named('{guest.name}').pk, None, 'Because')",
    )
    visitor.sees("A moderator removed you from this game.", ".journal")
    visitor.go("settings").sees("muted you in chat for good")


def test_only_a_moderator_has_a_switch_for_report_mail(backstage, visit, host):
    visitor = visit(host).go("settings")
    visitor.sees("Write to me when")
    expect(visitor.field("A player files a report")).to_have_count(0)
    backstage.run(f"call_command('make_moderator', {host.name!r}, stdout=sys.stderr)")
    visitor.page.reload()
    visitor.field("A player files a report").uncheck()
    eventually(lambda: not ok(host.get("me/"))["notify"]["report"])


@pytest.mark.parametrize("width", [640, 844])
def test_a_phone_on_its_side_shows_the_whole_table(visit, host, guest, width):
    game = seat_all([host, guest], bots=["easy"] * 4)
    visitor = visit(guest, {"width": width, "height": 360}).sit(game)
    visitor.awaits_turn()
    for part in (".seat.left", ".seat.right", ".discard", ".follow", ".hand", ".draw"):
        expect(visitor.page.locator(part)).to_be_in_viewport(ratio=1)
    visitor.check_access()


def test_resigning_asks_first(visit, host, guest):
    game = known_table(host, guest)
    visitor = visit(guest).sit(game)
    visitor.button("Resign").click()
    visitor.sees("The game ends at once, and you lose it.", "dialog")
    visitor.button("Cancel").click()
    assert guest.view(game)["status"] == "active"
    visitor.button("Resign").click()
    visitor.confirm("Resign")
    visitor.sees(f"{host.name} wins", ".felt")
    visitor.sees("You resigned. Only one player was left, so the game ended.", ".felt")


def test_an_onlooker_follows_the_game_with_no_hand_or_chat(server, visit, host, guest):
    game = known_table(host, guest)
    visitor = visit(server.player()).sit(game)
    guest.move(game, "play", "9S")
    visitor.sees("6 cards", '[data-seat="1"]')
    visitor.sees("7 cards", '[data-seat="0"]')
    expect(visitor.page.locator(".held, .chat, .draw")).to_have_count(0)


def test_the_list_of_moves_goes_back_to_the_start_of_a_long_log(visit, host, guest):
    game = host.create(players=3)
    for _ in range(101):
        guest.join(game)
        ok(guest.act(game, "leave"), 204)
    version = ok(host.act(game, "start"))["version"]
    visitor = visit(host).sit(game)
    expect(visitor.page.locator(".entries li").last).to_have_text(f"{host.name} sat down.")
    assert visitor.page.locator(".entries li").count() >= version > 200
