"""A game's clocks, and when the worker must next look at it."""

from datetime import datetime, timedelta

from django.conf import settings

from games.engine.clocks import SLOW_TURN
from games.models import Status
from games.store.table import Table

# The clock is running low once this share of it is left.
LOW_CLOCK = 0.2


def deadline(table: Table, seat: int, now: datetime) -> datetime:
    """When a turn that begins now times out."""
    due = clock_starts(table, seat, now) + timedelta(seconds=table.turn_seconds)
    return min(due, table.ends_at or due)


def clock_starts(table: Table, seat: int, now: datetime) -> datetime:
    """Now, or the end of an absence during which the seat's clock stands still."""
    until = table.places[seat].away_until
    if until and table.turn_seconds >= SLOW_TURN and table.time_limit_seconds is None:
        return max(now, until)
    return now


def excused(table: Table, seat: int) -> bool:
    """Whether the seat's turn ran out while its player was away from a game that cannot wait."""
    until = table.places[seat].away_until
    if not (until and table.deadline and table.time_limit_seconds):
        return False
    return table.turn_seconds >= SLOW_TURN and table.deadline <= until


def next_due(table: Table, now: datetime) -> datetime | None:
    if table.over:
        return None
    if table.status == Status.WAITING:
        return table.expires_at
    if table.waiting_on is None:
        return now
    unsent = reminders(table)[table.reminders :]
    return unsent[0][0] if unsent else table.deadline


def is_slow(table: Table) -> bool:
    """Whether a turn can wait long enough for a reminder before its clock runs low."""
    return bool(table.turn_seconds - table.turn_seconds * LOW_CLOCK > settings.TURN_MAIL_SECONDS)


def reminders(table: Table) -> list[tuple[datetime, str]]:
    """When each reminder about this turn is due. One comes as an absence ends on a low clock."""
    usual = _usual_reminders(table)
    if not (usual and table.game and table.deadline and table.turn_seconds >= SLOW_TURN):
        return usual
    back = table.places[table.game.round.turn].away_until
    if back is None or back >= table.deadline:
        return usual
    if table.time_limit_seconds is None:
        return [(max(at, back), kind) for at, kind in usual]
    return [*usual, (back, "clock_low")] if usual[-1][0] < back else usual


def reminders_reached(table: Table, now: datetime) -> int:
    return sum(at <= now for at, _ in reminders(table))


def _usual_reminders(table: Table) -> list[tuple[datetime, str]]:
    """The reminders of a player who is not away. A quick game has one, and only for webhooks."""
    if table.game is None or table.deadline is None:
        return []
    slow = is_slow(table)
    if not (slow or table.places[table.game.round.turn].webhooks):
        return []
    clock = timedelta(seconds=table.turn_seconds)
    wait = timedelta(seconds=settings.TURN_MAIL_SECONDS)
    low = table.deadline - clock * LOW_CLOCK
    if not slow:
        return [(low, "clock_low")]
    if table.deadline != table.ends_at:
        return [(table.deadline - clock + wait, "your_turn"), (low, "clock_low")]
    # The time limit has cut this turn short, so its deadline does not tell when it began.
    waited = table.updated_at + wait
    both = [(waited, "your_turn"), (max(waited, low), "clock_low")]
    return both if waited < table.deadline else []
