import pytest

from tests.terminal.console import Console, save_login
from tests.web.backstage import backstage  # noqa: F401


@pytest.fixture
def play(tmp_path):
    """Starts `eights play` with these arguments, and a config folder of the test's own."""
    started = []

    def start(*words, **options):
        started.append(Console(tmp_path, words, **options))
        return started[-1]

    yield start
    for console in started:
        console.child.close(force=True)


@pytest.fixture
def play_as(play, tmp_path):
    """The same, logged in already."""

    def start(player, url, *words, **options):
        save_login(tmp_path, url, player.token)
        console = play("--url", url, *words, **options)
        console.sees("help, quit")
        return console

    return start
