"""A game's `stamp` is a random number that changes with its table, even when the log does not.

A loaded table is current while its version and stamp match the stored ones. A counter would not
do: after a backup is restored, it would count up through values that a server still has cached.
"""

import random
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from games.models import Game
from games.store import locks, wakeups


def fresh() -> int:
    return random.getrandbits(30)


def touch(game_ids: Iterable[UUID], **columns: Any) -> None:
    """Gives these games a new stamp, sets `columns` in their rows, and wakes their streams.

    Call it in any transaction that changes what `load` reads other than by a commit.
    """
    ids = list(game_ids)
    locks.take(games=ids)
    Game.objects.filter(pk__in=ids).update(stamp=fresh(), **columns)
    wakeups.announce_all(ids)
