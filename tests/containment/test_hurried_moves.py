"""Moves that are made on the event loop and committed in groups, and the way back to a thread."""

import asyncio
import socket
from contextlib import contextmanager

import httpx
import psycopg
import pytest
from django.db import OperationalError, connection

from accounts.limits import ordinary
from accounts.models import Token
from config.http import request_log
from config.http.dispatch import Dispatcher
from config.http.router import Router
from config.postgres import pool
from games.models import MoveLogEntry
from games.models.damage import Damage
from games.services import outages
from games.store import group_commit
from tests.support.players import address, ok, refused, seat_all
from tests.support.postgres import postgres_run
from tests.support.server import eventually

pytestmark = postgres_run
NOTE = "INSERT INTO games_damage VALUES (md5(%s)::uuid, now(), txid_current()) RETURNING 1"
DRAW = {"action": "draw"}


@pytest.fixture
def _spare_connection(transactional_db, monkeypatch):
    """One idle connection in the pool, as a server has once it has answered anything."""
    monkeypatch.setattr(group_commit, "PATIENCE_SECONDS", 60)
    monkeypatch.setattr("config.clock.COMPARE_EVERY_SECONDS", 600)
    connection.close()
    with pool.borrowed():
        outages.last_heartbeat()
    yield
    pool.retire_all()
    with pool.spare():  # Closes the retired ones, or the database could not be dropped.
        request_log.flush()


def together(*statements):
    async def send():
        return await asyncio.gather(*map(group_commit.commit, statements), return_exceptions=True)

    return asyncio.run(send())


@contextmanager
def locked(table):
    with psycopg.connect(**connection.get_connection_params()) as other:
        other.execute(f"SELECT 1 FROM {table} FOR UPDATE")
        yield


@pytest.mark.usefixtures("_spare_connection")
class TestGroups:
    def test_statements_share_a_transaction_and_each_has_its_own_outcome(self):
        idle = ("SELECT 1 WHERE false", ())
        assert together((NOTE, ["a"]), idle, (NOTE, ["b"])) == [True, False, True]
        first, second = Damage.objects.values_list("fault", flat=True)
        assert first == second

    def test_one_that_fails_takes_the_others_back(self):
        assert together((NOTE, ["a"]), (NOTE, ["b"]), (NOTE, ["a"])) == [False] * 3
        assert not Damage.objects.exists()
        assert together((NOTE, ["a"])) == [True]

    def test_a_lock_is_not_waited_for(self):
        together((NOTE, ["a"]))
        with locked("games_damage"):
            assert together(("DELETE FROM games_damage RETURNING 1", ())) == [False]

    def test_after_a_lost_connection_nobody_is_told_that_nothing_happened(self):
        cut = ("SELECT pg_terminate_backend(pg_backend_pid())", ())
        assert [type(each) for each in together((NOTE, ["a"]), cut)] == [OperationalError] * 2
        assert together((NOTE, ["a"])) == [False]  # There is no connection to try it on.

    def test_nobody_is_kept_behind_a_group_that_is_held_up(self, monkeypatch):
        async def send():
            held_up = asyncio.create_task(group_commit.commit(("SELECT pg_sleep(0.5)", ())))
            while not group_commit._sender or group_commit._queue:
                await asyncio.sleep(0)
            queued = asyncio.create_task(group_commit.commit((NOTE, ["a"])))
            await asyncio.sleep(0)
            monkeypatch.setattr(group_commit, "PATIENCE_SECONDS", -1)
            return await group_commit.commit((NOTE, ["b"])), await queued, await held_up

        assert asyncio.run(send()) == (False, False, True)
        assert not Damage.objects.exists()

    def test_a_group_may_be_more_than_a_socket_takes_at_once(self):
        large = ("SELECT length(%s::text)", ["x" * 1_000_000])
        assert together(*[large] * 20) == [True] * 20


class Counted:
    """The real router in this process. `threaded` counts the requests that it gave to a thread."""

    def __init__(self, monkeypatch):
        self._router, self.threaded, plain = Router(), 0, Dispatcher.run

        def run(*arguments):
            self.threaded += 1
            return plain(*arguments)

        monkeypatch.setattr(Dispatcher, "run", run)

    def move(self, player, game, body=DRAW, **headers):
        async def send():
            transport = httpx.ASGITransport(self._router)
            async with httpx.AsyncClient(transport=transport) as http:
                return await http.post(
                    f"http://localhost/api/v1/{address(game, 'moves')}",
                    json=body,
                    headers={"Authorization": f"Bearer {player.token}", **headers},
                )

        return asyncio.run(send())


@pytest.fixture
def router(_spare_connection, sample, ben, monkeypatch):
    """It has made one of Ben's moves, and so knows his token and the table."""
    counted = Counted(monkeypatch)
    counted.first = counted.move(ben, sample, Origin="https://example.org")
    assert (counted.first.status_code, counted.threaded) == (201, 1)
    counted.threaded = 0
    return counted


def test_a_plain_move_needs_no_thread_and_is_answered_alike(router, sample, ben):
    second = router.move(ben, sample, Origin="https://example.org")
    assert router.threaded == 0
    assert ok(second, 201)["game"] == ben.view(sample)
    own = {"content-length": "", "x-request-id": ""}
    assert dict(second.headers) | own == dict(router.first.headers) | own
    assert second.headers.keys() >= own.keys()


def test_whatever_is_not_plain_is_left_to_a_thread(router, sample, ben):
    keyed = {"Idempotency-Key": "k"}
    made = ok(router.move(ben, sample, **keyed), 201)
    assert ok(router.move(ben, sample, **keyed), 201)["entries"] == made["entries"]
    refused(router.move(ben, sample, DRAW | {"version": 1}), 409, "stale_version")
    refused(router.move(ben, sample, {"action": "sing", "version": 1}), 400, "invalid")
    refused(router.move(ben, sample, Host="elsewhere.example"), 400, "malformed")
    Token.objects.filter(user=ben.user).delete()
    refused(router.move(ben, sample), 401, "not_authenticated")
    refused(router.move(ben, "%E2%82%AC"), 404, "not_found")
    assert router.threaded == 6
    assert MoveLogEntry.objects.count() == made["game"]["version"]


def test_a_request_that_is_asked_twice_counts_once(router, sample, ben, monkeypatch):
    spent = []
    monkeypatch.setattr(ordinary.RequestTally, "spend", lambda _, user_id: spent.append(user_id))
    refused(router.move(ben, sample, DRAW | {"version": 1}), 409, "stale_version")
    assert spent == [ben.user.pk]


@pytest.mark.parametrize("last", ["HTTP/1.1\r\nConnection: close", "HTTP/1.0"])
def test_moves_on_one_connection_are_answered_in_order_and_logged(server, last):
    ana, ben = server.player(), server.player()
    game = seat_all([ana, ben])

    def draw(id_, version="HTTP/1.1"):
        return (
            f"POST /api/v1/{address(game, 'moves')} {version}\r\nHost: localhost\r\n"
            f"Authorization: Bearer {ben.token}\r\nX-Request-ID: {id_}\r\n"
            'Content-Length: 17\r\n\r\n{"action":"draw"}'
        ).encode()

    ids = [f"{ben.name}-{number}" for number in range(3)]
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as line:
        line.sendall(draw(ids[0]) + draw(ids[1]) + draw(ids[2], last))
        replies = line.makefile("rb").read().decode().split("HTTP/1.1 ")[1:]
    for id_, reply in zip(ids, replies, strict=True):
        # With ill luck the first two draws empty the stock.
        assert reply.startswith(("201", "422"))
        assert f"x-request-id: {id_}" in reply
        eventually(lambda id_=id_: f"id={id_} " in server.log)
