"""House rules, typed into the real client."""

from tests.support.players import ok
from tests.support.postgres import sqlite_run
from tests.web.tables import family_table

pytestmark = sqlite_run


def test_a_family_game_is_played_and_a_table_of_eight_opened_and_matched(server, play_as):
    ana, me = server.player(), server.player()
    game = family_table(ana, me)
    console = play_as(me, server.url, "--plain", size=(40, 400))
    console.types("1", then="lowest wins at 100")
    console.types("rules", then="It has house rules: 5 cards each, wild Eights, Twos stack")
    console.types("2s", then="They must play a Two or take 2.")
    ana.move(game, "play", "2H")
    console.sees('Play a Two or take 4. Nothing fits: type "draw".')
    console.types("draw", then="You drew 3♣ 4♣ 5♣ 6♣.")
    ana.move(game, "draw")
    ana.move(game, "play", "7H")
    console.sees("Type 4h or draw.")

    console.types("bots 7", then="Bot Hal: 5 cards")
    table = ana.create(players=7, rules=game["rules"] | {"skip_rank": "6"})
    console.types("lobby", then="Sixes skip")
    console.types("match family players=7 skip=6", then="This table has house rules")
    assert ok(ana.ask(table))["seats"][1]["username"] == me.name
