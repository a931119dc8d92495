"""Autoplay, limits, timeouts and time away, typed into the real client."""

from tests.support.players import ok, seat_all
from tests.support.postgres import sqlite_run
from tests.web.tables import known_table, stacked, timed_out_then_excused

pytestmark = sqlite_run

WIDE = (40, 400)  # So that no sentence is wrapped.


def test_autoplay_time_away_and_a_timeout_explain_themselves(server, backstage, play_as):
    ana, me = server.player(), server.player()
    hands = ["9D 6H 7H 10H JH QH KH", "9S 5S 3C 4C 6C JC KC"]
    game = seat_all([me, ana], decks=[stacked(hands, "10C", "4D")])
    console = play_as(me, server.url, "--plain", size=WIDE)
    console.types("autoplay on", then="Autoplay is on in your new games.")
    console.types("timezone europe/lisbon", then="for Europe/Lisbon.")
    console.types("away 40d", then="That is longer than your allowance.")
    console.types("away 10d", then="You are away until")
    console.sees("the rest of this absence included.")
    console.types("away off", then="You are not away. Your allowance is 29 days")
    assert ok(me.get("me/"))["autoplay"] == "forced"

    console.types("1", then="Your hand")
    console.types("autoplay on", then="others can tell that you had none")
    ana.move(game, "play", "JC")
    console.sees("You played J♥. (Autoplay: no choice.)")
    console.sees("Autoplay played J♥.")
    ok(ana.post("me/away/", until=game["round"]["deadline"]))
    console.sees(f"{ana.name} is away until")

    game = known_table(ana, me)
    backstage.time_out(me, game)
    console.types(f"open {game['id']}", then="Your time ran out, so the server played")
    console.sees("2 more timeouts without a move will forfeit your seat.")


def test_an_excused_turn_does_not_hide_that_the_seat_is_at_stake(server, backstage, play_as):
    ana, me = server.player(), server.player()
    timed_out_then_excused(backstage, ana, me)
    console = play_as(me, server.url, "--plain", size=WIDE)
    console.types("1", then="Turns while you were away are excused.")
    console.sees("2 more timeouts without a move will forfeit your seat once you are back.")


def test_a_stand_in_and_the_reason_for_the_end_are_told(server, backstage, play_as):
    ana, me, cat = (server.player() for _ in range(3))
    game = seat_all(
        [ana, me, cat], max_rounds=1, time_limit_seconds=7 * 86400, rules={"target_score": 999}
    )
    console = play_as(me, server.url, "--plain", size=WIDE)
    console.types("1", then="Round 1 (the last), first to 999, 1 round at most, ends ")
    console.types("resign", then="A bot would take over your cards.")
    console.types("y", then="You resigned.")
    console.sees("The bot in your seat ")
    backstage.reach_time_limit(game)
    console.sees("The game reached its time limit")
    console.sees("Game over")
    console.sees("You resigned.")
    assert "You played" not in console.text
    console.types("share", then=f"{server.url}/#/shared/")
    console.types("unshare", then="not shared any more")
    assert ok(me.ask(game, "share"))["code"] is None
