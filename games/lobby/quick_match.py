"""Quick match: a seat at the oldest table that fits, or else a new table."""

from collections.abc import Mapping
from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from accounts import limits
from accounts.limits import Rate
from accounts.models import User
from config.api.problems import Problem
from config.db.sql import fetch, is_postgres
from games.lobby import hosting, matching, merging, services
from games.models import Game, Seat, SeatState, Status
from games.play.tables import require_sight, stored
from games.play.writing import change, until_settled
from games.store import locks, receipts
from games.store.receipts import Key
from games.store.table import Table

_OPENING_LOCK = 0x8_0001
# Each says that the table changed after it was found, and nothing about the next one.
_MISSED = ("game_full", "game_not_waiting", "blocked", "removed", "game_damaged")


def match(
    user: User, wishes: Mapping[str, Any], entropy: str = "", key: Key | None = None
) -> tuple[Table, bool]:
    """The table, and whether this request, or the first with its key, opened it.

    `wishes` holds those of a Plan's fields that must fit, with `rules` a dict of the same kind.
    """

    def attempt() -> tuple[Table, bool]:
        missed: list[UUID] = []
        while not (done := receipts.find(key)):
            found = _move_on(user, wishes) or _find_or_open(user, wishes, missed, entropy, key)
            if isinstance(found, Table):
                return found, True
            try:
                sit = partial(services.take_seat, user=user, entropy=entropy, matched=True)
                outcome = change(found, sit, key)
                if not outcome.repeat_of:
                    return outcome.table, False
            except Problem as problem:
                if problem.code not in _MISSED:
                    raise
                missed.append(found)
        return require_sight(stored(done.game_id), user.pk), done.first == 1

    return until_settled(attempt)


def _find_or_open(
    user: User, wishes: Mapping[str, Any], missed: list[UUID], entropy: str, key: Key | None
) -> UUID | Table:
    """Joins a table or opens one. One caller opens at a time, so those who come together meet."""
    if found := _find(user, wishes, missed):
        return found
    with transaction.atomic():
        locks.take(accounts=[user.pk])
        if is_postgres():  # On SQLite, every transaction is alone.
            fetch("SELECT pg_advisory_xact_lock(%s)", [_OPENING_LOCK])
        if found := _find(user, wishes, missed):
            return found
        limits.spend(Rate.CREATE_GAME, user.pk)
        return hosting.open_table(user, matching.plan_for(wishes), key, entropy, matched=True)


def _find(user: User, wishes: Mapping[str, Any], missed: list[UUID]) -> UUID | None:
    """A fitting table at which the player waits already, or else the oldest that they may join."""
    fitting = matching.fitting(wishes).exclude(pk__in=missed)
    return _waiting_at(user, fitting) or matching.first_open_to([user], fitting)


def _move_on(user: User, wishes: Mapping[str, Any]) -> UUID | None:
    """Takes a search that is under way to another table that fits, if there is one by now."""
    fitting = matching.fitting(wishes)
    if not (own := _waiting_at(user, fitting)):
        return None
    # Of what the others asked for, all that is known is that this table fits it.
    company = Seat.objects.filter(game=own, state=SeatState.TAKEN).exclude(user=user)
    return merging.move_on(own, matching.like(own) if company.exists() else fitting, user.pk)


def _waiting_at(user: User, tables: QuerySet[Game]) -> UUID | None:
    own = Seat.objects.filter(user=user, status=Status.WAITING, state=SeatState.TAKEN)
    return tables.filter(pk__in=own.values("game")).values_list("id", flat=True).first()
