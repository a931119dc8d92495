"""Counting a week from the accounts and the games, and reading the stored counts."""

from datetime import UTC, datetime, time, timedelta

from django.db.models import Exists, OuterRef, Q, Value
from django.db.models.functions import Greatest

from accounts.models import User
from config import clock
from games.activity.models import COUNTS, Week
from games.engine.events import ForfeitReason
from games.engine.log import By
from games.models import Game, MoveLogEntry, Seat, Status

WEEK = timedelta(weeks=1)
SHOWN = 26
# By then whatever was dated within a week has been committed.
_SETTLED = timedelta(minutes=5)


def starts() -> list[datetime]:
    """Those of the weeks that are shown, this one last."""
    today = clock.now().astimezone(UTC).date()
    monday = datetime.combine(today - timedelta(days=today.weekday()), time(), UTC)
    return [monday - WEEK * back for back in reversed(range(SHOWN))]


def shown() -> list[Week]:
    """The stored weeks among `starts`, oldest first."""
    return list(Week.objects.filter(start__in=starts()).order_by("start"))


def bring_up_to_date() -> None:
    """Counts this week, and each earlier one that is not final. The newest comes first."""
    stored = {week.start: week for week in shown()}
    for start in reversed(starts()):
        if not (start in stored and stored[start].final):
            _store(_count(start), stored.get(start))


def _store(week: Week, before: Week | None) -> None:
    if before is None:
        Week.objects.bulk_create([week], ignore_conflicts=True)
    elif week.final or any(getattr(week, name) > getattr(before, name) for name in COUNTS):
        # A count never falls: it would only because some of the week's games have been deleted.
        counts = {name: Greatest(name, Value(getattr(week, name))) for name in COUNTS}
        Week.objects.filter(pk=week.pk).update(final=week.final, **counts)


def _count(start: datetime) -> Week:
    end = start + WEEK
    final = clock.now() >= end + _SETTLED
    finished = Game.objects.filter(
        status=Status.FINISHED, finished_at__gte=start, finished_at__lt=end
    )
    timed_out = Seat.objects.filter(game=OuterRef("pk"), forfeit_reason=ForfeitReason.TIMEOUT)
    return Week(
        start=start,
        sign_ups=User.objects.filter(joined_at__gte=start, joined_at__lt=end).count(),
        active_players=_active_players(start, end),
        finished_games=finished.count(),
        timed_out_games=finished.filter(Exists(timed_out)).count(),
        final=final,
    )


def _active_players(start: datetime, end: datetime) -> int:
    """The accounts that moved by hand. It reads only the games that were open in that time."""
    were_open = Game.objects.filter(
        Q(finished_at__gte=start) | Q(status=Status.ACTIVE),
        created_at__lt=end,
        updated_at__gte=start,
    )
    moves = MoveLogEntry.objects.filter(
        game=OuterRef("game"),
        seat=OuterRef("number"),
        at__gte=start,
        at__lt=end,
        fields__by=By.PLAYER.value,
    )
    by_hand = moves.exclude(fields__has_any_keys=["auto", "planned"])
    seats = Seat.objects.filter(Exists(by_hand), game__in=were_open.values("pk"))
    return seats.values("user").distinct().count()
