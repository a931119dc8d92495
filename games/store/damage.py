"""A game whose rows are damaged fails alone, and is noted for the operator."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from uuid import UUID

from django.db import DatabaseError
from django.utils import timezone

from config.database import fetch
from config.http.problems import Problem
from games.models.damage import Damage
from games.store import recent

# What damaged rows make the code that reads them raise. Their messages may hold cards.
SYMPTOMS = (LookupError, ValueError, TypeError, AttributeError)
_NOTE = """
    INSERT INTO games_damage (game_id, noticed_at, fault) VALUES (%s, %s, %s) ON CONFLICT DO NOTHING
"""
logger = logging.getLogger(__name__)


class Damaged(Problem, ValueError):
    def __init__(self, game_id: UUID, fault: str) -> None:
        detail = "This game's stored rows are damaged. The server's operator can repair it."
        super().__init__("game_damaged", detail)
        self.game_id, self.fault = game_id, fault


@contextmanager
def reading(game_id: UUID, fault: str) -> Iterator[None]:
    """Turns the symptoms of damage into Damaged, and notes it."""
    try:
        yield
    except SYMPTOMS:
        raise noted(game_id, fault) from None


def noted(game_id: UUID, fault: str) -> Damaged:
    """Notes the damage, and gives the error to raise. A lost note is made again next time."""
    recent.forget(game_id)
    with suppress(DatabaseError):  # The database may be read-only.
        if not Damage.objects.filter(pk=game_id).exists():
            logger.error("Game %s is damaged: %s. Run rebuild_games.", game_id, fault)
            fetch(_NOTE, (game_id, timezone.now(), fault))
    return Damaged(game_id, fault)
