"""Quick match: a seat at the oldest table that fits, or else a new table."""

from collections.abc import Mapping
from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts import limits
from accounts.limits import Rate
from accounts.models import User
from accounts.profile import away
from config import clock
from config.api.problems import Problem
from config.db.sql import fetch, is_postgres
from games.engine.clocks import SLOW_TURN
from games.engine.rules import Rules
from games.lobby import hosting, lists, services
from games.models import Game, Seat, SeatState, Status, Visibility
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
            found = _find_or_open(user, wishes, missed, entropy, key)
            if isinstance(found, Table):
                return found, True
            try:
                sit = partial(services.take_seat, user=user, entropy=entropy)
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
        plan = hosting.Plan(**{**wishes, "rules": Rules(**wishes.get("rules", {}))})
        return hosting.open_table(user, plan, key, entropy)


def _find(user: User, wishes: Mapping[str, Any], missed: list[UUID]) -> UUID | None:
    """A fitting table at which the player waits already, or else the oldest that they may join."""
    fitting = _fitting(wishes).exclude(pk__in=missed)
    own = Seat.objects.filter(user=user, status=Status.WAITING, state=SeatState.TAKEN)
    places = Seat.objects.filter(game=OuterRef("pk"))
    free_or_own = places.filter(Q(state=SeatState.OPEN) | Q(user=user))
    unsuited = places.filter(
        Q(user__away_until__gt=clock.now()) | Q(user__is_bot_account=not user.is_bot_account)
    )
    waiting_at = fitting.filter(pk__in=own.values("game")).first()
    # Someone who is away would hold up the strangers whom they joined.
    if waiting_at or away.is_away(user, clock.now()):
        return waiting_at
    return fitting.filter(Exists(free_or_own), ~Exists(unsuited), lists.welcomes(user.pk)).first()


def _fitting(wishes: Mapping[str, Any]) -> QuerySet[Game, UUID]:
    columns = {"rated": False, **wishes, **wishes.get("rules", {})}
    columns.pop("rules", None)
    # Nobody is seated unasked where they must stay at their screen.
    if "turn_seconds" not in columns:
        columns["turn_seconds__gte"] = SLOW_TURN
    tables = Game.objects.filter(
        status=Status.WAITING,
        visibility=Visibility.PUBLIC,
        decks="",
        expires_at__gt=clock.now(),
        **columns,
    )
    return tables.order_by("created_at", "id").values_list("id", flat=True)
