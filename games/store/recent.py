"""A cache of the last states that this process has seen of the games being played.

None of them is the truth. A state serves only to try a commit, which applies if its stamp is still
the stored one, or to pass on a commit that the database has announced with that very stamp.
"""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from games.models import Status
from games.store.table import Entry, Table

MAX_GAMES = 300
STEPS_A_GAME = 3  # A game's next move may be made here before the last one is announced.


class Step(NamedTuple):
    table: Table
    entries: Sequence[Entry] = ()  # Those of the move that led to it, if that was seen.


_games: OrderedDict[UUID, tuple[Step, ...]] = OrderedDict()
_lock = threading.Lock()


def put(step: Step) -> None:
    game_id = step.table.id
    with _lock:
        earlier = _games.pop(game_id, ())
        if step.table.status == Status.ACTIVE:
            _games[game_id] = (*earlier, step)[-STEPS_A_GAME:]
        if len(_games) > MAX_GAMES:
            _games.popitem(last=False)


def evict(game_id: UUID) -> None:
    with _lock:
        _games.pop(game_id, None)


def any_game() -> bool:
    return bool(_games)


def latest(game_id: UUID) -> Table | None:
    steps = _games.get(game_id)
    return steps[-1].table if steps else None


def find(game_id: UUID, version: int, stamp: int) -> Step | None:
    for step in _games.get(game_id, ()):
        if (step.table.version, step.table.stamp) == (version, stamp):
            return step
    return None
