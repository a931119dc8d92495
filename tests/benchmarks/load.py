"""Timed runs: tables of players who move as fast as a server lets them.

A contender has a `name`, a `process`, `prepare(tables, games_each)`, which gives each table's
games, and `finish(games)`, which checks what was stored. A game has `over` and `move()`.
"""

import asyncio
import gc
from contextlib import suppress
from math import ceil
from time import perf_counter, process_time
from typing import NamedTuple

import psutil

from tests.benchmarks import postgres
from tests.benchmarks.report import Failed, note, percentile

SEATS = 4
PATIENCE_SECONDS = 120
# For a supply of games that outlasts a run. An average game is longer than this.
_MOVES_A_GAME, _FIRST_GUESS_AT_RATE = 90, 400


class Run(NamedTuple):
    """Times are in milliseconds, and processor time is for one move."""

    rate: float
    p50: float
    p99: float
    heard_p50: float
    heard_p99: float
    server_cpu: float
    postgres_cpu: float | None
    generator_cpu: float


def choose(legal, rng):
    """A random card if one can be played. Drawing or passing is last in the list."""
    return rng.choice(legal[:-1] or legal)


async def in_parallel(jobs, seconds=PATIENCE_SECONDS):
    try:
        return await asyncio.wait_for(asyncio.gather(*jobs), seconds)
    except TimeoutError:
        raise Failed(f"The server had not answered after {seconds:.0f} s.") from None


async def turn_about(measures, runs):
    """Calls each measure once to warm up, then `runs` times. Gives the results of each."""
    results = [[] for _ in measures]
    for run in range(runs + 1):
        pairs = list(zip(measures, results, strict=True))
        # Neither is always the one that follows the other's writes.
        for measure, kept in reversed(pairs) if run % 2 else pairs:
            kept.append(await measure())
    return [kept[1:] for kept in results]


class Load:
    """Call it for one run. `beside` is other work, to go on until it is cancelled."""

    def __init__(self, contender, options, beside=None):
        self._contender, self._options, self._beside = contender, options, beside
        self._rate = _FIRST_GUESS_AT_RATE

    async def __call__(self):
        contender, count, seconds = self._contender, self._options.tables, self._options.seconds
        games_each = ceil(self._rate * seconds / count / _MOVES_A_GAME) + 1
        tables = await contender.prepare(count, games_each)
        beside = self._beside and asyncio.create_task(self._beside())
        run = await timed(contender.process, tables, seconds)
        if beside:
            beside.cancel()
            with suppress(asyncio.CancelledError):
                await beside
        await in_parallel([contender.finish([game for games in tables for game in games])])
        self._rate = run.rate
        note(f"{contender.name}: {run.rate:.0f} moves a second, p99 {run.p99:.0f} ms")
        return run


async def timed(process, tables, seconds):
    times = []

    async def play(games):
        nonlocal end
        for game in games:
            while not game.over:
                if perf_counter() > end:
                    return
                times.append(await game.move())
        end = 0  # Out of games. All stop, or the others would have an easier time.

    gc.disable()  # A pause here would count against the server.
    try:
        before, began = _processor_seconds(process), perf_counter()
        end = began + seconds
        await in_parallel(map(play, tables), seconds + 30)
        took, after = perf_counter() - began, _processor_seconds(process)
    finally:
        gc.enable()
    waits = [1000 * percentile(kind, p) for kind in zip(*times, strict=True) for p in (50, 99)]
    used = [new and 1000 * (new - old) / len(times) for old, new in zip(before, after, strict=True)]
    return Run(len(times) / took, *waits, *used)


def family(process):
    return [process, *process.children(recursive=True)]


def _processor_seconds(server):
    postmaster = postgres.postmaster()
    return used_by(server), postmaster and used_by(postmaster), process_time()


def used_by(process):
    """Processor seconds, of it and all that it started."""
    total = 0.0
    for member in family(process):
        with suppress(psutil.NoSuchProcess):
            total += sum(member.cpu_times()[:4])  # With the children that have ended.
    return total
