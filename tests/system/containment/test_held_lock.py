"""Somebody leaves a transaction open on one game's row."""

from datetime import datetime, timedelta

import psycopg

from tests.support.players import ok, refused, seat_all
from tests.support.postgres import postgres_run
from tests.support.server import eventually
from tests.system.faults.crowd import in_background

pytestmark = postgres_run
_WAITING = "SELECT count(DISTINCT pid) FROM pg_locks WHERE %s = ANY(pg_blocking_pids(pid))"


def hold(pair, game):
    holder = psycopg.connect(pair.site.database_url)
    holder.execute("UPDATE games_game SET failures = 0 WHERE id = %s", [game["id"]])
    return holder


def test_its_players_cannot_take_the_threads_that_others_need(pair):
    players = [pair.player() for _ in range(4)]
    stuck, (eve, fay) = seat_all(players), (pair.player(), pair.player())
    other = seat_all([eve, fay])
    with hold(pair, stuck) as holder:
        tries = [in_background(p.act, stuck, "resign") for p in players]
        # Two may wait long. The others are refused, and while those two wait, strangers are served.
        eventually(lambda: sum(each.done() for each in tries) >= 2)
        refused(next(each for each in tries if each.done()).result(), 503, "unavailable")
        fay.move(other, "draw")
        assert players[0].view(stuck) == stuck
        assert pair.sql(_WAITING, [holder.info.backend_pid]).fetchone()[0]
    assert sorted(each.result().status_code for each in tries) == [200, 200, 503, 503]


def test_other_clocks_run_after_an_outage_and_the_game_is_given_its_time_later(pair):
    ana, ben = pair.player(), pair.player()
    stuck, other = (seat_all([ana, ben], turn_seconds=60) for _ in range(2))

    def ends_in(game, seconds):
        pair.sql(
            "UPDATE games_game SET deadline = now() + %(left)s, due_at = now() + %(left)s,"
            " stamp = stamp + 1 WHERE id = %(id)s",
            {"left": timedelta(seconds=seconds), "id": game["id"]},
        )

    def deadline():
        return datetime.fromisoformat(ana.view(stuck)["round"]["deadline"])

    ends_in(stuck, 20)
    before = deadline()
    with hold(pair, stuck):
        pair.sql("UPDATE games_heartbeat SET at = now() - interval '30 s'")
        owed = "SELECT 1 FROM games_extension WHERE game_id = %s"
        eventually(lambda: pair.sql(owed, [stuck["id"]]).fetchall())
        eventually(lambda: not pair.sql(owed, [other["id"]]).fetchall())
        ends_in(other, 0)
        news = ok(ana.ask(other, "log", after=other["version"], wait=30))["entries"]
        assert news[0]["by"] == "timeout"
        assert deadline() == before
    eventually(lambda: deadline() >= before + timedelta(seconds=30))
    assert ana.view(stuck)["version"] == stuck["version"]
