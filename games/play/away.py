"""Going away and coming back, and what that does to the clocks of one's games."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction

from accounts import players
from accounts.models import User
from accounts.profile import away
from config import clock
from games.play import outages, schedule
from games.play.draft import Draft
from games.play.writing import change
from games.store import locks
from games.store.damage import Damaged


def go(user_id: int, until: datetime) -> User:
    """Starts an absence, or moves its end."""
    with _changing(user_id) as user:
        away.begin(user, until, clock.now())
    return user


def come_back(user_id: int) -> None:
    with _changing(user_id) as user:
        if away.is_away(user, now := clock.now()):
            away.end(user, now)


@contextmanager
def _changing(user_id: int) -> Iterator[User]:
    """Gives the account to change, and brings its games into line in the same transaction."""
    # Time that an outage has just taken is given back first, or a clock would stop without it.
    if outages.last_heartbeat():
        outages.beat()
    with transaction.atomic():
        game_ids = locks.account_and_games(user_id)
        user = User.objects.get(pk=user_id)
        players.require_still_active(user)
        yield user
        for game_id in game_ids:
            with suppress(Damaged):
                change(game_id, partial(_follow, user))


def _follow(user: User, draft: Draft) -> None:
    before, seat = draft.table, draft.table.seat_of(user.pk)
    if seat is None or before.over or before.places[seat].away_until == user.away_until:
        return
    draft.update_place(seat, away_until=user.away_until)
    old, new = (schedule.clock_starts(table, seat, draft.now) for table in (before, draft.table))
    if before.deadline and before.on_turn == user.pk and new != old:
        draft.update(deadline=new + max(before.deadline - old, timedelta()))
    draft.update(due_at=schedule.next_due(draft.table, draft.now))
