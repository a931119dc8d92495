"""Joining a club, and playing at its tables."""

from tests.clubs.steps import found, listed, path
from tests.support.players import ok
from tests.support.postgres import sqlite_run


@sqlite_run
def test_a_link_leads_to_a_clubs_tables(server, play_as):
    ana, me = server.player(), server.player()
    club = found(ana, name="[bold]Family", game={"players": 3})
    ana.create(club=club["id"], players=2)
    ok(ana.post(path(club, "posts"), text="We play on Sundays."), 201)
    console = play_as(me, server.url, "--plain")
    console.types("clubs", then="You are in no club.")
    link = f"{server.url}/#/clubs/{club['id']}?invite_code={club['invite_code']}"
    console.types(link, then="Join this club?")
    console.types("y", then=": We play on Sundays.")
    console.sees("Needs 1 more player")
    console.types("join 1", then="Your hand")
    console.types("clubs", then="[bold]Family (2 members)")
    console.types("host", then='"call" tells them of it.')
    console.types("call", then="are told")
    [table] = listed(ana, path(club, "games"), status="waiting")
    assert (table["host"], len(table["seats"])) == (me.name, 3)
