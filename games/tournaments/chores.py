"""The worker's part: tournaments start, go from stage to stage and end with nobody asking."""

import logging
from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from config import chores, clock
from config.db.sql import OUTAGES
from games.models import OPEN
from games.play import pause
from games.tournaments import stages, waiting
from games.tournaments.models import Tournament

PAUSE_AFTER_FAILURE = timedelta(seconds=10)
logger = logging.getLogger(__name__)


def attend_due() -> bool:
    """Attends to the tournaments that are due. False if there was nothing to do."""
    if not waiting.any_may_be_due() or pause.since():
        return False
    due = waiting.due().order_by("due_at")
    attended = False
    for tournament_id in due.values_list("pk", flat=True)[:20]:
        try:
            stages.attend(tournament_id)
            attended = True
        except OUTAGES as error:
            logger.warning("Tournament %s waits: %s", tournament_id, str(error).partition("\n")[0])
            _back_off(tournament_id)
        except Exception:
            logger.exception("Tournament %s failed. Backing off.", tournament_id)
            _back_off(tournament_id)
    return attended


def _back_off(tournament_id: UUID) -> None:
    """Puts off a tournament that failed, or one locked account would keep the others waiting."""
    with suppress(*OUTAGES):
        failed = Tournament.objects.filter(pk=tournament_id, status__in=OPEN)
        failed.update(due_at=clock.now() + PAUSE_AFTER_FAILURE)


chores.register("tournaments", attend_due, 0.5)
