"""Copies a SQLite database while it is in use."""

import os
import sqlite3
import tempfile
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from config.db.sql import is_postgres
from config.server import migrate


class Command(BaseCommand):
    help = "Copy the SQLite database, as of one moment, to a new file. Safe while the server runs."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="must not exist yet")

    def handle(self, *args: Any, **options: Any) -> None:
        target: Path = options["file"]
        if is_postgres():
            raise CommandError("DATABASE_URL names Postgres. Back that up with pg_dump.")
        if migrate.is_new():
            name = connection.settings_dict["NAME"]
            raise CommandError(f"{name} is empty. Set EIGHTS_DATA_DIR as it is for the server.")
        if target.exists():
            raise CommandError(f"{target} exists. Name a new file.")
        try:
            _copy_to(target)
        except (OSError, sqlite3.Error) as error:
            reason = getattr(error, "strerror", error)
            raise CommandError(f"Cannot write {target}: {reason}.") from None
        self.stdout.write(f"Wrote {target}.")


def _copy_to(target: Path) -> None:
    """Copies the database aside and then renames it, so a file of this name is a whole backup."""
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".eights-backup-") as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)  # It holds live hands and password hashes.
        with closing(sqlite3.connect(draft)) as copy:
            connection.connection.backup(copy)
            # Without a write-ahead log, reading the backup leaves no other files beside it.
            copy.execute("PRAGMA journal_mode=DELETE")
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.rename(target)
