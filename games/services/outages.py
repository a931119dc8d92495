"""Gives players back the time in which no server could have taken their move."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q
from django.db.models.functions import Coalesce, Least
from django.utils import timezone

from config.database import fetch
from games.engine.clocks import SLOW_TURN
from games.models import Game, Heartbeat, Seat, Status

BEAT = timedelta(seconds=0.5)
# No longer than the shortest clock, or an outage could swallow a whole turn unnoticed.
OUTAGE = timedelta(seconds=2)
logger = logging.getLogger(__name__)


def last_heartbeat() -> datetime | None:
    rows = fetch("SELECT at FROM games_heartbeat WHERE id = 1")
    return rows[0][0] if rows else None


def beat() -> None:
    """Every web process calls this each BEAT. The first after a silence extends the deadlines."""
    last, now = last_heartbeat(), timezone.now()
    if last is None:
        Heartbeat.objects.bulk_create([Heartbeat(pk=1, at=now)], ignore_conflicts=True)
    elif now - last > OUTAGE:
        with transaction.atomic():
            if _advance(last, now):
                _extend_deadlines(now, now - last)
    elif now - last > BEAT / 2:
        _advance(last, now)


def _advance(last: datetime, now: datetime) -> bool:
    """False if another process got there first."""
    sql = "UPDATE games_heartbeat SET at = %s WHERE id = 1 AND at = %s RETURNING 1"
    return bool(fetch(sql, (now, last)))


def _extend_deadlines(now: datetime, gap: timedelta) -> None:
    # A turn with more time left than the outage lasted was not hurt, so a quick restart leaves
    # long clocks alone.
    active, revised = Game.objects.filter(status=Status.ACTIVE), F("stamp") + 1
    active.filter(ends_at__lt=now + gap).update(ends_at=F("ends_at") + gap, stamp=revised)
    away = Seat.objects.filter(game=OuterRef("pk"), user=OuterRef("waiting_on"), away_until__gt=now)
    stood_still = Q(Exists(away), turn_seconds__gte=SLOW_TURN, time_limit_seconds=None)
    later = F("deadline") + gap
    count = active.filter(~stood_still, deadline__lt=now + gap).update(
        deadline=Least(later, Coalesce("ends_at", later)), stamp=revised
    )
    logger.info("No server was up for %.1f s. Extended %d clocks.", gap.total_seconds(), count)
