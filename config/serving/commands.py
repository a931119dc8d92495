"""The subcommands that need Django."""

import argparse
import sys
from collections.abc import Sequence

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.utils.module_loading import import_string


def set_up_django() -> None:
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(f"eights: {error}")


def manage(argv: Sequence[str]) -> int:
    set_up_django()
    execute_from_command_line(["eights manage", *argv])
    return 0


def worker(argv: Sequence[str]) -> int:
    argparse.ArgumentParser(
        prog="eights worker",
        description="Play the bots, fire turn clocks, expire tables and send mail. "
        "Any number may run.",
    ).parse_args(argv)
    set_up_django()
    import_string(settings.WORKER)()
    return 0
