"""Postgres restarts, crashes, drops connections, freezes and turns read-only."""

from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import httpx
import pytest

from tests.support.players import PASSWORD, address, ok, refused, seat_all, sensible
from tests.support.postgres import postgres_run
from tests.support.server import Site, eventually
from tests.support.tuning import tuned
from tests.system.faults.crowd import Crowd, Follower, in_background, insist
from tests.system.operations.scraping import TOKEN, metric

pytestmark = postgres_run
LISTENING = "query LIKE 'LISTEN %'"


@pytest.fixture(scope="module")
def server(_cluster, tmp_path_factory):
    """One for all these tests, and after each it has to be the very same processes."""
    _cluster.start()
    folder = tmp_path_factory.mktemp("site")
    sooner = {
        "config.db.postgres.watchdog.LATE_SECONDS": 1,
        "config.db.thread_pool.MAX_WAIT_SECONDS": 2,
    }
    with Site(folder, _cluster.url, EIGHTS_METRICS_TOKEN=TOKEN, **tuned(sooner)) as site:
        yield site.serve("--workers", "1")


@pytest.fixture(autouse=True)
def _recovers_by_itself(server, cluster):
    before = server.children()
    eventually(server.answers)
    yield
    assert server.children() == before


def assert_unavailable(response):
    refused(response, 503, "unavailable")
    assert response.headers["Retry-After"]


@contextmanager
def no_new_connections(server, cluster):
    database = server.site.database_url.rpartition("/")[2]
    cluster.sql(f"ALTER DATABASE {database} ALLOW_CONNECTIONS false")
    try:
        yield
    finally:
        cluster.sql(f"ALTER DATABASE {database} ALLOW_CONNECTIONS true")


def health(server):
    return httpx.get(f"{server.url}/healthz", timeout=60, verify=False)


def test_no_acknowledged_move_is_lost_with_postgres_or_its_connections(server, cluster):
    crowd = Crowd(server)
    for end in (cluster.stop, cluster.crash, cluster.crash):
        crowd.plays_on()
        end()
        cluster.start()
    for _ in range(8):
        crowd.plays_on(2)
        cluster.cut()
    crowd.finishes_with_nothing_lost()


def test_streams_and_bots_go_on_without_wake_ups_until_those_are_back(server, cluster):
    ana = server.player()
    view = ana.create(players=2, bots=["easy"], rules={"target_score": 1000})
    follower = Follower(ana, view)
    eventually(lambda: follower.entries and len(cluster.connections(LISTENING)) == 2)

    def is_answered_and_streamed():
        eventually(lambda: ok(insist(ana.ask, view))["you"]["legal_moves"])
        now = ok(insist(ana.ask, view))
        ok(insist(ana.act, view, "moves", **sensible(now)), 201)
        eventually(lambda: len(follower.entries) > now["version"])

    with no_new_connections(server, cluster):
        cluster.cut(LISTENING)
        deaf_from = len(follower.entries)
        while not any(entry.get("by") == "bot" for entry in follower.entries[deaf_from + 1 :]):
            is_answered_and_streamed()
        assert not cluster.connections(LISTENING)
    eventually(lambda: len(cluster.connections(LISTENING)) == 2)
    ok(ana.act(view, "resign"))
    follower.done.result(60)
    assert [entry["seq"] for entry in follower.entries] == [e["seq"] for e in ana.log(view)]
    assert follower.connections == 1


def test_with_postgres_down_every_way_in_says_so(server, cluster):
    ana, ben = server.player(), server.player()
    game = seat_all([ana, ben])
    follower = Follower(ana, game)
    eventually(lambda: follower.entries)
    cluster.stop()
    assert_unavailable(health(server))
    assert_unavailable(ana.ask(game))
    assert_unavailable(ana.ask(game, "stream"))
    assert_unavailable(ben.act(game, "resign", "once"))
    assert_unavailable(ana.post("auth/login/", username=ana.name, password="anything at all"))
    assert metric(server, "eights_requests_total", status="503") >= 5
    assert "Service Unavailable" not in server.log
    cluster.start()
    # No connection from before the restart is left to fail a request.
    for _ in range(12):
        assert ana.view(game) == game
    ok(ben.act(game, "resign", "once"))
    follower.done.result(60)
    assert follower.connections == 1


def test_with_postgres_frozen_no_request_hangs(server, cluster):
    ana, ben = server.player(), server.player()
    game = seat_all([ana, ben])
    with cluster.frozen():
        # Far more than there are threads: taking turns to try Postgres would outlast the clients.
        waiting = [in_background(server.visit(ana).ask, game) for _ in range(160)]
        waiting.append(in_background(health, server))
        for request in waiting:
            assert_unavailable(request.result())
        assert_unavailable(health(server))
    eventually(server.answers)
    assert ok(insist(ana.ask, game)) == game


def test_a_freeze_is_noticed_though_postgres_would_refuse_the_probe(server, cluster):
    ana = server.player()
    game = ana.create()
    with no_new_connections(server, cluster), cluster.frozen():
        assert_unavailable(ana.ask(game))
    assert ok(insist(ana.ask, game)) == game


def test_read_only_postgres_is_read_stops_the_clocks_and_is_written_again(server, cluster):
    ana, ben = server.player(), server.player()
    game = seat_all([ana, ben])
    timed = seat_all([ana, ben], turn_seconds=4)
    database = server.site.database_url.rpartition("/")[2]
    cluster.sql(f"ALTER DATABASE {database} SET default_transaction_read_only = on")
    try:
        cluster.cut()
        eventually(lambda: "takes no changes" in health(server).text)
        began, timed = datetime.now(UTC), ana.view(timed)
        assert_unavailable(health(server))
        assert_unavailable(ben.act(game, "resign", "once"))
        assert_unavailable(ben.act(game, "chat", text="Anyone?"))
        assert_unavailable(ana.post("auth/login/", username=ana.name, password=PASSWORD))
        assert ana.view(game) == game
        with ana.stream(address(game, "stream")) as events:
            assert next(events)["id"] == "1"
        restarted = server.site.start("serve", "--port=0", "--workers=1", "--no-worker")
        eventually(lambda: "Crazy Eights is at" in restarted.log, 90)
        restarted.kill()
        deadline = datetime.fromisoformat(timed["round"]["deadline"])
        eventually(lambda: datetime.now(UTC) > max(deadline, began + timedelta(seconds=2)))
        outage = datetime.now(UTC) - began
    finally:
        # Sessions that are open keep the setting, so the server has to open new ones.
        cluster.sql(f"ALTER DATABASE {database} RESET default_transaction_read_only")
    ok(insist(ben.act, game, "resign", "once"))
    eventually(server.answers)
    timeout = ok(ana.ask(timed, "log", after=timed["version"], wait=60))["entries"][0]
    assert datetime.fromisoformat(timeout["at"]) - deadline >= outage
    assert "Traceback" not in server.log
