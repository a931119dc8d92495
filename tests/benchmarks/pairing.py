"""Pairing the largest tournament, and whether other games notice."""

import asyncio
from itertools import pairwise
from statistics import median
from time import perf_counter

import orjson

from tests.benchmarks.load import SEATS
from tests.benchmarks.ours import running_ours
from tests.benchmarks.report import at_least, require, spread, table, under
from tests.tournaments.simulated import stages

ENTRANTS, STAGES = 512, 20


async def pairing(options):
    """seating 512 entrants of a tournament, while another game goes on"""
    slowest = {size: _slowest_stage(size) for size in range(2, 7)}
    with running_ours(SEATS + ENTRANTS) as ours:
        runs = [await _start_beside_a_game(ours) for _ in range(options.runs)]
    took, moves, longest = map(list, zip(*runs, strict=True))
    table(
        "Pairing a tournament",
        f"{ENTRANTS} entrants. Pairing alone is the slowest of {STAGES} simulated stages. "
        f"The start, at tables of four, also deals and stores every game; {options.runs} runs.",
        ["Measure", "Figure", "Target"],
        [
            *[[f"Pairing at tables of {n}, s", s, under(s, 2)] for n, s in slowest.items()],
            ["The whole start, s", spread(took)],
            ["Moves in another game meanwhile", spread(moves), at_least(median(moves), 2)],
            ["The slowest of those, ms", spread(longest)],
        ],
    )


def _slowest_stage(table_size):
    times = [perf_counter(), *(perf_counter() for _ in stages(ENTRANTS, table_size, STAGES))]
    return max(later - earlier for earlier, later in pairwise(times))


async def _start_beside_a_game(ours):
    games = await ours.table(0, 10)
    connection, entrants = await ours.connect(), ours.accounts[SEATS:]

    async def post(account, path, **body):
        status, reply = await connection.send(account.post(path, **body))
        require(status in (200, 201), f"{path} gave {status}: {reply[:300]!r}")
        return orjson.loads(reply)

    cup = f"tournaments/{(await post(entrants[0], 'tournaments/', name='Cup'))['id']}/"
    for entrant in entrants:
        await post(entrant, f"{cup}join/")
    began, times = perf_counter(), []
    start = asyncio.create_task(post(entrants[0], f"{cup}start/"))
    for game in games:
        while not (game.over or start.done()):
            times.append((await game.move())[0] * 1000)
    await start
    took = perf_counter() - began
    connection.close()
    await ours.finish(games)
    return took, len(times), max(times)
