"""Deleting the guests who have left for good."""

from collections.abc import Callable

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, QuerySet

from accounts import guests
from accounts.models import User
from config import chores
from games.models import OPEN, Seat, SeatState
from games.personal_data import deletion
from games.store import locks

BATCH = 50


def _seated(user: OuterRef) -> Exists:
    return Exists(Seat.objects.filter(user=user, status__in=OPEN, state=SeatState.TAKEN))


# Each gives a reason to keep an idle guest. Clubs and tournaments add theirs.
ties: list[Callable[[OuterRef], Exists]] = [_seated]


def delete_idle() -> bool:
    """Deletes a batch of them, each in a transaction of its own. True if there may be more."""
    batch = list(_forsaken()[:BATCH])
    for guest in batch:
        with transaction.atomic():
            locks.take(accounts=[guest.pk])
            if _forsaken().filter(pk=guest.pk).exists():  # They may just have come back.
                deletion.delete_account(guest)
    return len(batch) == BATCH


def _forsaken() -> QuerySet[User]:
    return guests.idle().filter(*(~tie(OuterRef("pk")) for tie in ties))


def _tidy() -> bool:
    more = delete_idle()
    connection.close()  # Not worth keeping for an hour.
    return more


chores.hourly.append(_tidy)
