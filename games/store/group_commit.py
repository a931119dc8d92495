"""Writes that the event loop sends at about the same time share one statement, on Postgres.

Postgres then starts, flushes its log and wakes its listeners once for all of them. Each sender
still goes on only when its own write is durable. A group is whoever arrived while the last one was
being committed, and only in a rush does it wait a little for more.
"""

import asyncio
import time
from collections.abc import Sequence

import psycopg
from django.db import OperationalError

from config.db import prepared
from config.db.postgres import pool
from games.store import conditional_write
from games.store.conditional_write import Write

# A rush lasts this long after a group of several.
RUSH_SECONDS = 0.05
GATHER_SECONDS = 0.002
# Nobody queues behind a group that has been under way for this long.
PATIENCE_SECONDS = 0.1
# A write that meets a lock must not hold its group up.
_IMPATIENT = ("SELECT set_config('lock_timeout', '100ms', true)", ())

_Member = tuple[Write, asyncio.Future[bool | None]]
_queue: list[_Member] = []
_sender: asyncio.Task[None] | None = None
_sent_at = _rush_until = 0.0


async def commit(write: Write) -> bool:
    """Commits a write with the next group. False if it has certainly changed nothing.

    A write is given up at any obstacle, so its sender needs another way to get it done.
    Raises OperationalError if the connection was lost, since then nobody knows.
    """
    global _sender, _sent_at
    if _sender is None:
        _sender, _sent_at = asyncio.create_task(_send_groups()), time.monotonic()
    elif time.monotonic() - _sent_at > PATIENCE_SECONDS:
        _dismiss()
        return False
    outcome: asyncio.Future[bool | None] = asyncio.get_running_loop().create_future()
    _queue.append((write, outcome))
    if (applied := await outcome) is None:
        raise OperationalError("The connection was lost during a commit.")
    return applied


async def _send_groups() -> None:
    global _sender, _sent_at, _rush_until
    try:
        while _queue:
            if time.monotonic() < _rush_until:
                await asyncio.sleep(GATHER_SECONDS)
            group, _queue[:], _sent_at = _queue[:], [], time.monotonic()
            if len(group) > 1:
                _rush_until = _sent_at + RUSH_SECONDS
            results: Sequence[bool | None] = [None] * len(group)
            try:
                results = await _send([write for write, _ in group])
            finally:
                _settle(group, results)
    finally:
        _sender = None
        _dismiss()


def _dismiss() -> None:
    """Tells those who are queued that their writes will not be sent."""
    _settle(_queue, [False] * len(_queue))
    _queue.clear()


def _settle(group: Sequence[_Member], results: Sequence[bool | None]) -> None:
    for (_, outcome), result in zip(group, results, strict=True):
        if not outcome.cancelled():
            outcome.set_result(result)


async def _send(writes: list[Write]) -> Sequence[bool | None]:
    # Of two writes to one game only one could apply.
    first = {write.before.id: write for write in reversed(writes)}
    statement = conditional_write.as_one(first.values())
    with pool.spare() as connection:
        if connection is None:
            return [False] * len(writes)
        try:
            _, rows = await prepared.run_together(connection, [_IMPATIENT, statement])
        except psycopg.Error:
            # On a connection that is still open, Postgres has rolled them all back.
            return [None if connection.closed else False] * len(writes)
    applied = {game_id: first[game_id] for (game_id,) in rows}
    return [applied.get(write.before.id) is write for write in writes]
