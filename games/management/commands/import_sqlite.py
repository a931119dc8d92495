"""Moves an installation from SQLite to Postgres.

Stored values go across as they are. `dumpdata` would cut the microseconds from every time.
"""

import sqlite3
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection, transaction

from accounts.models import User
from config.db.sql import fetch, is_postgres
from config.server import migrate

_MIGRATIONS = "SELECT app, name FROM django_migrations"
_quote = connection.ops.quote_name


class Command(BaseCommand):
    help = "Copy a whole SQLite database into the empty Postgres database at DATABASE_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, help="default: the database in the data folder"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path: Path = options["file"] or settings.DATA_DIR / "eights.sqlite3"
        if not is_postgres():
            raise CommandError("Set DATABASE_URL to the Postgres database to fill.")
        if not path.is_file():
            raise CommandError(f"There is no file {path}. Name it, or set EIGHTS_DATA_DIR.")
        try:
            with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as source:
                source.execute("BEGIN")  # Every table is read as of the same moment.
                applied = set(source.execute(_MIGRATIONS))
                migrate.bring_up_to_date()
                if applied != set(fetch(_MIGRATIONS)):
                    raise CommandError(
                        f"{path} is from another release. "
                        "Run `eights manage migrate` on it first, with DATABASE_URL unset."
                    )
                rows = _copy_all(source)
        except sqlite3.Error as error:
            raise CommandError(f"Cannot read {path}: {error}. Nothing was copied.") from None
        self.stdout.write(f"Copied {rows} rows from {path}, which is unchanged.")


@transaction.atomic
def _copy_all(source: sqlite3.Connection) -> int:
    """Copies every table, in any order, since foreign keys are checked at the commit."""
    tables = connection.introspection.django_table_names(only_existing=True)
    names = ", ".join(map(_quote, tables))
    with connection.cursor() as cursor:
        cursor.execute(f"LOCK TABLE {names}")
        if User.objects.exists():
            raise CommandError("The Postgres database already has accounts. Name an empty one.")
        # Migrating made permissions and groups, whose ids may differ from those being copied.
        cursor.execute(f"TRUNCATE {names}")
        rows = sum(_copy_table(source, cursor, _quote(table)) for table in tables)
        # New ids go on from where SQLite's stopped, so none of a deleted row is used again.
        for table, last in source.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0"):
            if table in tables:
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
        cursor.execute(f"ANALYZE {names}")
    return rows


def _copy_table(source: sqlite3.Connection, cursor: Any, table: str) -> int:
    """Copies rows as they are: Postgres reads SQLite's UUIDs, booleans, JSON and UTC times."""
    rows, count = source.execute(f"SELECT * FROM {table}"), 0
    columns = ", ".join(_quote(column[0]) for column in rows.description)
    with connection.wrap_database_errors, cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as to:
        for row in rows:
            to.write_row(row)
            count += 1
    return count
