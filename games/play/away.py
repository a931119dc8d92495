"""Going away and coming back, and what that does to the clocks of one's games."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Case, F, QuerySet, When

from accounts import players
from accounts.models import User
from accounts.profile import away
from config import clock
from games.engine.log import Fields
from games.models import OPEN, Seat, SeatState, Status
from games.play import backlog, outages, schedule
from games.play.draft import Draft


def go(user_id: int, until: datetime) -> User:
    """Starts an absence, or moves its end."""
    with _changing(user_id) as user:
        away.begin(user, until, clock.now())
    return user


def come_back(user_id: int) -> None:
    with _changing(user_id) as user:
        if away.is_away(user, now := clock.now()):
            away.end(user, now)


def games_ending(user_id: int, until: datetime) -> list[Fields]:
    """The account's games that their time limit ends by then, soonest first."""
    own = Seat.objects.filter(
        user=user_id, status=Status.ACTIVE, forfeit_order=None, game__ends_at__lte=until
    )
    others = Seat.objects.filter(game__in=own.values("game"), user__username__isnull=False)
    opponents: dict[UUID, list[str | None]] = defaultdict(list)
    for game_id, name in (
        others.exclude(user=user_id).order_by("number").values_list("game", "user__username")
    ):
        opponents[game_id].append(name)
    rows = own.order_by("game__ends_at", "game").values_list("game", "game__ends_at", "game__rated")
    return [
        {"id": game_id, "ends_at": ends_at, "rated": rated, "opponents": opponents[game_id]}
        for game_id, ends_at, rated in rows
    ]


def catch_up(draft: Draft) -> bool:
    """Applies an absence of the player on turn that the game has yet to hear of, if any."""
    before = draft.table
    if before.on_turn:
        _follow(User.objects.get(pk=before.on_turn), draft)
    return draft.table is not before


@contextmanager
def _changing(user_id: int) -> Iterator[User]:
    """Gives the account to change, and then brings its games into line."""
    # Time that an outage has just taken is given back first, or a clock would stop without it.
    if outages.last_heartbeat():
        outages.beat()
    with transaction.atomic():
        yield players.lock_active(user_id)
        backlog.add(user_id, _FOLLOW, leased=True)
    backlog.work(user_id, _FOLLOW)


def _out_of_line(user: User) -> QuerySet[Seat]:
    seats = Seat.objects.filter(user=user, status__in=OPEN, state=SeatState.TAKEN)
    own_deadline = Case(When(game__waiting_on=user, then=F("game__deadline")))
    return seats.exclude(away_until=user.away_until).order_by(own_deadline.asc(nulls_last=True))


def _follow(user: User, draft: Draft) -> None:
    before, seat = draft.table, draft.table.seat_of(user.pk)
    if seat is None or before.over or before.places[seat].away_until == user.away_until:
        return
    draft.update_place(seat, away_until=user.away_until)
    if before.deadline and before.on_turn == user.pk:
        old, new = (schedule.clock_starts(each, seat, draft.now) for each in (before, draft.table))
        if new != old:
            # The clock stopped as the absence began, however much later the game hears of it.
            stopped = schedule.clock_starts(before, seat, user.away_since or draft.now)
            had = min(before.deadline - stopped, timedelta(seconds=before.turn_seconds))
            draft.update(deadline=new + max(had, before.deadline - old, timedelta()))
        # Reminders that now lie ahead are sent again.
        reached = schedule.reminders_reached(draft.table, draft.now)
        draft.update(reminders=min(before.reminders, reached))
    draft.update(due_at=schedule.next_due(draft.table, draft.now))


_FOLLOW = backlog.register(backlog.Task("away", _out_of_line, _follow))
