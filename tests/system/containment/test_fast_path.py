"""Moves that are made on the event loop and committed in groups, and the way back to a thread."""

import asyncio
import re
import socket
from contextlib import closing, contextmanager
from itertools import takewhile
from operator import attrgetter
from uuid import UUID

import httpx
import psycopg
import pytest
from django.db import OperationalError, connection
from prometheus_client import REGISTRY

from accounts.auth.tokens import Claim
from accounts.digests import digest
from accounts.limits import requests
from accounts.models import Token
from config.db import prepared
from config.db.postgres import pool
from config.db.sql import fetch
from config.server import request_log
from config.server.dispatch import Dispatcher
from config.server.router import Router
from games.engine.moves import Action, Move
from games.models import Game, MoveLogEntry, Receipt
from games.play import fast_path, outages
from games.play.tables import stored
from games.store import conditional_write, group_commit, receipts, recent, wakeups
from tests.benchmarks.postgres import copy_rows
from tests.support.players import address, ok, refused, seat_all
from tests.support.postgres import postgres_run
from tests.support.server import eventually

pytestmark = postgres_run
IMPATIENT = group_commit._IMPATIENT
DRAW = {"action": "draw"}


@pytest.fixture
def _spare_connection(transactional_db, monkeypatch):
    """One idle connection in the pool, as a server has once it has answered anything."""
    monkeypatch.setattr(group_commit, "PATIENCE_SECONDS", 60)
    # Any commit that notifies, in any database, holds one lock of Postgres's while it is flushed.
    monkeypatch.setattr(group_commit, "_IMPATIENT", ("SELECT 1", ()))
    monkeypatch.setattr("config.clock.COMPARE_EVERY_SECONDS", 600)
    connection.close()
    with pool.borrowed():
        outages.last_heartbeat()
    yield
    pool.retire_all()
    with pool.spare():  # Closes the retired ones, or the database could not be dropped.
        request_log.flush()


@pytest.fixture
def draws(_spare_connection, ana, ben):
    """Three games, in each of which Ben's draw is planned."""
    games = [UUID(seat_all([ana, ben])["id"]) for _ in range(3)]
    for game_id in games:
        recent.put(recent.Step(stored(game_id)))

    def plan(number, key=None, claim=None):
        key = key and receipts.key_for(ben.user.pk, "", key, {})
        return fast_path.prepare(games[number], ben.user.pk, Move(Action.DRAW), None, key, claim)

    plan.games = games
    return plan


@pytest.fixture
def woken(draws):
    """Gives the games whose wake-ups have been sent."""
    with psycopg.connect(**connection.get_connection_params(), autocommit=True) as listener:
        listener.execute(f"LISTEN {wakeups.CHANGED}")

        def heard():
            fetch(f"SELECT pg_notify('{wakeups.CHANGED}', '')")
            with closing(listener.notifies(timeout=30)) as notices:
                return [
                    wakeups.read(each.payload)[0]
                    for each in takewhile(attrgetter("payload"), notices)
                ]

        yield heard


def together(*planned):
    async def send():
        return await asyncio.gather(*[p.try_to_write() for p in planned], return_exceptions=True)

    return asyncio.run(send())


def drawn():
    """The transaction of each stored draw, by its game."""
    rows = fetch("SELECT game_id, xmin::text FROM games_movelogentry WHERE type = 'draw'")
    assert len(rows) == len(dict(rows))
    return dict(rows)


@contextmanager
def elsewhere(sql, *params):
    """Another transaction, which stays open."""
    with psycopg.connect(**connection.get_connection_params()) as other:
        other.execute(sql, params)
        yield


class TestGroups:
    def test_moves_share_a_transaction_and_each_has_its_own_outcome(self, draws, woken):
        planned = [draws(number, f"key {number}") for number in range(3)]
        Game.objects.filter(pk=draws.games[1]).update(stamp=-1)
        stale = stored(draws.games[1])
        assert together(*planned) == [True, False, True]
        assert drawn().keys() == set(draws.games[::2])
        assert len(set(drawn().values())) == 1
        expected = [planned[0].step.table, stale, planned[2].step.table]
        assert [stored(game_id) for game_id in draws.games] == expected
        assert Receipt.objects.count() == 2
        assert sorted(woken()) == sorted(draws.games[::2])

    def test_of_two_moves_in_one_game_the_first_is_made(self, draws, woken):
        first, second = draws(0, "first"), draws(0, "second")
        assert together(first, second, draws(1)) == [True, False, True]
        assert stored(draws.games[0]) == first.step.table
        assert Receipt.objects.count() == 1
        assert sorted(woken()) == sorted(draws.games[:2])

    def test_each_has_its_own_token_checked(self, draws, woken, ana, ben):
        own, anas = (Claim(digest(player.token), ben.user.pk) for player in (ben, ana))
        claims = [Claim(digest("unknown"), ben.user.pk), own, anas]
        planned = [draws(number, claim=claim) for number, claim in enumerate(claims)]
        assert together(*planned) == [False, True, False]
        assert list(drawn()) == woken() == [draws.games[1]]

    def test_one_that_fails_takes_the_others_back(self, draws):
        assert together(draws(0, "same"), draws(1), draws(2, "same")) == [False] * 3
        assert not drawn()
        assert together(draws(0, "same")) == [True]

    def test_a_lock_is_not_waited_for(self, draws, monkeypatch):
        with pool.spare() as link:
            link.execute("SET lock_timeout = 0")  # So a wait would be for ever.
        with elsewhere("SELECT FROM games_game WHERE id = %s FOR UPDATE", draws.games[0]):
            assert together(draws(0), draws(1)) == [False, True]
        with elsewhere("SELECT FROM games_hand FOR UPDATE"), monkeypatch.context() as patch:
            patch.setattr(group_commit, "_IMPATIENT", IMPATIENT)
            assert together(draws(0), draws(2)) == [False, False]
        assert together(draws(0), draws(2)) == [True, True]

    def test_after_a_lost_connection_nobody_is_told_that_nothing_happened(self, draws, monkeypatch):
        cut = ("SELECT pg_terminate_backend(pg_backend_pid())", ())
        with monkeypatch.context() as patch:
            patch.setattr(group_commit, "_IMPATIENT", cut)
            assert [type(each) for each in together(draws(0), draws(1))] == [OperationalError] * 2
        assert together(draws(0)) == [False]  # There is no connection to try it on.

    def test_nobody_is_kept_behind_a_group_that_is_held_up(self, draws, monkeypatch):
        monkeypatch.setattr(group_commit, "_IMPATIENT", ("SELECT pg_sleep(0.5)::text", ()))

        async def send(*planned):
            held_up = asyncio.create_task(planned[0].try_to_write())
            while not group_commit._sender or group_commit._queue:
                await asyncio.sleep(0)
            queued = asyncio.create_task(planned[1].try_to_write())
            await asyncio.sleep(0)
            monkeypatch.setattr(group_commit, "PATIENCE_SECONDS", -1)
            return await planned[2].try_to_write(), await queued, await held_up

        assert asyncio.run(send(*map(draws, range(3)))) == (False, False, True)
        assert drawn().keys() == {draws.games[0]}

    def test_among_thousands_of_games_no_table_is_read_whole(self, draws):
        sql, params = conditional_write.as_one([draws(number)._write for number in range(3)])
        numbered = sql % tuple(f"${number + 1}" for number in range(len(params)))
        with psycopg.connect(**connection.get_connection_params()) as other:
            for table, key in (("game", "id"), ("round", "game_id"), ("hand", "game_id")):
                copies = f"FROM games_{table} t, generate_series(1, 1000) n"
                copy_rows(
                    other, f"games_{table}", copies, **{key: f"md5(t.{key}::text || n)::uuid"}
                )
            other.execute(f"SET plan_cache_mode = force_generic_plan; PREPARE moves AS {numbered}")
            for step in ("DISCARD PLANS", "ANALYZE games_game, games_round, games_hand"):
                other.execute(step)
                plan = other.execute(f"EXPLAIN EXECUTE moves({', '.join(['NULL'] * len(params))})")
                scans = re.findall(r"(\w+) Scan (?:using \w+ )?on games_", str(plan.fetchall()))
                assert scans == ["Index"] * 4
            other.rollback()

    @pytest.mark.usefixtures("_spare_connection")
    def test_a_group_may_be_more_than_a_socket_takes_at_once(self):
        large = ("SELECT length(%s::text)", ["x" * 20_000_000])
        with pool.spare() as link:
            assert asyncio.run(prepared.run_together(link, [large] * 2)) == [[(20_000_000,)]] * 2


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


def test_a_bug_on_the_fast_path_is_logged_and_counted(router, sample, ben, monkeypatch, caplog):
    def faults():
        return REGISTRY.get_sample_value("eights_fast_path_faults_total")

    before = faults()
    refused(router.move(ben, sample, {"action": "sing"}), 400, "invalid")
    assert faults() == before
    monkeypatch.setattr("games.play.api.moves.provisional", None)
    recent.put(recent.Step(stored(UUID(sample["id"]))))
    ok(router.move(ben, sample), 201)
    assert faults() == before + 1
    assert "TypeError" in caplog.text


def test_a_request_that_is_asked_twice_counts_once(router, sample, ben, monkeypatch):
    spent = []
    monkeypatch.setattr(requests.RequestCounter, "spend", lambda _, account: spent.append(account))
    refused(router.move(ben, sample, DRAW | {"version": 1}), 409, "stale_version")
    assert spent == [ben.user.identity]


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
