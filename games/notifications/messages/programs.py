"""The `data` of standard webhooks. What has happened stays true; what waits goes out of date."""

from typing import Any

from accounts.models import User
from accounts.outbox import Context, Event, describer
from games.engine.log import EntryType
from games.notifications.messages import facts, phrases
from games.store.table import Table


@describer(Event.GAME_STARTED)
@describer(Event.TIMED_OUT)
@describer(Event.GAME_OVER)
def event(user: User, context: Context) -> dict[str, Any]:
    return data(facts.table_of(context), user, context)


@describer(Event.INVITATION)
def invitation(user: User, context: Context) -> dict[str, Any] | None:
    table = facts.table_of(context)
    return data(table, user, context) if facts.holds_a_seat_for(table, user) else None


@describer(Event.DECLINED)
def declined(user: User, context: Context) -> dict[str, Any] | None:
    table = facts.table_of(context)
    return data(table, user, context) if facts.who_declined(table, user, context) else None


@describer(Event.YOUR_TURN)
@describer(Event.CLOCK_LOW)
def turn(user: User, context: Context) -> dict[str, Any] | None:
    """A waiting turn's data. It outlasts a draw, since a program may have stopped after one."""
    table = facts.table_of(context)
    if table.waiting_on != user.pk:
        return None
    since = facts.moves_since(table.id, context["version"])
    others = since.exclude(type=EntryType.DRAW, seat=table.seat_of(user.pk))
    return None if others.exists() else data(table, user, context)


def data(table: Table, user: User, context: Context) -> dict[str, Any]:
    return {
        "game": table.id,
        "version": context["version"],
        "username": user.username,
        "deadline": table.deadline if table.waiting_on == user.pk else None,
        "url": phrases.link(table),
    }
