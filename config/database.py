"""Plain SQL for the few hot paths, written once for both Postgres and SQLite.

Everything else uses the ORM, which costs several times as much for each statement.
"""

import select
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, InterfaceError, OperationalError, connections, transaction
from psycopg.pq import TransactionStatus

from config import prepared

Row = tuple[Any, ...]
Statement = tuple[str, Sequence[Any]]
# What a database raises when it is down, cut off or too busy, rather than misused.
OUTAGES = (OperationalError, InterfaceError)


@cache
def is_postgres() -> bool:
    return connections[DEFAULT_DB_ALIAS].vendor == "postgresql"


def fetch(sql: str, params: Sequence[Any] = (), *, prepare: bool = False) -> list[Row]:
    """The rows of one statement.

    Postgres plans it once a connection, but inside a transaction only with `prepare`.

    Times come back aware on both databases, and JSON as text. On SQLite a UUID comes back as
    text: see `as_uuid`.
    """
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor != "postgresql":
        with database.cursor() as cursor:
            cursor.execute(sql, [_to_sqlite(value) for value in params])
            return [tuple(map(_from_sqlite, row)) for row in cursor.fetchall()]
    if _is_bare(database, prepare):
        with database.wrap_database_errors:
            return prepared.run(database.connection, sql, params)
    with database.cursor() as cursor:
        cursor.execute(sql, params)
        return cursor.fetchall() if cursor.description else []


def _is_bare(database: Any, prepare: bool) -> bool:
    """Whether a statement is to do without a cursor, which is what begins a transaction."""
    link = database.connection
    if not link or database.force_debug_cursor:
        return False
    begun = link.pgconn.transaction_status == TransactionStatus.INTRANS
    return bool(database.autocommit or (prepare and begun and not database.needs_rollback))


def write_together(first: Statement, *others: Statement) -> None:
    """Apply all the statements, in order, or none."""
    with transaction.atomic():
        for statement in (first, *others):
            fetch(*statement)


def as_uuid(value: UUID | str) -> UUID:
    return value if isinstance(value, UUID) else UUID(value)


def marks(count: int) -> str:
    return ", ".join(["%s"] * count)


def listed(columns: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in columns)


def drop_dead_connection() -> None:
    """Forget this thread's connection if Postgres has ended it, so the next query reconnects.

    An idle connection has nothing to read unless the server said goodbye, so this needs no round
    trip, and the first request after a restart of Postgres succeeds.
    """
    database = connections[DEFAULT_DB_ALIAS]
    raw = database.connection
    if raw is None or database.vendor != "postgresql" or database.in_atomic_block:
        return
    if not raw.closed:
        poller = select.poll()
        poller.register(raw.fileno(), select.POLLIN)
        if not poller.poll(0):
            return
    database.close()


def _to_sqlite(value: Any) -> Any:
    if isinstance(value, UUID):
        return value.hex
    if isinstance(value, datetime):
        return str(value.astimezone(UTC).replace(tzinfo=None))
    return value


def _from_sqlite(value: Any) -> Any:
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) else value
