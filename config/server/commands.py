"""The subcommands that need Django."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line
from django.db import DataError, Error, IntegrityError
from django.db.migrations.exceptions import MigrationSchemaMissing

from config import loading
from config.server import migrate
from config.server.worker import run_chores

# These write nothing to the database, so they run whatever state it is in.
_HARMLESS = {
    *("help", "--help", "-h", "version", "--version", "check", "diffsettings", "spectacular"),
    *("makemigrations", "showmigrations", "sqlmigrate", "backup_sqlite", "dumpdata"),
}


def set_up_django() -> None:
    try:
        with loading.frozen_imports():
            django.setup()
    except ImproperlyConfigured as error:
        sys.exit(f"eights: {error}")


def manage(argv: Sequence[str]) -> int:
    set_up_django()
    import_module("config.checks")
    try:
        if argv and argv[0] not in _HARMLESS and "--help" not in argv:
            migrate.refuse_unfit_database()
        # The first administrator is often made before the first start.
        if "createsuperuser" in argv[:1] and migrate.is_new():
            migrate.bring_up_to_date()
        execute_from_command_line(["eights manage", *argv])
    except CommandError as error:
        sys.exit(f"eights: {error}")
    except Error as error:
        if "--traceback" in argv or isinstance(error, IntegrityError | DataError):
            raise
        sys.exit(f"eights: {_explain(error)}")
    return 0


def _explain(error: Error) -> str:
    with suppress(Error):
        if not isinstance(error, MigrationSchemaMissing) and migrate.is_behind():
            return f"{migrate.explain(error)} It is not up to date: run `eights manage migrate`."
    return migrate.explain(error)


def worker(argv: Sequence[str]) -> int:
    argparse.ArgumentParser(
        prog="eights worker",
        description="Play the bots, fire turn clocks, expire tables, run tournaments, and send "
        "mail, webhooks and pushes. Any number may run.",
    ).parse_args(argv)
    set_up_django()
    migrate.check_settings()
    try:
        migrate.wait_until_up_to_date()
    except CommandError as error:
        sys.exit(f"eights: {error}")
    except Error as error:
        sys.exit(f"eights: {migrate.explain(error)}")
    except KeyboardInterrupt:
        return 0
    return run_worker(argv)


def run_worker(argv: Sequence[str]) -> int:
    """Runs the chores. The caller has checked the settings and the migrations."""
    run_chores()
    return 0
