"""Plain SQL for the few hot paths, written once for both Postgres and SQLite.

Everything else uses the ORM, which costs several times as much for each statement.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from functools import cache, partial
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, InterfaceError, OperationalError, connections, transaction

from config.db import prepared

Row = tuple[Any, ...]
Statement = tuple[str, Sequence[Any]]
# What a database raises when it is down, cut off or too busy, rather than misused.
OUTAGES = (OperationalError, InterfaceError)


@cache
def is_postgres() -> bool:
    return connections[DEFAULT_DB_ALIAS].vendor == "postgresql"


def fetch(sql: str, params: Sequence[Any] = ()) -> list[Row]:
    """Runs one statement, and gives its rows. `%s` stands for a parameter, and `%%` for `%`.

    Postgres plans it once a connection. Times come back aware on both databases, and JSON as text.
    On SQLite a UUID comes back as text: see `as_uuid`.
    """
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor != "postgresql":
        with database.cursor() as cursor:
            cursor.execute(sql, [to_sqlite(value) for value in params])
            return [tuple(map(_from_sqlite, row)) for row in cursor.fetchall()]
    # What Django's cursor does round a query, less the cursor.
    if database.connection is None:
        database.ensure_connection()
    database.validate_no_broken_transaction()
    if database.queries_logged:
        database.queries_log.append({"sql": sql, "time": "0"})
    execute: Callable[..., Any] = _run_prepared
    for wrapper in reversed(database.execute_wrappers):
        execute = partial(wrapper, execute)
    rows: list[Row] = execute(sql, params, False, {"connection": database})
    return rows


def _run_prepared(sql: str, params: Sequence[Any], many: bool, context: Any) -> list[Row]:
    database = context["connection"]
    with database.wrap_database_errors:
        return prepared.run(database.connection, sql, params)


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


def to_sqlite(value: Any) -> Any:
    if isinstance(value, UUID):
        return value.hex
    if isinstance(value, datetime):
        return str(value.astimezone(UTC).replace(tzinfo=None))
    return value


def _from_sqlite(value: Any) -> Any:
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) else value
