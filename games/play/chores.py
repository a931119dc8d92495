"""Attends to games as they come due."""

import logging
import threading
from collections import deque
from uuid import UUID

from config import chores, clock
from config.db.sql import OUTAGES, is_postgres
from games.play import upkeep
from games.store import queue, wakeups
from games.store.damage import Damaged

logger = logging.getLogger(__name__)


def attend_if_free(game_id: UUID) -> bool:
    """Leases a game and does what is due. False if another worker has it, or nothing is due."""
    failures = queue.claim(game_id, clock.now())
    if failures is None:
        return False
    try:
        upkeep.attend(game_id, simply=failures >= 2)
    except OUTAGES:
        raise  # No fault of the game's, which is taken up again when its lease runs out.
    except Damaged:
        queue.back_off(game_id, failures, clock.now())
    except Exception:
        logger.exception("Game %s failed (%d times in a row). Backing off.", game_id, failures + 1)
        queue.back_off(game_id, failures, clock.now())
    return True


class DueGames:
    """Hands due games out to the worker's threads. Every host gets a turn before any gets more."""

    def __init__(self) -> None:
        self._waiting: deque[UUID] = deque()
        self._lock = threading.Lock()

    def attend_next(self) -> bool:
        """Attends to one due game. False if there was none."""
        with self._lock:
            if not self._waiting:
                self._waiting.extend(queue.due(clock.now()))
        while True:
            try:
                game_id = self._waiting.popleft()
            except IndexError:
                return False
            if attend_if_free(game_id):
                return True


# Wake-ups go to the first thread. The others step in when it is busy, or stuck on one game.
_due_games = DueGames()
chores.register(
    "games", _due_games.attend_next, 0.25 if is_postgres() else 0.05, channel=wakeups.DUE
)
chores.register("games", _due_games.attend_next, 0.25, threads=2)
