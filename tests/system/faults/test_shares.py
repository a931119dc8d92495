"""No account and no slow read takes the threads that others need."""

import asyncio
import threading
import time

import psycopg
import pytest
from django.db import OperationalError, connection

from config.api.problems import Problem
from config.server import dispatch, time_limit
from config.server.bridge import Answer
from tests.support.players import PASSWORD, Player, ok, refused
from tests.support.postgres import postgres_run
from tests.support.server import eventually
from tests.support.tuning import tuned
from tests.system.faults.crowd import in_background

WAITING = "wait_event_type = 'Lock'"
ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n"


@postgres_run
def test_blocked_requests_and_exports_leave_a_stranger_served(new_site, cluster):
    limit = tuned({"config.server.time_limit.LIMIT_SECONDS": 3})
    site = new_site(postgres=cluster.url, **limit)
    # Locks never time out, so a stranger is served because threads are free, not because of luck.
    url = f"{site.database_url}?options=-c%20lock_timeout%3D0"
    server = site.serve("--workers", "1", "--no-worker", DATABASE_URL=url)
    ana, stranger, *others = (server.player() for _ in range(5))
    login = {"username": ana.name, "password": PASSWORD}
    tokens = [ok(server.client().post("auth/login/", json=login))["token"] for _ in range(3)]
    devices = [Player(server.client(token), ana.name, token) for token in tokens]
    for device in devices:
        ok(device.get("me/"))

    with psycopg.connect(site.database_url) as holder:
        holder.execute("LOCK TABLE accounts_block")
        stuck = [in_background(server.visit(each).get, "me/blocks/") for each in devices * 3]
        eventually(lambda: len(cluster.connections(WAITING)) == 2)
        exports = [in_background(each.get, "me/export/") for each in others]
        eventually(lambda: len(cluster.connections(WAITING)) == 4)
        ok(stranger.get("me/tokens/"))
        for export in exports:
            assert "over 3 seconds" in refused(export.result(60), 503, "unavailable")["detail"]
        assert len(cluster.connections(WAITING)) == 2
    assert {request.result(60).status_code for request in stuck} <= {200, 503}
    ok(ana.get("me/blocks/"))
    ok(others[0].get("me/export/"))


@pytest.mark.parametrize("query", [ENDLESS, "SELECT 1"], ids=["one long query", "many short"])
def test_the_time_limit_stops_a_read_and_spares_the_next(transactional_db, monkeypatch, query):
    def read():
        give_up = time.monotonic() + 60
        with pytest.raises(OperationalError), connection.cursor() as cursor:
            while time.monotonic() < give_up:
                cursor.execute(query)
        return Answer(503, [], b"")

    monkeypatch.setattr(time_limit, "LIMIT_SECONDS", 0.2)
    with pytest.raises(Problem, match="was stopped"):
        time_limit.within_the_limit(read)
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")


def test_each_kind_of_request_goes_to_its_own_threads(settings):
    settings.PASSWORD_ROUTES += "|GET /added/by/an/operator"
    expected = {
        "POST /api/v1/auth/login": "password",
        "POST /api/v1/accounts/": "password",
        "POST /api/v1/auth/password-reset/confirm/": "password",
        "POST /api/v1/me/password/": "password",
        "PATCH /api/v1/me/": "password",
        "DELETE /api/v1/me": "password",
        "POST /admin/login/": "password",
        "GET /added/by/an/operator": "password",
        "GET /api/v1/me/": "request",
        "POST /api/v1/me/tokens/": "password",
        "GET /api/v1/me/tokens/": "request",
        "POST /admin/games/game/1/abort/": "request",
        "GET /api/v1/tournaments/1/": "request",
        "GET /api/v1/tournaments/": "slow",
        "GET /admin/": "slow",
        "GET /admin/games/game/": "slow",
        "GET /api/v1/me/export": "slow",
        "GET /api/v1/me/games.csv": "slow",
    }

    async def threads():
        dispatcher, found = dispatch.Dispatcher(), {}
        for route in expected:
            method, path = route.split()
            environ = {"REQUEST_METHOD": method, "PATH_INFO": path}
            found[route] = await dispatcher.run(environ, lambda: threading.current_thread().name, 0)
        return found

    # In a thread, since a browser test may have left this one with a running loop.
    assert in_background(asyncio.run, threads()).result() == expected


def test_visitors_who_chose_one_language_are_not_one_caller():
    environ = {"REQUEST_METHOD": "GET", "PATH_INFO": "/", "HTTP_COOKIE": "eights_language=ru"}
    together = threading.Barrier(dispatch.THREADS, timeout=30)

    async def visit():
        dispatcher = dispatch.Dispatcher()
        visits = (dispatcher.run(environ, together.wait, 0) for _ in range(dispatch.THREADS))
        return await asyncio.gather(*visits)

    assert len(set(in_background(asyncio.run, visit()).result())) == dispatch.THREADS
