"""Brings the database up to date before serving, one server at a time."""

import fcntl
import logging
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.conf import settings
from django.core import checks
from django.core.management import CommandError, call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from config.db.postgres import checks as postgres_checks
from config.db.postgres.errors import ReadOnly
from config.db.sql import OUTAGES, fetch, is_postgres

PATIENCE_SECONDS = 10
_ADVISORY_LOCK = 8888_0001
logger = logging.getLogger(__name__)


def main(argv: Sequence[str]) -> int:
    check_settings()
    try:
        _connect()
        bring_up_to_date()
        if is_postgres():
            postgres_checks.warn_of_few_connections(processes=int(argv[0]))
    except CommandError as error:
        sys.exit(f"eights: {error}")
    except Error as error:
        sys.exit(f"eights: {explain(error)}")
    return 0


def check_settings() -> None:
    for problem in checks.run_checks():
        if problem.is_serious() and not problem.is_silenced():
            sys.exit(f"eights: {problem.msg}")


def refuse_unfit_database() -> None:
    """Raises CommandError for a database that this release must not write to."""
    if is_postgres() and (encoding := fetch("SHOW server_encoding")[0][0]) != "UTF8":
        raise CommandError(
            f"the database's encoding is {encoding}, and UTF8 is needed. Dump it, and restore it "
            "into one made with `createdb --encoding=UTF8 --template=template0`."
        )
    loader = MigrationLoader(connection)
    if unknown := sorted(loader.applied_migrations.keys() - loader.disk_migrations.keys()):
        raise CommandError(
            f"a later release has migrated the database ({'.'.join(unknown[-1])}). Run that "
            "release, or restore a backup from before the upgrade."
        )


def bring_up_to_date() -> None:
    with _alone():
        refuse_unfit_database()
        try:
            call_command("migrate", interactive=False, verbosity=0)
        except ReadOnly:
            if is_behind():
                raise


def is_new() -> bool:
    return not MigrationExecutor(connection).loader.applied_migrations


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def wait_until_up_to_date() -> None:
    """Waits until the database is there and migrated, since a worker may be started first."""
    said = None
    while obstacle := _obstacle():
        if obstacle != said:
            logger.warning("The worker is waiting: %s", said := obstacle)
        time.sleep(1)
    if is_postgres():
        postgres_checks.require_sessions()
    connection.close()


def explain(error: Error) -> str:
    where = "DATABASE_URL" if is_postgres() else connection.settings_dict["NAME"]
    reason = " ".join(str(error).partition("\n")[0].split()).rstrip(".")
    return f"cannot use the database: {reason}. Check {where}."


def _obstacle() -> str | None:
    try:
        refuse_unfit_database()
        return "`eights serve` has yet to migrate the database." if is_behind() else None
    except OUTAGES as error:
        connection.close()
        return explain(error)


def _connect() -> None:
    """Connects, and keeps trying for a while: Postgres may be starting at the same moment."""
    give_up = time.monotonic() + (PATIENCE_SECONDS if is_postgres() else 0)
    while True:
        try:
            return connection.ensure_connection()
        except OUTAGES:
            if time.monotonic() > give_up:
                raise
            time.sleep(0.5)


@contextmanager
def _alone() -> Iterator[None]:
    """Locks other servers out of migrating. The lock ends with this process at the latest."""
    if is_postgres():
        postgres_checks.require_sessions()
        fetch("SET lock_timeout = 0")
        fetch("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            connection.close()
        return
    with (settings.DATA_DIR / "migrate.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
