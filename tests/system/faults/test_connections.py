"""Postgres as operators really have it: short of connections, behind a pooler, with a standby."""

import httpx
import psycopg

from tests.support.players import ok, refused, seat_all, sensible
from tests.support.postgres import Cluster, postgres_run
from tests.support.server import eventually
from tests.support.tuning import tuned
from tests.system.faults.crowd import Follower, in_background, insist
from tests.system.operations.fronts import pgbouncer
from tests.system.operations.test_settings import last_words

pytestmark = postgres_run
TIMEOUTS = """
from config.db.sql import fetch
print(*(fetch(f"SHOW {name}_timeout")[0][0] for name in ("lock", "idle_in_transaction_session")))
"""


def a_bot_answers_and_is_streamed(ana):
    game = ok(insist(ana.post, "games/", players=2, bots=["easy"], rules={"target_score": 1}), 201)
    follower = Follower(ana, game)
    eventually(lambda: any(entry.get("by") == "bot" for entry in follower.entries), 90)
    insist(ana.act, game, "resign")
    follower.done.result(60)


def test_with_few_connections_it_warns_makes_do_and_gives_them_back(new_site, cluster):
    site = new_site(postgres=cluster.url, **tuned({"config.db.postgres.pool.IDLE_SECONDS": 1}))
    # Two for each process, and one more. Unlike max_connections, this leaves the test its own.
    cluster.sql("CREATE ROLE frugal LOGIN CONNECTION LIMIT 5")
    name = site.database_url.rpartition("/")[2]
    cluster.sql(f"ALTER DATABASE {name} OWNER TO frugal")
    with psycopg.connect(site.database_url) as owner:
        for (table,) in owner.execute(
            "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
        ):
            owner.execute(f"ALTER TABLE {table} OWNER TO frugal")
    url = site.database_url.replace("postgres@", "frugal@")
    # The worker comes later: its threads are never all idle, so it may rightly keep a spare one.
    server = site.serve("--workers", "2", "--no-worker", DATABASE_URL=url)
    assert "admits 5 connections. These 2 processes need 4" in server.log

    def is_connected(child):
        return any(
            each.raddr and each.raddr.port == cluster.port for each in child.net_connections()
        )

    eventually(lambda: all(map(is_connected, server.children())))

    def rush(player):
        return {player.get("me/games/").status_code for _ in range(15)}

    players = [server.player() for _ in range(4)]
    rushes = [in_background(rush, server.visit(player)) for player in players * 4]
    assert set.union(*(each.result(120) for each in rushes)) == {200}
    assert "Making do with the connections that are open" in server.log
    eventually(lambda: len(cluster.connections("usename = 'frugal' AND query !~ '^LISTEN'")) <= 2)
    cluster.sql("ALTER ROLE frugal CONNECTION LIMIT 7")
    worker = site.worker(DATABASE_URL=url)
    a_bot_answers_and_is_streamed(players[0])

    worker.stop()
    server.stop()
    with_worker = site.serve("--workers", "2", DATABASE_URL=url)
    assert "admits 7 connections. These 3 processes need 6" in with_worker.log


def test_behind_pgbouncer(new_site, cluster):
    site = new_site(postgres=cluster.url)
    shell = ("shell", "--no-imports", "-c", TIMEOUTS)
    with (
        pgbouncer(site.database_url, "transaction") as shared,
        pgbouncer(site.database_url, "session") as url,
    ):
        server = site.serve("--workers", "1", DATABASE_URL=url)
        ending = [site.start(*w, DATABASE_URL=shared) for w in (["serve", "--port=0"], ["worker"])]
        a_bot_answers_and_is_streamed(server.player())
        assert cluster.connections("query LIKE 'LISTEN %'")
        assert site.manage(*shell, DATABASE_URL=url).stdout == "5s 1min\n"
        for process in ending:
            assert "put the pooler in session mode" in last_words(process)
    own_options = f"{site.database_url}?options=-c%20lock_timeout%3D7s"
    assert site.manage(*shell, DATABASE_URL=own_options).stdout == "7s 1min\n"


def test_a_frozen_primary_is_left_for_the_standby_which_is_read_until_it_is_promoted(
    new_site, cluster
):
    site = new_site(postgres=cluster.url)
    with Cluster(standby_of=cluster) as standby:
        # The standby comes first, so the primary has to be looked for.
        url = site.database_url.replace("@", f"@127.0.0.1:{standby.port},")
        server = site.serve("--workers", "1", DATABASE_URL=url)
        ana, ben = server.player(), server.player()
        game = seat_all([ana, ben])
        move = sensible(ben.view(game))
        [(written,)] = cluster.sql("SELECT pg_current_wal_flush_lsn()::text")
        eventually(lambda: standby.sql(f"SELECT pg_last_wal_replay_lsn() >= '{written}'")[0][0])
        processes = server.children()

        with cluster.frozen():
            assert ok(insist(ana.ask, game)) == game
            refused(ben.act(game, "moves", **move), 503, "unavailable")
            assert httpx.get(f"{server.url}/healthz", timeout=60).status_code == 503
            standby.sql("SELECT pg_promote()")
            ok(insist(ben.act, game, "moves", **move), 201)
            a_bot_answers_and_is_streamed(ana)
            eventually(lambda: len(standby.connections("query LIKE 'LISTEN %'")) == 2)
        assert server.children() == processes
        server.kill()
