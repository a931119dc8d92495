"""What it costs to hold many streams on which nothing happens."""

import asyncio
import resource
from datetime import timedelta
from math import ceil
from statistics import median

from tests.benchmarks import archive, cloning, postgres
from tests.benchmarks.cloning import Clone
from tests.benchmarks.load import SEATS, family, in_parallel, used_by
from tests.benchmarks.ours import running_ours
from tests.benchmarks.report import require, table, under
from tests.benchmarks.wire import Stream

_OPENING_AT_ONCE = 16
_REST_SECONDS = 15  # From one ping of the streams to the next, so that every run has one.
_TARGETS = {"RSS, MB": 450, "Threads": 50}


async def idle(options):
    """the memory, threads and connections that idle streams take"""
    count = options.streams
    most, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    require(count + 200 < most, f"{count:,} streams need more open files than {most:,}: ulimit -n.")
    with running_ours(SEATS + ceil(count / SEATS) * SEATS, streams=True) as ours:
        seats = (await _seat_everyone(ours))[:count]
        before = await _footprint(ours, options)
        streams = await _open_all(ours.port, [_following(*seat) for seat in seats])
        await _show_tokens(ours, seats)
        after = await _footprint(ours, options)
        closed = sum(stream.transport.is_closing() for stream in streams)
        require(not closed, f"The server closed {closed:,} of the streams.")
        for stream in streams:
            stream.close()
    rows = [
        [name, before[name], value, under(value, _TARGETS[name]) if name in _TARGETS else ""]
        for name, value in after.items()
    ]
    setting = "Totals for all the server's processes: supervisor, web servers and worker."
    table("Idle streams", setting, ["Measure", "None", f"{count:,} streams", "Target"], rows)


async def _seat_everyone(ours):
    """Each account, with its seat, its game and that game's version."""
    original, _ = await archive.half_played(ours)
    accounts = {account.id: account for account in ours.accounts[SEATS:]}
    ids = list(accounts)
    clones = [Clone(original, ids[n : n + SEATS], timedelta()) for n in range(0, len(ids), SEATS)]
    with ours.stopped():
        cloning.clone(ours.server.site.database_url, clones)
        cloning.settle(ours.database)
    seats = ours.database.execute(
        "SELECT user_id, number, game_id, version FROM games_seat JOIN games_game g"
        " ON g.id = game_id WHERE g.id <> %s ORDER BY user_id",
        [original],
    )
    return [(accounts[user_id], *rest) for user_id, *rest in seats]


def _following(account, seat, game, version):
    """Three at a table follow the game, and the fourth its inbox."""
    return account.get(f"games/{game}/stream/?after={version}" if seat else "me/stream/")


async def _show_tokens(ours, seats):
    """A stale move from each account fills the cache of tokens, as streams do that of tables."""

    async def send_some(share):
        connection = await ours.connect()
        for account, _, game, _ in share:
            move = account.post(f"games/{game}/moves/", action="draw", version=0)
            await connection.fetch(move, 409)
        connection.close()

    await in_parallel(map(send_some, _shares(seats)), 600)


def _shares(items):
    return [items[first::_OPENING_AT_ONCE] for first in range(_OPENING_AT_ONCE)]


async def _open_all(port, requests):
    async def open_some(share):
        return [await Stream().follow(port, request) for request in share]

    opened = await in_parallel(map(open_some, _shares(requests)), 600)
    return [stream for share in opened for stream in share]


async def _footprint(ours, options):
    used = used_by(ours.process)
    await asyncio.sleep(_REST_SECONDS)
    used = used_by(ours.process) - used
    [times] = await in_parallel([ours.time_moves(options.samples)])
    processes = family(ours.process)
    memory = [process.memory_full_info() for process in processes]
    return {
        "RSS, MB": sum(each.rss for each in memory) / 1e6,
        # Only Linux can share a page out among the processes that use it.
        "PSS, MB": sum(getattr(each, "pss", each.rss) for each in memory) / 1e6,
        "Processes": len(processes),
        "Threads": sum(process.num_threads() for process in processes),
        "Database connections": postgres.value(
            ours.database,
            "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
            " AND backend_type = 'client backend' AND pid <> pg_backend_pid()",
        ),
        "CPU at rest, % of a core": 100 * used / _REST_SECONDS,
        "A move reaches the next player, ms": 1000 * median([heard for _, heard in times]),
    }
