"""Shares a process's connections among its threads, so that it has only as many as are busy.

Unlike psycopg's pool, this one connects in the thread that asks. So a database that is down fails
a request at once, and the first request after it is back succeeds.
"""

import logging
import select
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from weakref import WeakKeyDictionary

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
from psycopg.pq import TransactionStatus

from config.db.postgres import capacity, hosts, watchdog
from config.db.postgres.hosts import Connection

IDLE_SECONDS = 5.0
WAIT_SECONDS = 5.0
RETRY_SECONDS = 0.5
logger = logging.getLogger(__name__)

_returned = threading.Condition()
_idle: deque[tuple[Connection, float]] = deque()  # Each with when it came back, the latest last.
_opened: WeakKeyDictionary[Connection, float] = WeakKeyDictionary()
_borrowers: set[Any] = set()  # Django's wrappers, of which each thread has its own.
_waiting = 0
_refused_at = _retired_at = float("-inf")


@contextmanager
def borrowed() -> Iterator[None]:
    """Lends this thread a connection for one piece of work, unless it has one of its own."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    if database.vendor != "postgresql" or database.connection or database in _borrowers:
        yield
        return
    # With none idle, or others ahead in line, the first query comes to `obtain`.
    if not _waiting and (conn := _take_idle()):
        database.adopt(conn)
    _borrowers.add(database)
    try:
        with watchdog.watching(database):
            yield
    finally:
        give_back()
        _borrowers.discard(database)


def give_back() -> None:
    """Parts with a borrowed connection, as before a long wait. The next query gets another."""
    database = connections[DEFAULT_DB_ALIAS]
    if database not in _borrowers or database.in_atomic_block:
        return
    conn, database.connection = database.connection, None
    _put_back(conn)


@contextmanager
def spare() -> Iterator[Connection | None]:
    """Lends the event loop an idle connection, unless there is none or a thread waits for one."""
    if _waiting or (conn := _take_idle()) is None:
        yield None
        return
    try:
        with watchdog.watching(conn):
            yield conn
    finally:
        _put_back(conn)


def _put_back(conn: Connection | None) -> None:
    now = time.monotonic()
    with _returned:
        while _idle and now - _idle[0][1] > IDLE_SECONDS and (conn or len(_idle) > 1):
            _idle.popleft()[0].close()
        if conn:
            _idle.append((conn, now))
        _returned.notify()


def obtain(database: object, open_: Callable[[], Connection]) -> Connection:
    """An idle or a new connection or, if Postgres is full, one that another thread gives back."""
    if database not in _borrowers:
        return open_()
    asked = time.monotonic()
    while True:
        if conn := _next_returned(until=_refused_at + RETRY_SECONDS):
            return conn
        waited = time.monotonic() - asked
        try:
            return _grow(open_, insist=waited >= RETRY_SECONDS)
        except psycopg.OperationalError as error:
            if not _any_open() or waited > WAIT_SECONDS:
                raise
            _note_refusal(error)


def _grow(open_: Callable[[], Connection], *, insist: bool) -> Connection:
    """Opens one more connection. Unless it must, a process with one takes none of the last few."""
    began, conn = time.monotonic(), open_()
    with watchdog.watching(conn):
        scarce = not insist and capacity.seen_from(conn).scarce
    with _returned:
        if scarce and _any_open():
            conn.close()
            raise psycopg.OperationalError("Postgres has few connections left")
        _opened[conn] = began
    return conn


def _note_refusal(error: Exception) -> None:
    global _refused_at
    if time.monotonic() - _refused_at > 60:
        reason = str(error).partition("\n")[0]
        logger.warning("Making do with the connections that are open: %s", reason)
    _refused_at = time.monotonic()


def retire_all() -> None:
    """Keeps every connection that is open by now from being lent again."""
    global _retired_at
    _retired_at = time.monotonic()


@contextmanager
def connect_aside() -> Iterator[Connection]:
    """A connection outside the pool and in autocommit, such as LISTEN needs."""
    parameters = connections[DEFAULT_DB_ALIAS].get_connection_params()
    conn = hosts.connect(lambda given: psycopg.connect(**given, autocommit=True), parameters)
    watchdog.include(conn)
    with conn:
        yield conn


def _next_returned(until: float) -> Connection | None:
    global _waiting
    with _returned:
        if not _waiting and (conn := _take_idle()):
            return conn
        _waiting += 1
        try:
            while _any_open() and _returned.wait(until - time.monotonic()):
                if conn := _take_idle():
                    return conn
            return _take_idle()
        finally:
            _waiting -= 1


def _any_open() -> bool:
    with _returned:
        return any(not conn.closed for conn in _opened)


def _take_idle() -> Connection | None:
    """Takes the idle connection used last, so that those which only a rush needed grow old."""
    with _returned:
        while _idle:
            conn, _ = _idle.pop()
            if _is_current(conn) and _is_sound(conn):
                return conn
            conn.close()
    return None


def _is_current(conn: Connection) -> bool:
    """Whether it may be lent again. A read-only one soon may not: another host may take writes."""
    opened, status = _opened.get(conn, _retired_at), conn.pgconn.parameter_status
    if conn.closed or opened <= _retired_at:
        return False
    read_only = b"on" in (status(b"in_hot_standby"), status(b"default_transaction_read_only"))
    return not read_only or time.monotonic() - opened < IDLE_SECONDS


def _is_sound(conn: Connection) -> bool:
    """Whether an idle connection works: it has nothing to read unless Postgres said goodbye."""
    if conn.pgconn.transaction_status != TransactionStatus.IDLE or not conn.autocommit:
        return False
    poller = select.poll()
    poller.register(conn.pgconn.socket, select.POLLIN)
    return not poller.poll(0)
