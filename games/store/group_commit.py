"""Statements that threads send at about the same time share one transaction.

Postgres then flushes its log, and wakes its listeners, once for all of them. Each thread still
returns only when its own statement is durable. Nobody waits in order to gather a group: it is
whoever arrived while the last one was being committed.
"""

import threading
from collections.abc import Sequence
from typing import Any

import psycopg
from django.db import DEFAULT_DB_ALIAS, OperationalError, connections

from config import prepared
from config.database import Row, fetch, runs_prepared

# After this long behind a group that is held up, a statement goes by itself.
PATIENCE_SECONDS = 0.1
# A statement that meets a lock must not hold its group up. Alone, it may wait as long as any.
_IMPATIENT = ("SELECT set_config('lock_timeout', '100ms', true)", ())


class _Member:
    def __init__(self, sql: str, params: Sequence[Any]) -> None:
        self.statement = sql, params
        self.rows: list[Row] | None = None  # Stays None if its group was rolled back.
        self.in_doubt = False
        self.leads = False
        self.woken = threading.Lock()
        self.woken.acquire()


_lock = threading.Lock()
_queue: list[_Member] = []
_busy = False


def commit(sql: str, params: Sequence[Any]) -> list[Row]:
    """Like `fetch`, for a statement that does not mind which others share its transaction."""
    if not runs_prepared():
        return fetch(sql, params)
    member = _Member(sql, params)
    _wait_in_line(member)
    if member.leads:
        try:
            return _lead(member)
        finally:
            _pass_the_lead()
    if member.in_doubt:
        raise OperationalError("The connection was lost during a commit.")
    return fetch(sql, params) if member.rows is None else member.rows


def _wait_in_line(member: _Member) -> None:
    """Returns once the member leads, its group has ended, or it has given up waiting for one."""
    global _busy
    with _lock:
        if not _busy:
            _busy = member.leads = True
            return
        _queue.append(member)
    if member.woken.acquire(timeout=PATIENCE_SECONDS):
        return
    with _lock:
        if member in _queue:
            _queue.remove(member)
            return
    member.woken.acquire()


def _lead(leader: _Member) -> list[Row]:
    with _lock:
        others, _queue[:] = _queue[:], []
    if others:
        try:
            _commit_together([leader, *others])
        finally:
            for member in others:
                member.woken.release()
    return fetch(*leader.statement) if leader.rows is None else leader.rows


def _commit_together(group: list[_Member]) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    for member in group:
        member.in_doubt = True
    with database.wrap_database_errors:
        try:
            statements = [_IMPATIENT, *[member.statement for member in group]]
            results: Sequence[list[Row] | None] = prepared.run_all(database.connection, statements)
        except psycopg.Error:
            if database.connection.closed:
                raise
            # Postgres has rolled them all back. Sent one by one, only the culprit fails.
            results = [None] * len(statements)
    for member, rows in zip(group, results[1:], strict=True):
        member.rows, member.in_doubt = rows, False


def _pass_the_lead() -> None:
    global _busy
    with _lock:
        if _queue:
            member = _queue.pop(0)
            member.leads = True
            member.woken.release()
        else:
            _busy = False
