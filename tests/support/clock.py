"""Time that passes when a test says so, and the worker's work done in the test's own thread."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.play.chores import DueGames


class Clock:
    def __init__(self):
        self.now = timezone.now()

    def advance(self, **amount):
        self.now += timedelta(**amount)


@pytest.fixture
def clock(monkeypatch):
    stopped = Clock()
    monkeypatch.setattr(timezone, "now", lambda: stopped.now)
    return stopped


def work():
    """Attends to games until none is due, and gives the number of steps."""
    due_games, steps = DueGames(), 0
    while due_games.attend_next():
        steps += 1
    return steps
