"""Fills a database with copies, made in SQL, of games that were really played."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import NamedTuple

import psycopg

from tests.benchmarks import postgres


class Clone(NamedTuple):
    original: str
    user_ids: list[int]  # By seat.
    age: timedelta  # How much earlier than the original it was played.


def _account(column):
    new = f"c.user_ids[array_position(c.old_ids, t.{column})]"
    return {column: f"CASE WHEN t.{column} IS NOT NULL THEN {new} END"}


def _earlier(*columns):
    return {column: f"t.{column} - c.age" for column in columns}


# The largest first, so that the two connections that fill them finish together.
TABLES = {
    "games_movelogentry": _account("user_id") | _earlier("at"),
    "games_receipt": {"id": "md5(uuid_send(c.id) || uuid_send(t.id))::uuid"},
    "games_hand": {},
    "games_round": {},
    "games_seat": _account("user_id") | _earlier("created_at", "finished_at"),
    "games_game": _account("host_id")
    | _account("waiting_on_id")
    | _earlier("created_at", "updated_at", "expires_at", "finished_at", "deadline")
    # As if its reminders were sent, or every open clone would fall due in the same second.
    | {
        "due_at": "coalesce(t.deadline, t.expires_at) - c.age",
        "reminders": "CASE WHEN t.status = 'active' THEN 2 ELSE 0 END",
    },
}


def clone(url, clones):
    """No server may be running on the database: its indexes are gone for a while."""
    with _connect(url) as database:
        _list_clones(database, clones)
        with _without_foreign_keys(database), ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda table: _fill(url, table), TABLES))
        database.execute("DROP TABLE clone")


def settle(database):
    """Does now what Postgres would otherwise do in the middle of a measurement."""
    database.execute("VACUUM ANALYZE")
    with suppress(psycopg.errors.InsufficientPrivilege):
        database.execute("CHECKPOINT")


def _connect(url):
    database = postgres.connect(url)
    database.execute("SET maintenance_work_mem = '512MB'; SET work_mem = '64MB'")
    return database


def _list_clones(database, clones):
    database.execute(
        "CREATE UNLOGGED TABLE clone (original uuid, user_ids bigint[], age interval,"
        " old_ids bigint[], id uuid DEFAULT gen_random_uuid())"
    )
    seated = dict(
        database.execute(
            "SELECT game_id::text, array_agg(user_id ORDER BY number) FROM games_seat GROUP BY 1"
        ).fetchall()
    )
    with database.cursor().copy("COPY clone (original, user_ids, age, old_ids) FROM STDIN") as rows:
        for each in sorted(clones, key=lambda each: -each.age):
            rows.write_row((*each, seated[each.original]))
    database.execute(f"ANALYZE clone, {', '.join(TABLES)}")


def _fill(url, table):
    game = "id" if table == "games_game" else "game_id"
    source = f"FROM clone c JOIN {table} t ON t.{game} = c.original"
    with _connect(url) as database, _without_indexes(database, table):
        postgres.copy_rows(database, table, source, **{game: "c.id"}, **TABLES[table])


def _without_foreign_keys(database):
    tables = "%s::regclass[]"
    where = f"contype = 'f' AND ARRAY[conrelid, confrelid]::regclass[] && {tables}"
    return _without_constraints(database, where, list(TABLES))


@contextmanager
def _without_indexes(database, table):
    """Building an index once is many times faster than adding to it row by row."""
    with _without_constraints(database, "contype IN ('p', 'u') AND conrelid = %s::regclass", table):
        sql = "SELECT indexname, indexdef FROM pg_indexes WHERE tablename = %s"
        indexes = database.execute(sql, [table]).fetchall()
        for name, _ in indexes:
            database.execute(f'DROP INDEX "{name}"')
        yield
        for _, definition in indexes:
            database.execute(definition)


@contextmanager
def _without_constraints(database, where, param):
    found = database.execute(
        "SELECT conrelid::regclass::text, conname, pg_get_constraintdef(oid)"
        f" FROM pg_constraint WHERE {where}",
        [param],
    ).fetchall()
    for table, name, _ in found:
        database.execute(f'ALTER TABLE {table} DROP CONSTRAINT "{name}"')
    yield
    for table, name, definition in found:
        database.execute(f'ALTER TABLE {table} ADD CONSTRAINT "{name}" {definition}')
