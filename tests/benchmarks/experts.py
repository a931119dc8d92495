"""What reviews and experts cost everyone else, and how long a review takes."""

import asyncio
import os
import random
import time
from contextlib import asynccontextmanager, nullcontext
from datetime import datetime
from functools import partial
from statistics import median
from typing import NamedTuple
from unittest import mock

from tests.benchmarks import postgres
from tests.benchmarks.latency import bot_answers
from tests.benchmarks.load import SEATS, Load, choose, family, in_parallel, turn_about, used_by
from tests.benchmarks.ours import Ours, running_ours
from tests.benchmarks.report import (
    at_least,
    at_most,
    note,
    percentile,
    ratio,
    require,
    spread,
    table,
)
from tests.benchmarks.webhooks import open_receiver, register, time_arrivals

REVIEWS, TABLES, TIMED_REVIEWS = 50, 20, 4
_SHORTEST_CLOCK = 2
_QUEUE_AGAIN = """
    UPDATE review_review SET ready = false, reached = 0, rounds = '', due_at = now() WHERE ready
"""
_QUEUED = "SELECT count(*) FROM review_review WHERE due_at IS NOT NULL"
_BOTS_MOVES = """
    SELECT count(*) FROM games_movelogentry
    WHERE game_id = ANY(%s::uuid[]) AND seat > 0 AND type IN ('play', 'draw', 'pass')
"""


class Run(NamedTuple):
    """How late each thing was, in milliseconds, and the moves a second."""

    clocks: list[float]
    notices: list[float]
    bots: list[float]
    rate: float


async def experts(options):
    """clocks, notices, bots and moves beside 50 reviews and 20 tables of experts"""
    sizes = [options.tables * SEATS, SEATS, SEATS, TABLES]
    with (
        mock.patch.dict(os.environ, EIGHTS_WEBHOOK_NETWORKS="127.0.0.1"),
        running_ours(sum(sizes)) as ours,
    ):
        movers, hooked, plain, learners = _in_groups(ours, sizes)
        note("Playing the games to review.")
        games = await _finished(learners, -(-REVIEWS // SEATS))
        reviews = [await _time_review(learners, game) for game in games[:TIMED_REVIEWS]]
        searches, load = Searches(learners, games), Load(movers, options)

        async def run(beside):
            async with beside():
                count = options.samples
                clocks = await in_parallel([_clock_is_late(plain) for _ in range(count)])
                notices = await time_arrivals(hooked, receiver, count)
                return Run(clocks, notices, await _bots_answer(plain, count), (await load()).rate)

        async with open_receiver() as receiver:
            await register(hooked, hooked.accounts, receiver.url)
            sides = [partial(run, nullcontext), partial(run, searches.running)]
            idle, busy = await turn_about(sides, options.runs)
    rates = [[run.rate for run in runs] for runs in (idle, busy)]
    share, slowest = ratio(rates[1], rates[0]), max(reviews)
    table(
        "Beside reviews and experts",
        f"Busy is {len(games) * SEATS} reviews queued and {TABLES} tables of three experts. "
        f"{options.runs} runs, each of {options.samples} samples and {options.seconds:g} s.",
        ["Measure", "Idle", "Busy", "Ratio", "Target"],
        [
            *_lateness("A clock fires late by", "clocks", idle, busy),
            *_lateness("A webhook hears of a turn", "notices", idle, busy),
            *_lateness("The hard bot answers", "bots", idle, busy),
            ["Moves a second over HTTP", *map(spread, rates), share, at_least(share, 0.5)],
            ["Experts' moves a second, at all tables", "", spread(searches.rates[1:])],
            ["Reviewing a game of four to 100, s", spread(reviews), "", "", at_most(slowest, 10)],
        ],
    )


def _in_groups(ours, sizes):
    """The same server for each group of accounts, so that only one group has webhooks."""
    accounts = iter(ours.accounts)
    groups = [[next(accounts) for _ in range(size)] for size in sizes]
    return [Ours(ours.server, ours.database, group, streams=False) for group in groups]


def _lateness(name, field, *sides):
    times = [[each for run in runs for each in getattr(run, field)] for runs in sides]
    later, p99s = ratio(times[1], times[0]), [percentile(each, 99) for each in times]
    yield [f"{name}, p50, ms", *map(median, times), later, at_most(later, 2)]
    yield ["The same, p99, ms", *p99s, p99s[1] / p99s[0]]


async def _finished(ours, count):
    async def play(number):
        [game] = await ours.table(number % (len(ours.accounts) // SEATS), 1)
        while not game.over:
            await game.move()
        await ours.finish([game])
        return game

    return await in_parallel(map(play, range(count)))


async def _time_review(ours, game):
    player, path, connection = game.players[0], f"games/{game.id}/review/", await ours.connect()
    began = time.perf_counter()
    review = await connection.json(player.post(path), 202)
    while review["status"] != "ready":
        require(time.perf_counter() - began < 300, "A review was not ready after 300 s.")
        await asyncio.sleep(0.1)
        review = await connection.json(player.get(path))
    took = time.perf_counter() - began
    connection.close()
    require(review["decisions"], "A review of a whole game had no decision.")
    note(f"Reviewed {len(review['rounds'])} rounds, {game.moves} moves, in {took:.1f} s.")
    return took


async def _clock_is_late(ours):
    """Milliseconds from a turn's deadline until its player hears that it has run out."""
    await asyncio.sleep(random.uniform(0, 1))  # So as not to beat with the server's timers.
    (host, guest, *_), connection = ours.accounts, await ours.connect()
    view = await connection.json(host.post("games/", players=2, turn_seconds=_SHORTEST_CLOCK), 201)
    view = await connection.json(guest.post(f"games/{view['id']}/join/"))
    stream = await ours.follow(guest, view["id"], view["version"])
    await stream.heard.reach(view["version"] + 1)
    late = time.time() - datetime.fromisoformat(view["round"]["deadline"]).timestamp()
    await connection.json(guest.post(f"games/{view['id']}/resign/"))
    connection.close()
    stream.close()
    return 1000 * late


async def _bots_answer(ours, count):
    times = []
    while len(times) < count:
        [more] = await in_parallel([bot_answers(count - len(times), ours, "hard")])
        times += more
    return [1000 * seconds for seconds in times]


class Searches:
    """Each account plays three experts as fast as they answer, and has reviews queued."""

    def __init__(self, ours, finished):
        self._ours, self._finished, self.rates = ours, finished, []

    @asynccontextmanager
    async def running(self):
        ours, tables, done = self._ours, [], asyncio.Event()
        await self._ask_for_reviews()
        began = time.perf_counter()
        playing = [self._play(account, tables, done) for account in ours.accounts]
        work = asyncio.gather(self._keep_reviews_queued(done), *playing)
        try:
            await asyncio.sleep(1)  # Until the searches are under way.
            yield
            moves = postgres.value(ours.database, _BOTS_MOVES, [tables])
            self.rates.append(moves / (time.perf_counter() - began))
        finally:
            done.set()
            await in_parallel([work])
        require(moves, "No expert moved.")
        require("Backing off" not in ours.server.log, "The worker failed on a game.")
        ours.database.execute("DELETE FROM review_review")
        await self._fall_quiet()

    async def _ask_for_reviews(self):
        connection = await self._ours.connect()
        for game in self._finished:
            for player in game.players:
                await connection.json(player.post(f"games/{game.id}/review/"), 202)
        connection.close()

    async def _keep_reviews_queued(self, done):
        database = self._ours.database
        while not done.is_set():
            database.execute(_QUEUE_AGAIN)
            queued = postgres.value(database, _QUEUED)
            require(queued >= REVIEWS, f"Only {queued} reviews were queued: some have failed.")
            await asyncio.sleep(0.5)

    async def _play(self, person, tables, done):
        connection, view = await self._ours.connect(), None
        while not done.is_set():
            if not view or view["status"] != "active":
                view = await connection.json(person.post("games/", bots=["expert"] * 3), 201)
                tables.append(view["id"])
            path = f"games/{view['id']}/"
            if legal := view["you"]["legal_moves"]:
                request = person.post(f"{path}moves/", **choose(legal, random))
                view = (await connection.json(request, 201))["game"]
            else:
                await connection.fetch(person.get(f"{path}log/?after={view['version']}&wait=1"))
                view = await connection.json(person.get(path))
        if view and view["status"] == "active":
            await connection.send(person.post(f"{path}resign/"))  # It may just have ended.
        connection.close()

    async def _fall_quiet(self):
        """Waits for the searches that had begun, or the idle side would not be idle."""
        searchers = [
            each for each in family(self._ours.process) if "search.child" in str(each.cmdline())
        ]
        used = None
        while used != (used := sum(map(used_by, searchers))):
            await asyncio.sleep(0.3)
