"""Whether an account with very many games holds others up as it goes away, or is deleted."""

import asyncio
import random
import sqlite3
import tempfile
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime, timedelta
from time import perf_counter

from tests.benchmarks import postgres
from tests.benchmarks.load import in_parallel
from tests.benchmarks.ours import Account
from tests.benchmarks.report import at_most, percentile, require, table, under
from tests.benchmarks.wire import Connection
from tests.support.players import PASSWORD, ok
from tests.support.server import Site

_OPPONENTS, _A_SECOND = 8, 50
_SEATS = "SELECT count(*) FROM games_seat WHERE status = 'active'"


async def leaving(options):
    """an account with many games goes away, and is deleted"""
    rows = []
    for name, url in (("Postgres", None), ("SQLite", "")):
        with (
            tempfile.TemporaryDirectory(prefix="eights-bench-") as folder,
            Site(folder, postgres=url, empty=True) as site,
        ):
            rows += [[name, *row] for row in await _measure(site, options)]
    table(
        "Leaving many games",
        f"{options.games:,} rated games. Opponents send {_A_SECOND} requests a second about them.",
        ["Database", "Act", "Takes, s", "Usual p99, ms", "p99, ms", "Ratio", "Target", "Refused"],
        rows,
    )


async def _measure(site, options):
    server = site.serve()
    leaver, opponents = server.player(), Opponents(server)
    await opponents.deal(Account(0, leaver.name, leaver.token), options.games)
    until = str(datetime.now(UTC).date() + timedelta(days=10))
    acts = (
        ("Going away", lambda: ok(leaver.post("me/away/", until=until)), options.games),
        ("Deletion", lambda: _delete(leaver), 0),
    )
    usual, _ = await opponents.beside(asyncio.sleep(options.seconds))
    rows = []
    for name, act, away in acts:
        began = perf_counter()
        p99, refused = await opponents.beside(_to_the_end(site, act))
        took, times = perf_counter() - began, p99 / usual
        require(_count(site, f"{_SEATS} AND away_until IS NOT NULL") == away, f"{name} fell short.")
        verdicts = under(times, 10), f"{refused}; {at_most(refused, 0)}"
        rows.append([name, took, usual, p99, times, *verdicts])
    require(_count(site, _SEATS) == 0, "The deleted account still plays.")
    return rows


def _delete(player):
    ok(player.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)


async def _to_the_end(site, act):
    await asyncio.to_thread(act)
    while await asyncio.to_thread(_count, site, "SELECT count(*) FROM games_backlog"):
        await asyncio.sleep(0.5)


def _count(site, sql):
    if site.database_url:
        database = postgres.connect(site.database_url)
    else:
        database = sqlite3.connect(site.folder / "data" / "eights.sqlite3")
    with closing(database):
        return database.execute(sql).fetchone()[0]


class Opponents:
    """They read the games and write in their chats at a steady rate, whatever the replies take."""

    def __init__(self, server):
        self._port, self._idle, self._games = server.port, [], []
        players = [server.player() for _ in range(_OPPONENTS)]
        self._accounts = [Account(0, player.name, player.token) for player in players]

    async def deal(self, leaver, games):
        connection = await Connection().open(self._port)
        for number in range(games):
            host = self._accounts[number % _OPPONENTS]
            view = await connection.json(host.post("games/", players=2, rated=True), 201)
            await connection.json(leaver.post(f"games/{view['id']}/join/"))
            self._games.append((host, view["id"]))
        connection.close()

    async def beside(self, work):
        """The p99 in ms of the requests made during `work`, and how many were refused."""
        running, rng, statuses, asked = asyncio.ensure_future(work), random.Random(8), Counter(), []
        while not running.done():
            host, game = rng.choice(self._games)
            say = host.post(f"games/{game}/chat/", text="Hello")
            request = rng.choice([say, host.get(f"games/{game}/")])
            asked.append(asyncio.create_task(self._ask(request, statuses)))
            await asyncio.sleep(1 / _A_SECOND)
        await running
        times = await in_parallel(asked)
        while self._idle:
            self._idle.pop().close()
        return percentile(times, 99) * 1000, len(times) - statuses[200] - statuses[201]

    async def _ask(self, request, statuses):
        began = perf_counter()
        connection = self._idle.pop(0) if self._idle else await Connection().open(self._port)
        status, _ = await connection.send(request)
        statuses[status] += 1
        self._idle.append(connection)
        return perf_counter() - began
