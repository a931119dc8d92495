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
    if not _waiting and (link := _take_idle()):
        database.adopt(link)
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
    link, database.connection = database.connection, None
    _put_back(link)


@contextmanager
def spare() -> Iterator[Connection | None]:
    """Lends the event loop an idle connection, unless there is none or a thread waits for one."""
    if _waiting or (link := _take_idle()) is None:
        yield None
        return
    try:
        with watchdog.watching(link):
            yield link
    finally:
        _put_back(link)


def _put_back(link: Connection | None) -> None:
    now = time.monotonic()
    with _returned:
        while _idle and now - _idle[0][1] > IDLE_SECONDS and (link or len(_idle) > 1):
            _idle.popleft()[0].close()
        if link:
            _idle.append((link, now))
        _returned.notify()


def obtain(database: object, open_: Callable[[], Connection]) -> Connection:
    """An idle or a new connection or, if Postgres has no room, one that another thread is using."""
    if database not in _borrowers:
        return open_()
    asked = time.monotonic()
    while True:
        if link := _next_returned(until=_refused_at + RETRY_SECONDS):
            return link
        waited = time.monotonic() - asked
        try:
            return _grow(open_, insist=waited >= RETRY_SECONDS)
        except psycopg.OperationalError as error:
            if not _any_open() or waited > WAIT_SECONDS:
                raise
            _note_refusal(error)


def _grow(open_: Callable[[], Connection], *, insist: bool) -> Connection:
    """Unless it must, a process that has a connection takes none of the last few."""
    began, link = time.monotonic(), open_()
    with watchdog.watching(link):
        scarce = not insist and capacity.seen_from(link).scarce
    with _returned:
        if scarce and _any_open():
            link.close()
            raise psycopg.OperationalError("Postgres has few connections left")
        _opened[link] = began
    return link


def _note_refusal(error: Exception) -> None:
    global _refused_at
    if time.monotonic() - _refused_at > 60:
        reason = str(error).partition("\n")[0]
        logger.warning("Making do with the connections that are open: %s", reason)
    _refused_at = time.monotonic()


def retire_all() -> None:
    """No connection that is open by now is lent again."""
    global _retired_at
    _retired_at = time.monotonic()


@contextmanager
def connect_aside() -> Iterator[Connection]:
    """A connection outside the pool and in autocommit, such as LISTEN needs."""
    parameters = connections[DEFAULT_DB_ALIAS].get_connection_params()
    link = hosts.connect(lambda given: psycopg.connect(**given, autocommit=True), parameters)
    watchdog.include(link)
    with link:
        yield link


def _next_returned(until: float) -> Connection | None:
    global _waiting
    with _returned:
        if not _waiting and (link := _take_idle()):
            return link
        _waiting += 1
        try:
            while _any_open() and _returned.wait(until - time.monotonic()):
                if link := _take_idle():
                    return link
            return _take_idle()
        finally:
            _waiting -= 1


def _any_open() -> bool:
    with _returned:
        return any(not link.closed for link in _opened)


def _take_idle() -> Connection | None:
    """The one used last, so that those which only a rush needed grow old and are closed."""
    with _returned:
        while _idle:
            link, _ = _idle.pop()
            if _is_current(link) and _is_sound(link):
                return link
            link.close()
    return None


def _is_current(link: Connection) -> bool:
    """One that cannot write is not kept long, since another host may take writes by now."""
    opened, status = _opened.get(link, _retired_at), link.pgconn.parameter_status
    if link.closed or opened <= _retired_at:
        return False
    read_only = b"on" in (status(b"in_hot_standby"), status(b"default_transaction_read_only"))
    return not read_only or time.monotonic() - opened < IDLE_SECONDS


def _is_sound(link: Connection) -> bool:
    """An idle connection has nothing to read unless Postgres said goodbye: no round trip needed."""
    if link.pgconn.transaction_status != TransactionStatus.IDLE or not link.autocommit:
        return False
    poller = select.poll()
    poller.register(link.pgconn.socket, select.POLLIN)
    return not poller.poll(0)
