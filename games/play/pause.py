"""The operator's pause: every clock stands still, and moves are still taken.

No move looks for a pause. Instead a game's clocks are put off by the time that they have stood,
whenever one of them comes due, and once more at the end.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import F

from config import clock
from config.db import instances
from config.db.sql import fetch
from games.engine.clocks import SLOW_TURN
from games.models import OPEN, Game, Heartbeat, Seat
from games.play import hooks, outages
from games.store import locks, stamps

BATCH = 200
_CLOCKS = ("deadline", "ends_at", "expires_at", "put_off_at")
_TERMS = ("created_at", "turn_seconds", "time_limit_seconds")
# What a time limit has left at least, or the move that has it put off would find it gone again.
_MARGIN = timedelta(seconds=2)


def since() -> datetime | None:
    """When the clocks stopped. None while they run."""
    rows = fetch("SELECT paused_at FROM games_heartbeat WHERE id = 1")
    return rows[0][0] if rows else None


def begin() -> bool:
    """Stops the clocks. False if they were stopped already."""
    now = clock.now()
    Heartbeat.objects.bulk_create([Heartbeat(pk=1, at=now)], ignore_conflicts=True)
    running = Heartbeat.objects.filter(paused_at=None)
    # If the servers are down, the clocks stopped when they did.
    down = running.filter(at__lt=now - outages.OUTAGE)
    return bool(down.update(paused_at=F("at")) or running.update(paused_at=now))


def end() -> timedelta | None:
    """Starts the clocks where they stopped, and gives the pause's length. None if there was none.

    If it fails, the pause goes on, and calling it again gives no game its time twice.
    """
    if (began := since()) is None:
        return None
    # A game loses the moment between its batch and the end, so the quickest clocks come last.
    games = Game.objects.filter(status__in=OPEN).order_by("-turn_seconds")
    ids = list(games.values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        put_off(ids[start : start + BATCH], began)
    with transaction.atomic():
        now = clock.now()
        if Heartbeat.objects.filter(paused_at=began).update(paused_at=None, at=now):
            for hook in hooks.on_resume:
                hook(began, now)
    return now - began


@transaction.atomic
def put_off(game_ids: Collection[UUID], began: datetime) -> None:
    """Gives these games the time of the pause so far, less what they have had of it."""
    locks.take(games=game_ids)
    now = clock.now()
    games = list(Game.objects.filter(pk__in=game_ids, status__in=OPEN).only(*_CLOCKS, *_TERMS))
    on_turn = Seat.objects.filter(game__in=game_ids, user=F("game__waiting_on"))
    back = dict(on_turn.filter(away_until__gt=now).values_list("game_id", "away_until"))
    for game in games:
        _put_off(game, began, now, back.get(game.pk) or now)
        instances.update(game, _CLOCKS)
    stamps.touch(game.pk for game in games)


def _put_off(game: Game, began: datetime, now: datetime, back: datetime) -> None:
    stopped = max(began, game.created_at, game.put_off_at or began)
    gap, game.put_off_at = now - stopped, now
    if game.expires_at:
        game.expires_at += gap
    if game.ends_at and game.ends_at > stopped:
        whole = now + timedelta(seconds=game.time_limit_seconds or 0)
        game.ends_at = max(_later(game.ends_at, gap, whole), now + _MARGIN)
    if game.deadline:
        waits = game.turn_seconds >= SLOW_TURN and game.time_limit_seconds is None
        whole = (back if waits else now) + timedelta(seconds=game.turn_seconds)
        deadline = _later(game.deadline, gap, whole)
        game.deadline = min(deadline, game.ends_at or deadline)


def _later(due: datetime, gap: timedelta, whole: datetime) -> datetime:
    """`due`, put off by `gap`. A clock that started during the gap is only made `whole` again."""
    return max(due, min(due + gap, whole))
