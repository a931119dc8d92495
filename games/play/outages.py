"""Gives players back the time in which no server could have taken their move."""

import logging
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce, Least

from config import clock
from config.db.sql import fetch
from games.engine.clocks import SLOW_TURN
from games.models import Game, Heartbeat, Seat, Status
from games.models.heartbeat import Extension
from games.store import stamps

BEAT = timedelta(seconds=0.5)
# No longer than the shortest clock, or an outage could swallow a whole turn unnoticed.
OUTAGE = timedelta(seconds=2)
_HEARD = """
    SELECT e.since, h.at FROM games_heartbeat h LEFT JOIN games_extension e ON e.game_id = %s
    WHERE h.id = 1 ORDER BY e.since LIMIT 1
"""

logger = logging.getLogger(__name__)


def last_heartbeat() -> datetime | None:
    rows = fetch("SELECT at FROM games_heartbeat WHERE id = 1")
    return rows[0][0] if rows else None


def heard_for(game_id: UUID) -> datetime | None:
    """The last heartbeat that this game's clocks allow for. No later deadline may fire yet."""
    rows = fetch(_HEARD, [game_id])
    return rows[0][0] or rows[0][1] if rows else None


def beat() -> None:
    """Records a heartbeat, each BEAT. The first after a silence extends the deadlines."""
    last, now = last_heartbeat(), clock.now()
    if last is None:
        Heartbeat.objects.bulk_create([Heartbeat(pk=1, at=now)], ignore_conflicts=True)
    elif now - last > OUTAGE:
        with transaction.atomic():
            # The end of a pause gives back all of its time, with or without servers.
            if _advance(last, now) and Heartbeat.objects.filter(paused_at=None).exists():
                _owe(last, now)
    elif abs(now - last) > BEAT / 2:
        _advance(last, now)
    if fetch("SELECT 1 FROM games_extension LIMIT 1"):
        _extend()


def _advance(last: datetime, now: datetime) -> bool:
    """Moves the stored heartbeat on. False if another process got there first."""
    sql = "UPDATE games_heartbeat SET at = %s WHERE id = 1 AND at = %s RETURNING 1"
    return bool(fetch(sql, (now, last)))


def _owe(since: datetime, until: datetime) -> None:
    # A turn with more time left than the outage lasted was not hurt, so a quick restart leaves
    # long clocks alone. A game's deadline is never after its time limit.
    gap = until - since
    hurt = Game.objects.filter(status=Status.ACTIVE, deadline__lt=until + gap)
    owed = Extension.objects.bulk_create(
        Extension(game_id=game_id, since=since, until=until)
        for game_id in hurt.values_list("pk", flat=True)
    )
    logger.info("No server was up for %.1f s. Extended %d clocks.", gap.total_seconds(), len(owed))


@transaction.atomic
def _extend() -> None:
    """Gives games the time that they are owed. One whose row is locked gets it at a later beat."""
    games = Game.objects.filter(pk__in=Extension.objects.values("game_id"))
    free = games.select_for_update(no_key=True, skip_locked=True).values_list("pk", flat=True)
    ids = list(free)
    owed = Extension.objects.filter(game_id__in=ids)
    for since, until in owed.order_by("since").values_list("since", "until").distinct():
        outage = owed.filter(since=since)
        _add(Game.objects.filter(pk__in=outage.values("game_id")), until, until - since)
        outage.delete()
    stamps.touch(ids)


def _add(games: QuerySet[Game], now: datetime, gap: timedelta) -> None:
    active = games.filter(status=Status.ACTIVE)
    active.filter(ends_at__lt=now + gap).update(ends_at=F("ends_at") + gap)
    away = Seat.objects.filter(game=OuterRef("pk"), user=OuterRef("waiting_on"), away_until__gt=now)
    stood_still = Q(Exists(away), turn_seconds__gte=SLOW_TURN, time_limit_seconds=None)
    later = F("deadline") + gap
    active.filter(~stood_still, deadline__lt=now + gap).update(
        deadline=Least(later, Coalesce("ends_at", later))
    )
