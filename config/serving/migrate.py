"""Brings the database up to date before serving, one server at a time."""

import fcntl
import io
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from config.database import OUTAGES, fetch, is_postgres

PATIENCE_SECONDS = 10
_ADVISORY_LOCK = 8888_0001


def main(argv: Sequence[str]) -> int:
    try:
        _connect()
        call_command("check", stdout=io.StringIO())
        with _alone():
            call_command("migrate", interactive=False, verbosity=0)
    except CommandError as error:
        sys.exit(f"eights: {error}")
    except OUTAGES as error:
        sys.exit(f"eights: cannot use the database. Check DATABASE_URL.\n{error}")
    return 0


def _connect() -> None:
    """Postgres may be starting at the same moment."""
    give_up = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return connection.ensure_connection()
        except OUTAGES:
            if time.monotonic() > give_up:
                raise
            time.sleep(0.5)


@contextmanager
def _alone() -> Iterator[None]:
    """Either lock ends with this process at the latest."""
    if is_postgres():
        fetch("SET lock_timeout = 0")
        fetch("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        yield
        return
    with (settings.DATA_DIR / "migrate.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
