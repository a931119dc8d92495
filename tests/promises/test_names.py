"""The Python names, commands and flags that the user docs of 1.1 show are still there."""

import re
from pkgutil import resolve_name

import pytest
from django.core.management import get_commands, load_command_class

from config.cli import main

NAMES = [
    "games.records.verify:verify",
    "games.records.verify:BadRecord",
    "games.store.stamps:touch",
]
COMMANDS = {
    "serve": "--host --port --workers --no-worker",
    "worker": "",
    "verify": "",
    "play": "--url --plain",
    "arena": "--match --games --players --seed",
}
MANAGEMENT_COMMANDS = {
    "backup_sqlite": "",
    "changepassword": "",
    "check": "--deploy",
    "createsuperuser": "--noinput --username",
    "import_sqlite": "",
    "make_moderator": "--see-hidden-cards --no-see-hidden-cards --remove --reason",
    "migrate": "",
    "rebuild_games": "",
    "reset_second_factor": "",
    "seed_demo": "",
    "simulate_bots": "--games --seed --players --match",
    "simulate_waits": "--manner",
    "tune_bots": "--games --seed",
    "verify_games": "",
}


def flags_in(text):
    return set(re.findall(r"--[\w-]+", text))


@pytest.mark.parametrize("name", NAMES)
def test_a_name_imports(name):
    assert callable(resolve_name(name))


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_keeps_its_flags(name, capsys, monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")  # To undo what `main` sets.
    with pytest.raises(SystemExit, match="0"):
        main([name, "--help"])
    assert flags_in(COMMANDS[name]) <= flags_in(capsys.readouterr().out)


@pytest.mark.parametrize("name", MANAGEMENT_COMMANDS)
def test_a_management_command_keeps_its_flags(name):
    parser = load_command_class(get_commands()[name], name).create_parser("eights", name)
    assert flags_in(MANAGEMENT_COMMANDS[name]) <= flags_in(parser.format_help())
