"""Attends to games as they come due."""

import logging
import random
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from uuid import UUID

from config import chores, clock
from config.db.sql import OUTAGES, is_postgres
from games.play import upkeep
from games.play.search.searcher import Searcher
from games.store import queue, wakeups
from games.store.damage import Damaged

logger = logging.getLogger(__name__)


def attend_if_free(game_id: UUID) -> bool:
    """Leases a game and does what is due. False if another worker has it, or nothing is due."""
    failures = queue.claim(game_id, clock.now())
    if failures is None:
        return False
    with _attending(game_id, failures):
        upkeep.attend(game_id, simply=failures >= 2)
    return True


@contextmanager
def _attending(game_id: UUID, failures: int) -> Iterator[None]:
    """Hands the game on if the block comes to an expert's choice, and backs off if it fails."""
    try:
        yield
    except upkeep.NeedsSearch as choice:
        experts.add(_Waiting(game_id, failures, choice.with_traceback(None)))
    except OUTAGES:
        raise  # No fault of the game's, which is taken up again when its lease runs out.
    except Damaged:
        queue.back_off(game_id, failures, clock.now())
    except Exception:
        logger.exception("Game %s failed (%d times in a row). Backing off.", game_id, failures + 1)
        queue.back_off(game_id, failures, clock.now())


class _Waiting(NamedTuple):
    game_id: UUID
    failures: int
    choice: upkeep.NeedsSearch


class Experts:
    """The games in which an expert has a choice to make. Hosts take turns.

    Losing this queue does no harm: a game comes due again whenever its lease runs out.
    """

    def __init__(self) -> None:
        self.bell = threading.Event()
        self.searcher = Searcher(niceness=5, seconds=30)
        self._by_host: dict[int, dict[UUID, _Waiting]] = {}
        self._lock = threading.Lock()

    def add(self, waiting: _Waiting) -> None:
        with self._lock:
            self._by_host.setdefault(waiting.choice.host_id, {})[waiting.game_id] = waiting
        self.bell.set()

    def play_next(self) -> bool:
        """Searches for one move, and makes it if the game is as it was. False if none waited."""
        if not (waiting := self._first()):
            return False
        game_id, failures, choice = waiting
        with _attending(game_id, failures):
            try:
                move = self.searcher.run(
                    "games.bots.expert:choose", choice.view, choice.seen, random.Random()
                )
            finally:
                # Only now, or a search that outlasts the lease would be queued a second time.
                self._remove(waiting)
            upkeep.attend(game_id, searched={choice.view: move})
        return True

    def _first(self) -> _Waiting | None:
        with self._lock:
            return next((each for games in self._by_host.values() for each in games.values()), None)

    def _remove(self, waiting: _Waiting) -> None:
        with self._lock:
            games = self._by_host.pop(waiting.choice.host_id)
            del games[waiting.game_id]
            if games:
                self._by_host[waiting.choice.host_id] = games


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


experts = Experts()
chores.register("experts", experts.play_next, 60, bell=experts.bell)
# Wake-ups go to the first thread. The others step in when it is busy, or stuck on one game.
_due_games = DueGames()
chores.register(
    "games", _due_games.attend_next, 0.25 if is_postgres() else 0.05, channel=wakeups.DUE
)
chores.register("games", _due_games.attend_next, 0.25, threads=2)
