"""Frees the threads that wait on a frozen Postgres.

A host that is gone trips TCP's own timeouts. One whose Postgres has stalled still acknowledges
every packet, so a query would wait for ever. When a piece of work takes long, a thread here tries
a new connection to the very host that it uses. One that is only slow or full does answer.
"""

import logging
import os
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import psycopg
from django.db import connection
from psycopg.pq import TransactionStatus

from config.db.postgres.hosts import Connection

LATE_SECONDS = 2
PROBE_SECONDS = 3
logger = logging.getLogger(__name__)


class Address(NamedTuple):
    host: str
    hostaddr: str
    port: int


_addresses: WeakKeyDictionary[Connection, Address] = WeakKeyDictionary()
_including = threading.Lock()
_busy: dict[Any, float] = {}  # A connection or Django's wrapper of one, and since when.


def include(conn: Connection) -> None:
    """Registers a connection, to be cut if its host is found frozen."""
    with _including:
        _addresses[conn] = Address(conn.info.host, conn.info.hostaddr, conn.info.port)
        _start()


@contextmanager
def watching(user: Any) -> Iterator[None]:
    """Has the host probed if the block takes long. `user` is a connection, or a wrapper of one."""
    _busy[user] = time.monotonic()
    try:
        yield
    finally:
        del _busy[user]


def frozen(address: Address) -> bool:
    """Whether this host ignores a new connection."""
    parameters = connection.get_connection_params() | address._asdict()
    parameters |= {"connect_timeout": PROBE_SECONDS, "target_session_attrs": "any"}
    try:
        psycopg.connect(**parameters).close()
    except psycopg.Error as error:
        return isinstance(error, psycopg.errors.ConnectionTimeout)
    return False


def cut_connections(address: Address) -> None:
    """Shuts down every connection to a host.

    Each thread's query then fails as in any other outage, and the thread connects again.
    """
    logger.warning("The database has stopped answering. Dropping its connections.")
    with _including:
        doomed = [conn for conn, its in _addresses.items() if its == address]
    for conn in doomed:
        with suppress(psycopg.Error, OSError), socket.socket(fileno=os.dup(conn.fileno())) as end:
            # Had its thread just closed it, the number could belong to another socket by now.
            if not conn.closed:
                end.shutdown(socket.SHUT_RDWR)


@cache
def _start() -> None:
    threading.Thread(target=_watch, name="watchdog", daemon=True).start()


def _watch() -> None:
    while True:
        time.sleep(LATE_SECONDS / 4)
        for address in _waited_for():
            # Asked again after the probe, which takes seconds.
            if frozen(address) and address in _waited_for():
                cut_connections(address)


def _waited_for() -> set[Address]:
    """The hosts that owe an answer to work which has been going for long."""
    late = time.monotonic() - LATE_SECONDS
    conns = [user.connection for user, since in _busy.copy().items() if since < late]
    return {_addresses[conn] for conn in conns if conn and _is_waiting(conn)}


def _is_waiting(conn: Connection) -> bool:
    return conn in _addresses and conn.pgconn.transaction_status == TransactionStatus.ACTIVE
