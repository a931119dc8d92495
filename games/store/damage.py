"""A game whose rows are damaged fails alone, and is noted for the operator."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar
from uuid import UUID

from django.db import DatabaseError
from django.utils import timezone
from django.utils.translation import gettext as _

from config.api.problems import Problem
from config.db.sql import fetch
from games.models.damage import Damage
from games.store import recent

_NOTE = """
    INSERT INTO games_damage (game_id, noticed_at, fault) VALUES (%s, %s, %s) ON CONFLICT DO NOTHING
"""
Stored = TypeVar("Stored")
T = TypeVar("T")
logger = logging.getLogger(__name__)


class Damaged(Problem):
    def __init__(self, game_id: UUID, fault: str) -> None:
        detail = _("This game's stored rows are damaged. The server's operator can repair it.")
        super().__init__("game_damaged", detail)
        self.game_id, self.fault = game_id, fault


class Unreadable(Exception):
    """A stored value is not one that this server writes. It has no message, which could hold cards.

    Only `require` and `decode` raise it, so a fault in our own code is never taken for damage.
    """


def require(sound: object) -> None:
    if not sound:
        raise Unreadable


def decode(parse: Callable[[Stored], T], stored: Stored | None) -> T:
    """Parses a column. `parse` must do nothing else, as `int` or an enumeration does."""
    if stored is None:
        raise Unreadable
    try:
        return parse(stored)
    except (KeyError, ValueError):
        raise Unreadable from None


@contextmanager
def reading(game_id: UUID, fault: str) -> Iterator[None]:
    """Turns Unreadable into Damaged, and notes it."""
    try:
        yield
    except Unreadable:
        raise noted(game_id, fault) from None


def noted(game_id: UUID, fault: str) -> Damaged:
    """Notes the damage, and gives the error to raise. A lost note is made again next time."""
    recent.evict(game_id)
    with suppress(DatabaseError):  # The database may be read-only.
        if not Damage.objects.filter(pk=game_id).exists():
            logger.error("Game %s is damaged: %s. Run rebuild_games.", game_id, fault)
            fetch(_NOTE, (game_id, timezone.now(), fault))
    return Damaged(game_id, fault)
