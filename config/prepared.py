"""Prepared statements on Django's own Postgres connection, through psycopg's libpq layer.

A cursor spends more time in Python than Postgres spends on a move's statements, and gives up the
interpreter lock several times for each. This makes one call, and keeps the row loaders.
"""

import asyncio
import hashlib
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
        result = link.exec_prepared(self._name, self._dump(params), None, Format.BINARY)
        return self.rows(_check(link, result))

    def rows(self, result: PGresult) -> list[tuple[Any, ...]]:
        values = self._values
        values.set_pgresult(result, set_loaders=not self._has_loaders, format=Format.BINARY)
        self._has_loaders = True
        try:
            return values.load_rows(0, result.ntuples, tuple)
        finally:
            result.clear()

    def send(self, link: PGconn, params: Sequence[Any]) -> None:
        link.send_query_prepared(self._name, self._dump(params), None, Format.BINARY)

    def _dump(self, params: Sequence[Any]) -> Any:  # psycopg's hints omit NULL.
        return self._values.dump_sequence(params, self._formats)


_prepared: WeakKeyDictionary[psycopg.Connection[Any], dict[str, _Statement]] = WeakKeyDictionary()


def run(
    connection: psycopg.Connection[Any], sql: str, params: Sequence[Any]
) -> list[tuple[Any, ...]]:
    """A statement's rows. This begins no transaction, as a cursor would."""
    [statement] = _statements(connection, [sql])
    return statement.run(connection.pgconn, params)


async def run_together(
    connection: psycopg.Connection[Any], wanted: Sequence[tuple[str, Sequence[Any]]]
) -> list[list[tuple[Any, ...]]]:
    """Runs statements in one transaction and one round trip, and gives the rows of each.

    Only in autocommit. After an error the connection is closed, unless it is certain that nothing
    was committed.
    """
    link, known = connection.pgconn, _prepared.get(connection, {})
    try:
        statements = [known[sql] for sql, _ in wanted]
    except KeyError:
        statements = await asyncio.to_thread(_statements, connection, [sql for sql, _ in wanted])
    try:
        link.enter_pipeline_mode()
        for statement, (_, params) in zip(statements, wanted, strict=True):
            statement.send(link, params)
        link.pipeline_sync()
        results = await _results(link)
        link.exit_pipeline_mode()
    except BaseException:
        connection.close()
        raise
    # There is one result more if the commit itself failed.
    for result in results:
        _check(link, result)
    return [each.rows(result) for each, result in zip(statements, results, strict=True)]


def _statements(connection: psycopg.Connection[Any], texts: Sequence[str]) -> list[_Statement]:
    link, known = connection.pgconn, _prepared.setdefault(connection, {})
    if len(known) > MAX_STATEMENTS:
        _check(link, link.exec_(b"DEALLOCATE ALL"))
        known.clear()
    for sql in texts:
        if sql not in known:
            # Named by its text, so that no pooler can make the name stand for another statement.
            name = f"eights_{hashlib.sha256(sql.encode()).hexdigest()[:20]}"
            known[sql] = _Statement(link, name.encode(), sql)
    return [known[sql] for sql in texts]


async def _results(link: PGconn) -> list[PGresult]:
    results: list[PGresult] = []
    unsent = link.flush()
    while True:
        while link.is_busy():
            await _until_ready(link.socket, to_write=bool(unsent))
            link.consume_input()
            unsent = unsent and link.flush()
        if link.status == ConnStatus.BAD:
            raise psycopg.OperationalError(link.get_error_message())
        if result := link.get_result():  # None stands between two statements.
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


def _check(link: PGconn, result: PGresult) -> PGresult:
    if result.status in _GOOD:
        return result
    if link.status == ConnStatus.BAD:
        raise psycopg.OperationalError(result.get_error_message())
    raise psycopg.errors.error_from_result(result)
