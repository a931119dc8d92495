"""A write to one game's rows that applies whole, and only if its game is still as it was loaded."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from django.db import transaction

from config.database import Statement, fetch, is_postgres, marks
from games.store import group_commit, wakeups
from games.store.rows import Columns, as_json
from games.store.table import Table
from games.store.wakeups import WakeUp

_AS_LOADED = "id = %s AND version = %s AND stamp = %s"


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
    lock = f"SELECT id FROM games_game WHERE {_AS_LOADED} FOR NO KEY UPDATE SKIP LOCKED"
    sql, params = wakeups.attach(_game(write, f"id = ({lock})"), write.news)
    parts, params = [f"game AS ({sql})"], list(params)
    for number, other in enumerate(write.others):
        if isinstance(other, Update):
            sql, values = _update(other)
            sql += " AND EXISTS (SELECT FROM game)"
        else:
            sql, values = _from_json(other.table, tuple(other.rows[0])), [as_json(other.rows)]
        parts.append(f"w{number} AS ({sql})")
        params += values
    return f"WITH {', '.join(parts)} SELECT 1 FROM game", params


@transaction.atomic
def _one_by_one(write: Write) -> bool:
    sql, params = _game(write, _AS_LOADED)
    if not fetch(f"{sql} RETURNING 1", params):
        return False
    for other in write.others:
        if isinstance(other, Update):
            fetch(*_update(other))
        else:
            for row in other.rows:
                sql = f"INSERT INTO {other.table} ({_listed(tuple(row))})"
                fetch(f"{sql} VALUES ({marks(len(row))})", _values(row))
    return True


def _game(write: Write, where: str) -> Statement:
    before, (condition, values) = write.before, write.provided or ("true", ())
    return (
        f"UPDATE games_game SET {_equal(tuple(write.game), ', ')} WHERE {where} AND {condition}",
        [*_values(write.game), before.id, before.version, before.stamp, *values],
    )


def _update(update: Update) -> Statement:
    table, columns, where = update
    changes, keys = _equal(tuple(columns), ", "), _equal(tuple(where), " AND ")
    return f"UPDATE {table} SET {changes} WHERE {keys}", [*columns.values(), *where.values()]


def _values(columns: Columns) -> list[Any]:
    return [as_json(value) if isinstance(value, dict) else value for value in columns.values()]


@cache
def _from_json(table: str, names: tuple[str, ...]) -> str:
    """The rows travel as one value, so there is one statement to prepare whatever their number."""
    return (
        f"INSERT INTO {table} ({_listed(names)}) SELECT {_listed(names)}"
        f" FROM game, jsonb_populate_recordset(NULL::{table}, %s)"
    )


@cache
def _equal(names: tuple[str, ...], between: str) -> str:
    return between.join(f'"{name}" = %s' for name in names)


def _listed(names: tuple[str, ...]) -> str:
    return ", ".join(f'"{name}"' for name in names)
