"""How soon an idle server answers: its bots, and the clients that wait for news."""

import asyncio
import random
from statistics import median
from time import perf_counter

import orjson

from games.bots.levels import Level
from tests.benchmarks.load import SEATS, choose, in_parallel
from tests.benchmarks.ours import running_ours
from tests.benchmarks.report import at_most, note, percentile, require, table

_BOT_MS, _NEWS_MS = 200, 50


async def latency(options):
    """how soon a bot answers, and how soon a long poll and a stream hear of a move"""
    count = options.runs * options.samples
    with running_ours(SEATS) as ours:
        rows = [
            await _row(f"The `{level}` bot answers", _BOT_MS, count, bot_answers, ours, level)
            for level in (Level.EASY, Level.MEDIUM, Level.HARD)
        ]
        rows.append(await _row("A long poll hears", _NEWS_MS, count, _poll_hears, ours))
        rows.append(await _row("A stream hears", _NEWS_MS, count, _stream_hears, ours))
    setting = f"Milliseconds from sending a move, over {count} moves."
    table("On an idle server", setting, ["Measure", "p50", "p99", "Slowest", "Target, p50"], rows)


async def _row(name, target, count, one_game, *arguments):
    note(f"Timing: {name}.")
    times, warming = [], 3
    while (wanted := warming + count - len(times)) > 0:
        [more] = await in_parallel([one_game(wanted, *arguments)], 600)
        times += more
    times = [1000 * seconds for seconds in times[warming:]]
    return [name, median(times), percentile(times, 99), max(times), at_most(median(times), target)]


async def _rest():
    """Long enough for the server to fall idle, and uneven so as not to beat with its timers."""
    await asyncio.sleep(random.uniform(0.02, 0.06))


async def bot_answers(wanted, ours, level):
    person, connection, times = ours.accounts[0], await ours.connect(), []
    view = await connection.json(person.post("games/", bots=[level] * (SEATS - 1)), 201)
    path, stream = f"games/{view['id']}/", await ours.follow(person, view["id"], view["version"])
    while view["status"] == "active" and len(times) < wanted:
        if legal := view["you"]["legal_moves"]:
            request = person.post(f"{path}moves/", **choose(legal, random), version=view["version"])
            await _rest()
            began = perf_counter()
            view = (await connection.json(request, 201))["game"]
            if view["round"] and view["round"]["turn"] != view["you"]["seat"]:
                await stream.heard.reach(view["version"] + 1)
                times.append(stream.heard.at - began)
        else:
            await stream.heard.reach(view["version"] + 1)
            view = await connection.json(person.get(path))
    connection.close()
    stream.close()
    return times


async def _poll_hears(wanted, ours):
    [game], times = await ours.table(0, 1), []
    while not game.over and len(times) < wanted:
        waiter = game.players[game.script[game.moves].next_seat]
        request = waiter.get(f"games/{game.id}/log/?after={game.version}&wait=30")
        poll = asyncio.create_task(_poll(ours, request))
        await _rest()
        began = perf_counter()
        await game.move()
        times.append(await poll - began)
    await ours.finish([game])
    return times


async def _poll(ours, request):
    """On a new connection, so that it is as likely as not to wait in another process."""
    connection = await ours.connect()
    body = await connection.fetch(request)
    heard_at = perf_counter()
    connection.close()
    require(orjson.loads(body)["entries"], "A long poll came back with nothing.")
    return heard_at


async def _stream_hears(wanted, ours):
    [game], times = await ours.table(0, 1), []
    await ours.open_streams(game)
    while not game.over and len(times) < wanted:
        await _rest()
        _, heard = await game.move()
        times.append(heard)
    await ours.finish([game])
    return times
