"""A write to one game's rows that applies whole, and only if its game is still as it was loaded."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.db import transaction

from config.database import Statement, fetch, is_postgres, listed, marks
from games.store import group_commit, wakeups
from games.store.rows import Columns, as_json
from games.store.table import Table
from games.store.wakeups import WakeUp

_AS_LOADED = "id = %s AND version = %s AND stamp = %s"
_AND_FREE = f"id = (SELECT id FROM games_game WHERE {_AS_LOADED} FOR NO KEY UPDATE SKIP LOCKED)"
Names = tuple[str, ...]


class Insert(NamedTuple):
    table: str
    rows: Sequence[Columns]


class Update(NamedTuple):
    table: str
    columns: Columns
    where: Columns


class Write(NamedTuple):
    before: Table
    game: Columns  # What changes in the game's own row.
    others: Sequence[Insert | Update]  # No two may touch one row.
    news: WakeUp
    provided: Statement | None = None  # A further condition.


def apply(write: Write) -> bool:
    """False, with nothing done, if the game has changed or is locked. It never waits for it."""
    return bool(fetch(*_as_one(write))) if is_postgres() else _one_by_one(write)


async def apply_in_a_group(write: Write) -> bool:
    """`apply` for the event loop, on Postgres. Any other obstacle gives False as well."""
    return await group_commit.commit(_as_one(write))


def _as_one(write: Write) -> Statement:
    """One statement, in which every other part reads from `game`, and so follows it or is idle."""
    sql, first = wakeups.attach(_game(write, _AND_FREE), write.news)
    params, shapes = list(first), []
    for other in write.others:
        if isinstance(other, Update):
            shapes.append((other.table, tuple(other.columns), tuple(other.where)))
            params += (*other.columns.values(), *other.where.values())
        else:
            shapes.append((other.table, tuple(other.rows[0]), ()))
            params.append(as_json(other.rows))
    return _joined(sql, *shapes), params


@lru_cache(maxsize=256)
def _joined(game: str, *shapes: tuple[str, Names, Names]) -> str:
    """Each shape is a table, its columns and, for an UPDATE, those that find its row."""
    parts = [f"game AS ({game})"]
    for number, (table, names, keys) in enumerate(shapes):
        if keys:
            sql = f"{_update(table, names, keys)} AND EXISTS (SELECT FROM game)"
        else:
            sql = _from_json(table, names)
        parts.append(f"w{number} AS ({sql})")
    return f"WITH {', '.join(parts)} SELECT 1 FROM game"


@transaction.atomic
def _one_by_one(write: Write) -> bool:
    sql, params = _game(write, _AS_LOADED)
    if not fetch(f"{sql} RETURNING 1", params):
        return False
    for other in write.others:
        if isinstance(other, Update):
            table, columns, where = other
            fetch(_update(table, (*columns,), (*where,)), [*columns.values(), *where.values()])
        else:
            for row in other.rows:
                sql = f"INSERT INTO {other.table} ({listed(tuple(row))})"
                fetch(f"{sql} VALUES ({marks(len(row))})", _values(row))
    return True


def _game(write: Write, where: str) -> Statement:
    before, (condition, values) = write.before, write.provided or ("true", ())
    return (
        f"UPDATE games_game SET {_equal(tuple(write.game), ', ')} WHERE {where} AND {condition}",
        [*_values(write.game), before.id, before.version, before.stamp, *values],
    )


def _update(table: str, names: Names, keys: Names) -> str:
    return f"UPDATE {table} SET {_equal(names, ', ')} WHERE {_equal(keys, ' AND ')}"


def _values(columns: Columns) -> list[Any]:
    return [as_json(value) if isinstance(value, dict) else value for value in columns.values()]


def _from_json(table: str, names: Names) -> str:
    """The rows travel as one value, so there is one statement to prepare whatever their number."""
    return (
        f"INSERT INTO {table} ({listed(names)}) SELECT {listed(names)}"
        f" FROM game, jsonb_populate_recordset(NULL::{table}, %s)"
    )


@cache
def _equal(names: Names, between: str) -> str:
    return between.join(f'"{name}" = %s' for name in names)
