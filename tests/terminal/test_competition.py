"""Quick match, statistics, the leaderboard and tournaments."""

from tests.support.players import ok
from tests.support.postgres import sqlite_run
from tests.tournaments.steps import announce, games, path, started

pytestmark = sqlite_run


def test_a_quick_match_counts_in_the_statistics(server, play_as):
    ana, me = server.player(), server.player()
    # No other test waits at a table with this clock.
    game = ana.create(players=2, rated=True, turn_seconds=4321)
    console = play_as(me, server.url, "--plain")
    console.types("match rated clock=4321s", then="Your hand")
    change = ok(me.act(game, "resign"))["seats"][1]["rating_change"]
    console.sees(f"rating {change:+}")
    console.types("stats", then=f"{1000 + change} (provisional)")
    console.types(f"stats @{ana.name}", then="1 game: you were ahead in 0, behind in 1")
    best = ok(me.get("leaderboard/"))["results"][0]
    console.types("leaders", then=best["username"])


def test_a_tournament_is_entered_and_left(server, play_as):
    ana, me = server.player(), server.player()
    tournament = ok(ana.post("tournaments/", name="[bold]Winter cup"), 201)
    console = play_as(me, server.url, "--plain")
    console.types("enter 1", then="Which tournament?")
    console.types("tournaments", then="[bold]Winter cup")
    console.types("enter 1", then=me.name)
    console.sees("You have entered.")
    console.types(f"withdraw {server.url}/#/tournaments/{tournament['id']}", then="Leave this")
    console.types("y", then="You have left the tournament.")
    console.types("standings 1", then="Nobody has entered yet.")


def test_a_tournaments_link_that_comes_too_late_says_so(server, play_as):
    ana, ben, me = server.player(), server.player(), server.player()
    cup = ok(ana.post("tournaments/", name="Winter cup", visibility="private"), 201)
    code = cup["invite_code"]
    for entrant in (ana, ben):
        ok(entrant.post(path(cup, "join"), invite_code=code))
    ok(ana.post(path(cup, "start")))
    console = play_as(me, server.url, "--plain")
    link = f"{server.url}/#/tournaments/{cup['id']}?invite_code={code}"
    console.types(f"standings {link}", then="That tournament has started without you.")
    console.types(f"enter {link}", then="The tournament has started.")
    console.types(f"standings {link}x", then="There is no such tournament")


def test_an_entrant_follows_a_tournament_and_leaves_after_their_game(server, play_as):
    ana, ben, me = server.player(), server.player(), server.player()
    cup = started(ana, [ana, ben, me], name="[bold]Winter cup")
    ok(ana.post(path(cup, "posts"), text="[red]Bring\ncake"), 201)
    ok(ana.post(path(cup, "adjustments"), username=ben.name, points=-0.5, reason="[b]Late"), 201)
    [game] = games(me, cup)
    console = play_as(me, server.url, "--plain")
    console.types(f"open {game['id']}", then='stage 1 of the tournament "[bold]Winter cup".')
    console.sees("Your hand")
    assert "tournament stage 1" in " ".join(console.text.split())
    console.types("standings", then=f"{ben.name} was corrected by -0.5. Reason: [b]Late")
    console.sees(": [red]Bring cake")
    console.types("withdraw", then="resign any game")
    console.types("n", then="Leave it after that game instead?")
    console.types("y", then="Your running game still counts.")
    you = ok(me.get(path(cup)))["you"]
    assert (you["state"], you["game"], you["forfeited"]) == ("left", game["id"], False)

    other = announce(ana, [ben, me], visibility="private")
    ok(ana.http.delete(path(other, f"entrants/{me.name}")))
    console.types(f"standings {other['id']}", then="The organiser has removed you")
    assert "Nobody has entered" not in console.text
