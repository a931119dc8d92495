"""The words of each notice, chosen when it is sent. None means that it is out of date."""

from accounts.notify.outbox import Context
from games.services.letters import programs
from games.services.letters.reports import report
from games.services.letters.results import game_over
from games.services.letters.tables import game_started, invitation
from games.services.letters.timeouts import timed_out
from games.services.letters.turns import clock_low, your_turn

__all__ = [
    "Context",
    "clock_low",
    "game_over",
    "game_started",
    "invitation",
    "programs",
    "report",
    "timed_out",
    "your_turn",
]
