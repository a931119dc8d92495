"""Quick match: a seat at the oldest table that fits, or else a new table."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import limits
from accounts.limits import Rate
from accounts.models import User
from config.api.problems import Problem
from config.db.sql import fetch, is_postgres
from games.lobby import hosting, matching, merging, services
from games.lobby.matching import CLOCK, SIZE
from games.models import Game, Seat, SeatState, Status
from games.play.draft import Draft
from games.play.tables import require_sight, stored
from games.play.writing import Outcome, change, until_settled
from games.store import locks, receipts, stamps
from games.store.receipts import Key
from games.store.table import Table

_OPENING_LOCK = 0x8_0001
# Each says that the table changed after it was found, and nothing about the next one.
_MISSED = ("game_full", "game_not_waiting", "blocked", "removed", "game_damaged")


class Search(NamedTuple):
    user: User
    # Those of a Plan's fields that must fit, with `rules` a dict of the same kind.
    wishes: Mapping[str, Any]
    entropy: str = ""
    movable: bool = False  # Whether the player may be moved to another table while they wait.

    @property
    def leeway(self) -> str:
        return matching.leeway(self.wishes, movable=self.movable)


def match(search: Search, key: Key | None = None) -> tuple[Table, bool]:
    """The table, and whether this request, or the first with its key, opened it."""

    def attempt() -> tuple[Table, bool]:
        missed: list[UUID] = []
        while not (done := receipts.find(key)):
            found = _move_on(search) or _find_or_open(search, missed, key)
            if isinstance(found, Table):
                return found, True
            try:
                outcome = _sit(search, found, key)
                if not outcome.repeat_of:
                    return outcome.table, False
            except Problem as problem:
                if problem.code not in _MISSED:
                    raise
                missed.append(found)
        return require_sight(stored(done.game_id), search.user.pk), done.first == 1

    return until_settled(attempt)


def _find_or_open(search: Search, missed: list[UUID], key: Key | None) -> UUID | Table:
    """Joins a table or opens one. One caller opens at a time, so those who come together meet."""
    if found := _find(search, missed):
        return found
    user, plan = search.user, matching.plan_for(search.wishes)
    with transaction.atomic():
        locks.take(accounts=[user.pk])
        if is_postgres():  # On SQLite, every transaction is alone.
            fetch("SELECT pg_advisory_xact_lock(%s)", [_OPENING_LOCK])
        if found := _find(search, missed):
            return found
        limits.spend(Rate.CREATE_GAME, user.pk)
        return hosting.open_table(user, plan, key, search.entropy, leeway=search.leeway)


def _find(search: Search, missed: list[UUID]) -> UUID | None:
    """A fitting table at which the player waits already, or else the oldest that they may join.

    Failing those, it is the oldest that can be made to fit.
    """
    user, fitting = search.user, matching.fitting(search.wishes).exclude(pk__in=missed)
    own = Seat.objects.filter(user=user, status=Status.WAITING).values("game")
    others = matching.adaptable(search.wishes).exclude(pk__in=missed).exclude(pk__in=own)
    return (
        _waiting_at(user, fitting)
        or matching.first_open_to([user], fitting)
        or matching.first_open_to([user], others)
    )


def _sit(search: Search, game_id: UUID, key: Key | None) -> Outcome:
    """Takes a seat, at a table that is made to fit if need be."""
    user, wishes = search.user, search.wishes

    def decide(draft: Draft) -> None:
        if _differences(draft.table, wishes):
            raise _changed()
        services.take_seat(draft, user, search.entropy, leeway=search.leeway)
        seat = draft.table.seat_of(user.pk)
        if seat is not None and draft.table.places[seat].matched:
            draft.update_place(seat, leeway=search.leeway)  # The latest wishes hold.

    if not _differences(stored(game_id), wishes):
        return change(game_id, decide, key)
    with transaction.atomic():
        locks.take(accounts=[user.pk], games=[game_id])
        if not receipts.find(key):
            _adapt(stored(game_id), wishes)
        return change(game_id, decide, key)


def _differences(table: Table, wishes: Mapping[str, Any]) -> dict[str, int]:
    """The size and clock asked for, where the table has others."""
    terms = {SIZE: len(table.places), CLOCK: table.turn_seconds}
    return {name: wishes[name] for name, value in terms.items() if wishes.get(name, value) != value}


def _adapt(table: Table, wishes: Mapping[str, Any]) -> None:
    """Gives a locked table the size and clock asked for. Those who wait there keep its id."""
    if not matching.adaptable(wishes).filter(pk=table.id).exists():
        raise _changed()
    size = wishes.get(SIZE, len(table.places))
    hosting.check(matching.plan_for({**wishes, SIZE: size}))
    Seat.objects.filter(game=table.id, number__gte=size).delete()
    Seat.objects.bulk_create(
        Seat(game_id=table.id, number=number, status=table.status, created_at=table.created_at)
        for number in range(len(table.places), size)
    )
    stamps.touch([table.id], **_differences(table, wishes))


def _changed() -> Problem:
    return Problem("game_not_waiting", _("The table has changed since it was found."))


def _move_on(search: Search) -> UUID | None:
    """Takes a search that is under way to another table that fits, if there is one by now."""
    user, fitting = search.user, matching.fitting(search.wishes)
    if not (own := _waiting_at(user, fitting)):
        return None
    company = Seat.objects.filter(game=own, state=SeatState.TAKEN).exclude(user=user)
    tables = fitting & matching.suiting(own) if company.exists() else fitting
    return merging.move_on(own, tables, user.pk)


def _waiting_at(user: User, tables: QuerySet[Game]) -> UUID | None:
    own = Seat.objects.filter(user=user, status=Status.WAITING, state=SeatState.TAKEN)
    return tables.filter(pk__in=own.values("game")).values_list("id", flat=True).first()
