"""The Postgres server that DATABASE_URL names. Its own database is never touched."""

import os
import secrets
from contextlib import contextmanager, suppress
from functools import cache
from urllib.parse import urlsplit

import psutil
import psycopg

from tests.benchmarks.report import Failed, require


def url_of(database):
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{database}").geturl()


def connect(url=None):
    return psycopg.connect(url or url_of("postgres"), autocommit=True)


def value(database, sql, params=None):
    return database.execute(sql, params).fetchone()[0]


def describe():
    """Refuses a server whose commits are not durable: its figures would mean nothing."""
    require(
        os.environ.get("DATABASE_URL", "").startswith("postgres"),
        "Set DATABASE_URL to a Postgres server where you may create databases, such as "
        "postgres://postgres@127.0.0.1/postgres.",
    )
    try:
        database = connect()
    except psycopg.OperationalError as error:
        raise Failed(f"Cannot reach the Postgres of DATABASE_URL: {error}") from None
    with database:
        for name in ("fsync", "synchronous_commit"):
            require(value(database, f"SHOW {name}") == "on", f"Postgres must have {name} on.")
        version = value(database, "SHOW server_version").split()[0]
        buffers = value(database, "SHOW shared_buffers")
    return f"{version}; fsync and synchronous_commit on, shared_buffers {buffers}"


@contextmanager
def new_database():
    name = f"eights_bench_{secrets.token_hex(6)}"
    with connect() as database:
        database.execute(f"CREATE DATABASE {name}")
    try:
        yield url_of(name)
    finally:
        with connect() as database:
            database.execute(f"DROP DATABASE {name} WITH (FORCE)")


@cache
def postmaster():
    """The parent of all its processes. None on another machine, or in a container."""
    with connect() as database, suppress(psutil.Error):
        backend = psutil.Process(value(database, "SELECT pg_backend_pid()"))
        if backend.name() in ("postgres", "postmaster"):
            return backend.parent()
    return None


def copy_rows(database, table, source, **changed):
    """Inserts the rows that `source` calls `t`, with SQL for the columns that are to differ.

    The columns come from the catalogue, so a new one in a model needs no change here.
    """
    columns = database.execute(
        "SELECT column_name FROM information_schema.columns"
        " WHERE table_schema = 'public' AND table_name = %s AND is_identity = 'NO'",
        [table],
    )
    values = {name: f't."{name}"' for (name,) in columns} | changed
    names = ", ".join(f'"{name}"' for name in values)
    database.execute(f"INSERT INTO {table} ({names}) SELECT {', '.join(values.values())} {source}")
