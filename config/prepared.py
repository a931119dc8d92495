"""Prepared statements on Django's own Postgres connection, through psycopg's libpq layer.

A cursor spends more time in Python than Postgres spends on a move's statements, and gives up the
interpreter lock several times for each. This makes one call, and keeps the row loaders.
"""

import re
from collections.abc import Sequence
from itertools import count
from typing import Any
from weakref import WeakKeyDictionary

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import AdaptersMap, Loader, PyFormat, Transformer
from psycopg.pq import ConnStatus, ExecStatus, Format
from psycopg.pq.abc import PGconn, PGresult

MAX_STATEMENTS = 300  # On one connection. Postgres keeps a plan for each.
_GOOD = (ExecStatus.TUPLES_OK, ExecStatus.COMMAND_OK)


class _JsonText(Loader):
    format = Format.BINARY

    def load(self, data: Buffer) -> str:
        return bytes(data)[1:].decode()  # After the byte that gives the format's version.


_ADAPTERS = AdaptersMap(psycopg.adapters)
_ADAPTERS.register_loader("jsonb", _JsonText)


class _Statement:
    def __init__(self, link: PGconn, name: bytes, sql: str) -> None:
        numbers = count(1)
        numbered = re.sub("%s", lambda _: f"${next(numbers)}", sql)
        # With no types given, Postgres takes each from the column that the value meets.
        _check(link, link.prepare(name, numbered.encode()))
        self._name = name
        self._formats = [PyFormat.TEXT] * (next(numbers) - 1)
        self._values = Transformer(_ADAPTERS)
        self._has_loaders = False

    def run(self, link: PGconn, params: Sequence[Any]) -> list[tuple[Any, ...]]:
        values = self._values
        dumped: Any = values.dump_sequence(params, self._formats)  # psycopg's hints omit NULL.
        result = _check(link, link.exec_prepared(self._name, dumped, None, Format.BINARY))
        values.set_pgresult(result, set_loaders=not self._has_loaders, format=Format.BINARY)
        self._has_loaders = True
        try:
            return values.load_rows(0, result.ntuples, tuple)
        finally:
            result.clear()


_prepared: WeakKeyDictionary[psycopg.Connection[Any], dict[str, _Statement]] = WeakKeyDictionary()


def run(
    connection: psycopg.Connection[Any], sql: str, params: Sequence[Any]
) -> list[tuple[Any, ...]]:
    """Only in autocommit: psycopg begins a transaction with the first cursor, and this is none."""
    link, statements = connection.pgconn, _prepared.setdefault(connection, {})
    if (statement := statements.get(sql)) is None:
        if len(statements) >= MAX_STATEMENTS:
            _check(link, link.exec_(b"DEALLOCATE ALL"))
            statements.clear()
        statement = statements[sql] = _Statement(link, b"eights_%d" % len(statements), sql)
    return statement.run(link, params)


def _check(link: PGconn, result: PGresult) -> PGresult:
    if result.status in _GOOD:
        return result
    if link.status == ConnStatus.BAD:
        raise psycopg.OperationalError(result.get_error_message())
    raise psycopg.errors.error_from_result(result)
