"""A write to one game's rows that applies whole, and only if its game is still as it was loaded."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.auth.tokens import OWNER, Claim
from config.db.sql import Statement, fetch, is_postgres, listed, marks
from games.store.rows import Columns, as_json
from games.store.table import Table
from games.store.wakeups import CHANGED, DUE, WakeUp

Names = tuple[str, ...]
# The games that are as loaded and free, now locked. Postgres sends their wake-ups on commit.
# It expects the last line to leave one game, and so finds every row by an index.
_ADMITTED = f"""
    SELECT w.id, pg_notify('{CHANGED}', w.payload), CASE WHEN w.due THEN pg_notify('{DUE}', '') END
    FROM json_to_recordset(%s) AS w (
        id uuid, version int, stamp bigint, payload text, due bool, digest text, user_id bigint
    ), LATERAL (
        SELECT FROM games_game g WHERE (g.id, g.version, g.stamp) = (w.id, w.version, w.stamp)
        FOR NO KEY UPDATE SKIP LOCKED
    ) AS locked
    WHERE w.digest IS NULL OR w.user_id = ({OWNER.format(digest="w.digest")})
"""


class Change(NamedTuple):
    """A row to insert or, if some of its columns are named as `keys`, to find and update."""

    table: str
    row: Columns
    keys: Names = ()


class Write(NamedTuple):
    before: Table
    changes: Sequence[Change]  # The game's own row first. No two may touch one row.
    wake_up: WakeUp
    claim: Claim | None = None  # It must be true as well.


def apply(write: Write) -> bool:
    """Applies a write. False at once, with nothing done, if its game has changed or is locked."""
    return bool(fetch(*as_one([write]))) if is_postgres() else _one_by_one(write)


def as_one(writes: Collection[Write]) -> Statement:
    """Postgres's statement for writes to different games. It gives the ids of those it applied.

    Rows of one shape travel as one value. So there are few statements to prepare, and what Postgres
    spends on starting one is shared.
    """
    shapes: dict[tuple[str, Names, Names], list[Columns]] = defaultdict(list)
    for write in writes:
        for table, row, keys in write.changes:
            shapes[table, tuple(row), keys].append(row)
    ordered, now = sorted(shapes), timezone.now()
    conditions = as_json([_condition(write) for write in writes])
    return _joined(*ordered), [conditions, now, now, *[as_json(shapes[shape]) for shape in ordered]]


def _condition(write: Write) -> Columns:
    game, (payload, due) = write.before, write.wake_up
    digest, user_id = write.claim or (None, None)
    return {
        "id": game.id,
        "version": game.version,
        "stamp": game.stamp,
        "payload": payload,
        "due": due,
        "digest": digest,
        "user_id": user_id,
    }


@lru_cache(maxsize=256)
def _joined(*shapes: tuple[str, Names, Names]) -> str:
    parts = [f"w{number} AS ({_for_all(*shape)})" for number, shape in enumerate(shapes)]
    return f"WITH admitted AS ({_ADMITTED}), {', '.join(parts)} SELECT id FROM admitted"


def _for_all(table: str, names: Names, keys: Names) -> str:
    """Makes changes of one shape, in the games that were admitted."""
    game_id = "id" if table == "games_game" else "game_id"
    rows = (
        f"FROM json_populate_recordset(NULL::{table}, %s) AS new"
        f" WHERE new.{game_id} IN (SELECT id FROM admitted)"
    )
    if not keys:
        return f"INSERT INTO {table} ({listed(names)}) SELECT {listed(names)} {rows}"
    values = ", ".join(f'"{name}" = new."{name}"' for name in names if name not in keys)
    found = " AND ".join(f'{table}."{key}" = new."{key}"' for key in keys)
    return f"UPDATE {table} SET {values} {rows} AND {found}"


@transaction.atomic
def _one_by_one(write: Write) -> bool:
    game, *others = write.changes
    sql, params = _for_one(*game)
    sql += " AND version = %s AND stamp = %s"
    params = [*params, write.before.version, write.before.stamp]
    if claim := write.claim:
        sql += f" AND %s = ({OWNER.format(digest='%s')})"
        params += [claim.user_id, now := timezone.now(), now, claim.digest]
    if not fetch(f"{sql} RETURNING 1", params):
        return False
    for change in others:
        fetch(*_for_one(*change))
    return True


def _for_one(table: str, row: Columns, keys: Names) -> Statement:
    row = {name: as_json(cell) if isinstance(cell, dict) else cell for name, cell in row.items()}
    if not keys:
        return f"INSERT INTO {table} ({listed(row)}) VALUES ({marks(len(row))})", [*row.values()]
    names = [name for name in row if name not in keys]
    sql = f"UPDATE {table} SET ({listed(names)}) = ({marks(len(names))})"
    return f"{sql} WHERE ({listed(keys)}) = ({marks(len(keys))})", [row[n] for n in (*names, *keys)]
