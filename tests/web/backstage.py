"""What no client can do to the shared server's games: moderate them, and run their clocks out."""

import json
import subprocess
from contextlib import contextmanager

import pytest

from tests.support.server import EIGHTS, eventually

SHELL = """
import json, sys, traceback
from uuid import UUID
from django.core.management import call_command
from django.db import transaction
from config import clock
from games.moderation.services import chat, players, tables
from games.store import stamps

root, _ = User.objects.get_or_create(username="root", is_staff=True, is_superuser=True)

def bring_forward(game_id, *columns):
    with transaction.atomic():
        Game.objects.filter(pk=game_id).update(**dict.fromkeys(("due_at", *columns), clock.now()))
        stamps.touch([UUID(game_id)])

for line in sys.stdin:
    try:
        exec(json.loads(line))
        print(json.dumps(""), flush=True)
    except Exception:
        print(json.dumps(traceback.format_exc()), flush=True)
"""


class Backstage:
    """One Django shell for all the tests, since starting one costs more than most of them do."""

    def __init__(self, shell):
        self._shell = shell

    def run(self, code):
        """The code has the models, the moderators' services, and an administrator as `root`."""
        print(json.dumps(code), file=self._shell.stdin, flush=True)
        failure = json.loads(self._shell.stdout.readline())
        assert not failure, failure

    def time_out(self, player, game):
        """Ends the clock of the turn in hand, and waits for the worker to take that turn."""
        version = player.view(game)["version"]
        self.run(f"bring_forward({game['id']!r}, 'deadline')")
        eventually(lambda: player.view(game)["version"] > version)

    def reach_time_limit(self, game):
        self.run(f"bring_forward({game['id']!r}, 'deadline', 'ends_at')")


@contextmanager
def behind(server):
    with subprocess.Popen(
        [EIGHTS, "manage", "shell", "--verbosity", "0", "-c", SHELL],
        env=server.site.env,
        cwd=server.site.folder,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as shell:
        yield Backstage(shell)


@pytest.fixture(scope="session")
def backstage(server):
    with behind(server) as shell:
        yield shell
