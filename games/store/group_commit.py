"""Statements that the event loop sends at about the same time share one transaction.

Postgres then flushes its log, and wakes its listeners, once for all of them. Each sender still goes
on only when its own statement is durable. A group is whoever arrived while the last one was being
committed, and only in a rush does it wait a little for more.
"""

import asyncio
import time
from collections.abc import Sequence

import psycopg
from django.db import OperationalError

from config import prepared
from config.database import Statement
from config.postgres import pool

# A rush lasts this long after a group of several.
RUSH_SECONDS = 0.05
GATHER_SECONDS = 0.005
# Nobody queues behind a group that has been under way for this long.
PATIENCE_SECONDS = 0.1
# A statement that meets a lock must not hold its group up.
_IMPATIENT = ("SELECT set_config('lock_timeout', '100ms', true)", ())

_Member = tuple[Statement, asyncio.Future[bool | None]]
_queue: list[_Member] = []
_sender: asyncio.Task[None] | None = None
_sent_at = _rush_until = 0.0


async def commit(statement: Statement) -> bool:
    """True if it was committed and gave a row. False if it has certainly changed nothing.

    A statement is given up at any obstacle, so its sender needs another way to get it done.
    Raises OperationalError if the connection was lost, since then nobody knows.
    """
    global _sender, _sent_at
    if _sender is None:
        _sender, _sent_at = asyncio.create_task(_send_groups()), time.monotonic()
    elif time.monotonic() - _sent_at > PATIENCE_SECONDS:
        _dismiss()
        return False
    outcome: asyncio.Future[bool | None] = asyncio.get_running_loop().create_future()
    _queue.append((statement, outcome))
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
                results = await _send([statement for statement, _ in group])
            finally:
                _settle(group, results)
    finally:
        _sender = None
        _dismiss()


def _dismiss() -> None:
    """Tells those who are queued that their statements will not be sent."""
    _settle(_queue, [False] * len(_queue))
    _queue.clear()


def _settle(group: Sequence[_Member], results: Sequence[bool | None]) -> None:
    for (_, outcome), result in zip(group, results, strict=True):
        if not outcome.cancelled():
            outcome.set_result(result)


async def _send(statements: list[Statement]) -> Sequence[bool | None]:
    with pool.spare() as link:
        if link is None:
            return [False] * len(statements)
        try:
            return (await prepared.run_together(link, [_IMPATIENT, *statements]))[1:]
        except psycopg.Error:
            # On a connection that is still open, Postgres has rolled them all back.
            return [None if link.closed else False] * len(statements)
