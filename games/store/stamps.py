"""A game's `stamp`: a stamp that every write replaces, whether or not it adds to the log.

A table is current exactly while its version and stamp are the stored ones. The stamp is random
and no count, so that a database restored from a backup cannot reach one of its old values again.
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
    """Says that these games have changed other than by a commit, and sets `columns` in their rows.

    Call it in the transaction that changes anything that `load` reads.
    """
    ids = list(game_ids)
    locks.take(games=ids)
    Game.objects.filter(pk__in=ids).update(stamp=fresh(), **columns)
    wakeups.announce_all(ids)
