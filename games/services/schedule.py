"""When the worker must next look at a game."""

from datetime import datetime, timedelta

from django.conf import settings

from games.models import Status
from games.store.table import Table

# The clock is running low once this share of it is left.
LOW_CLOCK = 0.2


def next_due(table: Table, now: datetime) -> datetime | None:
    if table.over:
        return None
    if table.status == Status.WAITING:
        return table.expires_at
    if table.waiting_on is None:
        return now
    unsent = reminders(table)[table.reminders :]
    return unsent[0][0] if unsent else table.deadline


def reminders(table: Table) -> list[tuple[datetime, str]]:
    """When each letter about this turn is due. A quick game, played live, has none."""
    clock = table.turn_seconds
    if table.deadline is None or clock * (1 - LOW_CLOCK) <= settings.TURN_MAIL_SECONDS:
        return []
    return [
        (table.deadline - timedelta(seconds=clock - settings.TURN_MAIL_SECONDS), "your_turn"),
        (table.deadline - timedelta(seconds=clock * LOW_CLOCK), "clock_low"),
    ]
