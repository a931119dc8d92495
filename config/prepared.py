"""Prepared statements on Django's own Postgres connection, through psycopg's libpq layer.

A cursor spends more time in Python than Postgres spends on a move's statements, and gives up the
interpreter lock several times for each. This makes one call, and keeps the row loaders.
"""

import hashlib
import re
import select
from collections.abc import Iterator, Sequence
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

    def send(self, link: PGconn, params: Sequence[Any]) -> None:
        link.send_query_prepared(self._name, self._dump(params), None, Format.BINARY)

    def rows(self, result: PGresult) -> list[tuple[Any, ...]]:
        values = self._values
        values.set_pgresult(result, set_loaders=not self._has_loaders, format=Format.BINARY)
        self._has_loaders = True
        try:
            return values.load_rows(0, result.ntuples, tuple)
        finally:
            result.clear()

    def _dump(self, params: Sequence[Any]) -> Any:  # psycopg's hints omit NULL.
        return self._values.dump_sequence(params, self._formats)


_prepared: WeakKeyDictionary[psycopg.Connection[Any], dict[str, _Statement]] = WeakKeyDictionary()


def run(
    connection: psycopg.Connection[Any], sql: str, params: Sequence[Any]
) -> list[tuple[Any, ...]]:
    """Only in autocommit: psycopg begins a transaction with the first cursor, and this is none."""
    [statement] = _statements(connection, [sql])
    return statement.run(connection.pgconn, params)


def run_all(
    connection: psycopg.Connection[Any], wanted: Sequence[tuple[str, Sequence[Any]]]
) -> list[list[tuple[Any, ...]]]:
    """Runs statements in one transaction and one round trip. Only in autocommit.

    After an error the connection is closed, unless it is certain that nothing was committed.
    """
    link, statements = connection.pgconn, _statements(connection, [sql for sql, _ in wanted])
    try:
        link.enter_pipeline_mode()
        for statement, (_, params) in zip(statements, wanted, strict=True):
            statement.send(link, params)
        link.pipeline_sync()
        results = list(_results(link))
        link.exit_pipeline_mode()
    except BaseException:
        connection.close()
        raise
    for result in results:  # There is one more if the commit itself failed.
        _check(link, result)
    return [statement.rows(result) for statement, result in zip(statements, results, strict=True)]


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


def _results(link: PGconn) -> Iterator[PGresult]:
    """A pipeline's results. It waits in `poll`, since libpq would keep the interpreter's lock."""
    poller = select.poll()
    while True:
        while (unsent := link.flush()) or link.is_busy():
            poller.register(link.socket, select.POLLIN | (select.POLLOUT if unsent else 0))
            poller.poll()
            link.consume_input()
        if link.status == ConnStatus.BAD:
            raise psycopg.OperationalError(link.get_error_message())
        if result := link.get_result():  # None stands between two statements.
            if result.status == ExecStatus.PIPELINE_SYNC:
                return
            yield result


def _check(link: PGconn, result: PGresult) -> PGresult:
    if result.status in _GOOD:
        return result
    if link.status == ConnStatus.BAD:
        raise psycopg.OperationalError(result.get_error_message())
    raise psycopg.errors.error_from_result(result)
