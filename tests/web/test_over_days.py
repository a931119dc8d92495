"""Games that last for days: autoplay, timeouts, time away, and how they end."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.players import ok, seat_all
from tests.support.postgres import postgres_run
from tests.support.server import eventually
from tests.web.tables import known_table, stacked, timed_out_then_excused
from tests.web.visitor import PHONE

pytestmark = postgres_run
NOTICES = ".table-notices"
SIDEWAYS = {"width": 640, "height": 360}


def test_autoplay_takes_one_tap_and_tells_on_return_what_it_played(visit, host, guest):
    hands = ["9D 6H 7H 10H JH QH KH", "9S 5S 3C 4C 6C JC KC"]
    game = seat_all([host, guest], decks=[stacked(hands, "10C", "4D")])
    visitor = visit(host, PHONE).sit(game)
    visitor.sees("Others can tell that you had none.", NOTICES)
    visitor.button("Turn on autoplay").click()
    expect(visitor.page.locator(NOTICES)).to_be_empty()
    assert host.view(game)["you"]["autoplay"] == "forced"

    visitor.go("rules").sees("Playing over days")
    eventually(lambda: ok(host.ask(game, "seen"))["seq"] == game["version"])
    guest.move(game, "play", "JC")
    eventually(lambda: guest.view(game)["round"]["top_card"] == "JH")
    visitor.sit(game).sees("Autoplay played Jthe Jack of hearts", NOTICES)
    visitor.sees("(Autoplay: no choice.)", ".since")
    eventually(lambda: ok(host.ask(game, "seen"))["seq"] == host.view(game)["version"])
    visitor.page.reload()
    expect(visitor.page.locator(".since li")).to_have_count(2)
    visitor.from_menu("Autoplay")
    visitor.sees("Autoplay is off.", "#toasts")
    assert host.view(game)["you"]["autoplay"] == "off"


def test_a_timeout_stays_on_show_and_a_stand_in_is_not_the_player(
    server, backstage, visit, host, guest
):
    third = server.player()
    hands = ["5S 6S 7S 9H 9D JC QC", "8S 3H 4H 5H 6H 7H KH", "3S 4S JS KS 3D 4D 5D"]
    game = seat_all(
        [host, guest, third], decks=[stacked(hands, "10C")], rules={"eights": "anytime"}
    )
    visitor = visit(guest, PHONE).sit(game)
    visitor.card("8S").click()
    visitor.sees("Name the next suit", "dialog")
    backstage.time_out(guest, game)
    visitor.sees("Your time ran out, so the server played 8", NOTICES)
    visitor.sees("Two more timeouts without a move forfeit your seat.", NOTICES)
    expect(visitor.page.locator("dialog")).to_have_count(0)

    def play_round_to_the_guest():
        while (turn := guest.view(game)["round"]["turn"]) != 1:
            player = {0: host, 2: third}[turn]
            player.move(game, **player.view(game)["you"]["legal_moves"][0])

    play_round_to_the_guest()
    backstage.time_out(guest, game)
    visitor.page.reload()
    visitor.sees("One more timeout forfeits your seat.", NOTICES)
    visitor.check_access()
    play_round_to_the_guest()
    visitor.awaits_turn()
    visitor.button("Draw").click()
    expect(visitor.page.locator(".warning")).to_have_count(0)

    visitor.from_menu("Resign")
    visitor.sees("A bot takes over your cards", "dialog")
    visitor.confirm("Resign")
    visitor.sees("You resigned. A bot plays your cards.", NOTICES)
    visitor.sees("The bot in your seat played", ".journal")
    visitor.page.reload()
    visitor.sees("The bot in your seat played", ".journal")
    visitor.sees("You drew", ".journal")


def test_a_phone_on_its_side_shows_a_timeout_whatever_else_there_is_to_say(
    backstage, visit, host, guest
):
    hands = ["9D 6H 7H 10H JH QH KH", "9S 5H 3C 4C 6C JC KC"]
    game = seat_all([host, guest], decks=[stacked(hands, "10C", "4D")], time_limit_seconds=86400)
    ok(host.act(game, "autoplay", mode="forced"))
    guest.move(game, "play", "JC")
    eventually(lambda: guest.view(game)["round"]["top_card"] == "JH")
    guest.move(game, "play", "5H")
    backstage.time_out(host, game)
    visitor = visit(host, SIDEWAYS).sit(game)
    notices = visitor.page.locator(f"{NOTICES} .notice")
    expect(notices).to_contain_text(["Your time ran out", "Autoplay played", "The game ends"])
    for part in (notices.first, visitor.page.locator(".hand"), visitor.button("Draw")):
        expect(part).to_be_in_viewport(ratio=1)


def test_an_excused_turn_does_not_hide_that_the_seat_is_at_stake(backstage, visit, host, guest):
    game = timed_out_then_excused(backstage, host, guest)
    visitor = visit(guest, PHONE).sit(game)
    visitor.sees("Turns while you were away are excused.", f"{NOTICES} .warning")
    stake = "Two more timeouts without a move forfeit your seat"
    visitor.sees(f"{stake} once you are back.", f"{NOTICES} .warning")
    ok(guest.http.delete("me/away/"), 204)
    visitor.sees(f"{stake}.", f"{NOTICES} .warning")


def test_time_away_is_set_in_settings_and_seen_by_opponents(visit, host, guest):
    game = known_table(host, guest)
    waiting = visit(host).sit(game)
    visitor = visit(guest, PHONE, timezone_id="Asia/Tokyo").go("settings")
    visitor.sees("You have 30 days left.")
    visitor.page.get_by_label("Autoplay in my new games").check()
    eventually(lambda: ok(guest.get("me/"))["autoplay"] == "forced")
    visitor.field("Time zone").select_option("Asia/Tokyo (this device)")
    eventually(lambda: ok(guest.get("me/"))["timezone"] == "Asia/Tokyo")
    until = (datetime.now(UTC) + timedelta(days=10)).replace(hour=3, minute=0, second=0)
    visitor.field("Away until").fill(f"{until + timedelta(days=30):%Y-%m-%d}T12:00")
    visitor.button("Go away").click()
    expect(visitor.field("Away until")).to_have_attribute("aria-invalid", "true")
    visitor.sees("That is longer than your allowance. Be back by ")
    visitor.excuse(400)
    visitor.field("Away until").fill(f"{until:%Y-%m-%d}T12:00")
    visitor.button("Go away").click()
    visitor.sees("You are away until")
    visitor.sees(re.compile(r"Beyond that date, your allowance covers (19|20) days"))
    me = ok(guest.get("me/"))
    assert (me["autoplay"], me["timezone"]) == ("forced", "Asia/Tokyo")
    assert me["away"]["until"] == f"{until:%Y-%m-%dT%H:%M:%SZ}"

    waiting.sees(f"{guest.name} is away until", NOTICES)
    waiting.sees("Their clock stands still until then.", NOTICES)
    visitor.button("I am back").click()
    waiting.sees("3 days left", ".prompt")
    expect(waiting.page.locator(NOTICES)).not_to_contain_text("away")


def test_a_game_with_an_end_date_says_so_before_and_after(backstage, visit, host, guest):
    game = known_table(host, guest, time_limit_seconds=86400, rules={"target_score": 1000})
    visitor = visit(host).sit(game)
    visitor.sees("The server then plays the round out.", NOTICES)
    expect(visitor.button("Turn on autoplay")).to_be_visible()
    backstage.reach_time_limit(game)
    visitor.button("Continue").click()
    visitor.sees("The game reached its time limit", ".over")
