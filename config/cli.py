"""The `eights` command. A subcommand imports only what it needs, so most start without Django."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib.metadata import PackageNotFoundError, version
from pkgutil import resolve_name

from config import loading

# name: (its `main(argv) -> exit status`, help)
COMMANDS = {
    "serve": ("config.server.supervisor:main", "migrate, then run the API and the worker"),
    "worker": ("config.server.commands:worker", "run the background worker alone"),
    "manage": ("config.server.commands:manage", "run one of Django's management commands"),
    "verify": ("games.records.command:main", "check an exported game, offline"),
    "play": ("games.terminal.command:main", "play in the terminal"),
    "arena": ("games.arena.command:main", "play bots against each other, offline"),
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="eights", description="A Crazy Eights server.")
    parser.add_argument("--version", action="version", version=_version())
    commands = parser.add_subparsers(dest="command", required=True)
    for name, (_, help_) in COMMANDS.items():
        commands.add_parser(name, help=help_)
    command = parser.parse_args(words[:1] or ["--help"]).command
    if sys.platform == "win32" and COMMANDS[command][0].startswith("config.server."):
        sys.exit(f"eights: `{command}` is not supported on Windows. Use WSL or Docker.")
    # Set, not defaulted: the shell may still name the settings of some other Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    with loading.frozen_imports():
        run = resolve_name(COMMANDS[command][0])
    status: int = run(words[1:])
    return status


def _version() -> str:
    try:
        return version("crazy-eights")
    except PackageNotFoundError:  # manage.py, in a checkout with only the dependencies.
        return "not installed"
