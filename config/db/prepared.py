"""Prepared statements on Django's own Postgres connection, through psycopg's libpq layer.

A cursor spends more time in Python than Postgres spends on a move's statements, and gives up the
interpreter lock several times for each. This makes one call, and keeps the row loaders.
"""

import asyncio
import hashlib
import re
from collections.abc import Sequence
from datetime import datetime
from itertools import count
from typing import Any
from uuid import UUID
from weakref import WeakKeyDictionary

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import AdaptersMap, Loader, PyFormat, Transformer
from psycopg.pq import ConnStatus, ExecStatus, Format, TransactionStatus
from psycopg.pq.abc import PGconn, PGresult

MAX_STATEMENTS = 300  # On one connection. Postgres keeps a plan for each.
_GOOD = (ExecStatus.TUPLES_OK, ExecStatus.COMMAND_OK)


# Postgres takes the type of any other parameter from the column that it meets.
_OIDS: dict[type, int] = {
    kind: psycopg.postgres.types[name].oid
    for kind, name in {
        bool: "bool",
        int: "int8",
        float: "float8",
        datetime: "timestamptz",
        UUID: "uuid",
    }.items()
}
_Key = tuple[str, tuple[type, ...]]  # A statement, and the types of its parameters.


class _JsonText(Loader):
    format = Format.BINARY

    def load(self, data: Buffer) -> str:
        return bytes(data)[1:].decode()  # After the byte that gives the format's version.


_ADAPTERS = AdaptersMap(psycopg.adapters)
_ADAPTERS.register_loader("jsonb", _JsonText)


class _Statement:
    def __init__(self, pgconn: PGconn, key: _Key) -> None:
        sql, types = key
        # Named by its text, so that no pooler can make the name stand for another statement.
        self._name = f"eights_{hashlib.sha256(repr(key).encode()).hexdigest()[:20]}".encode()
        numbers = count(1)
        numbered = re.sub("%[%s]", lambda m: "%" if m[0] == "%%" else f"${next(numbers)}", sql)
        oids = [_OIDS.get(each, 0) for each in types]
        _check(pgconn, pgconn.prepare(self._name, numbered.encode(), oids))
        self._formats = [PyFormat.TEXT] * (next(numbers) - 1)
        self._values = Transformer(_ADAPTERS)
        self._has_loaders = False

    def run(self, pgconn: PGconn, params: Sequence[Any]) -> list[tuple[Any, ...]]:
        result = pgconn.exec_prepared(self._name, self._dump(params), None, Format.BINARY)
        return self.rows(_check(pgconn, result))

    def rows(self, result: PGresult) -> list[tuple[Any, ...]]:
        values = self._values
        values.set_pgresult(result, set_loaders=not self._has_loaders, format=Format.BINARY)
        self._has_loaders = True
        try:
            return values.load_rows(0, result.ntuples, tuple)
        finally:
            result.clear()

    def send(self, pgconn: PGconn, params: Sequence[Any]) -> None:
        pgconn.send_query_prepared(self._name, self._dump(params), None, Format.BINARY)

    def _dump(self, params: Sequence[Any]) -> Any:  # psycopg's hints omit NULL.
        return self._values.dump_sequence(params, self._formats)


_prepared: WeakKeyDictionary[psycopg.Connection[Any], dict[_Key, _Statement]] = WeakKeyDictionary()


def run(
    connection: psycopg.Connection[Any], sql: str, params: Sequence[Any]
) -> list[tuple[Any, ...]]:
    """Runs a statement, and gives its rows. Outside autocommit it begins a transaction first."""
    pgconn = connection.pgconn
    if not connection.autocommit and pgconn.transaction_status == TransactionStatus.IDLE:
        _check(pgconn, pgconn.exec_(connection._get_tx_start_command()))
    [statement] = _statements(connection, [_key(sql, params)])
    return statement.run(pgconn, params)


async def run_together(
    connection: psycopg.Connection[Any], wanted: Sequence[tuple[str, Sequence[Any]]]
) -> list[list[tuple[Any, ...]]]:
    """Runs statements in one transaction and one round trip, and gives the rows of each.

    Only in autocommit. After an error the connection is closed, unless it is certain that nothing
    was committed.
    """
    pgconn, known = connection.pgconn, _prepared.get(connection, {})
    keys = [_key(*each) for each in wanted]
    try:
        statements = [known[key] for key in keys]
    except KeyError:
        statements = await asyncio.to_thread(_statements, connection, keys)
    try:
        pgconn.enter_pipeline_mode()
        for statement, (_, params) in zip(statements, wanted, strict=True):
            statement.send(pgconn, params)
        pgconn.pipeline_sync()
        results = await _results(pgconn)
        pgconn.exit_pipeline_mode()
    except BaseException:
        connection.close()
        raise
    # There is one result more if the commit itself failed.
    for result in results:
        _check(pgconn, result)
    return [each.rows(result) for each, result in zip(statements, results, strict=True)]


def _key(sql: str, params: Sequence[Any]) -> _Key:
    return sql, tuple(map(type, params))


def _statements(connection: psycopg.Connection[Any], keys: Sequence[_Key]) -> list[_Statement]:
    pgconn, known = connection.pgconn, _prepared.setdefault(connection, {})
    if len(known) > MAX_STATEMENTS:
        _check(pgconn, pgconn.exec_(b"DEALLOCATE ALL"))
        known.clear()
    for key in keys:
        if key not in known:
            known[key] = _Statement(pgconn, key)
    return [known[key] for key in keys]


async def _results(pgconn: PGconn) -> list[PGresult]:
    results: list[PGresult] = []
    unsent = pgconn.flush()
    while True:
        while pgconn.is_busy():
            await _until_ready(pgconn.socket, to_write=bool(unsent))
            pgconn.consume_input()
            unsent = unsent and pgconn.flush()
        if pgconn.status == ConnStatus.BAD:
            raise psycopg.OperationalError(pgconn.get_error_message())
        if result := pgconn.get_result():  # None stands between two statements.
            if result.status == ExecStatus.PIPELINE_SYNC:
                return results
            results.append(result)


async def _until_ready(socket: int, *, to_write: bool) -> None:
    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(socket, ready.set)
    if to_write:
        loop.add_writer(socket, ready.set)
    try:
        await ready.wait()
    finally:
        loop.remove_reader(socket)
        if to_write:
            loop.remove_writer(socket)


def _check(pgconn: PGconn, result: PGresult) -> PGresult:
    if result.status in _GOOD:
        return result
    if pgconn.status == ConnStatus.BAD:
        raise psycopg.OperationalError(result.get_error_message())
    raise psycopg.errors.error_from_result(result)
