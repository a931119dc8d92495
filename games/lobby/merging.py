"""Brings together searches that an absence, a block or a held seat had kept at separate tables."""

from collections import defaultdict
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from config import chores, clock
from config.api.problems import Problem
from games.lobby import matching, services
from games.models import Game, Seat, SeatState, Status
from games.play.draft import Draft
from games.play.tables import stored
from games.play.writing import change
from games.store import locks
from games.store.table import Table


def merge_searches() -> bool:
    """Merges tables with the same terms at which people search. False if it moved nobody."""
    places = Seat.objects.filter(game=OuterRef("pk"))
    searching = Exists(places.filter(matched=True))
    present = ~Exists(places.filter(user__away_until__gt=clock.now()))
    alike: dict[tuple[object, ...], list[UUID]] = defaultdict(list)
    for game_id, *terms in (
        matching.waiting().filter(searching, present).values_list("id", *matching.TERMS)
    ):
        alike[tuple(terms)].append(game_id)
    return any(
        move_on(game_id, matching.like(game_id).filter(searching))
        for ids in alike.values()
        if len(ids) > 1
        for game_id in reversed(ids)
    )


def move_on(game_id: UUID, tables: QuerySet[Game], first: int | None = None) -> UUID | None:
    """Moves a table's players to the first of `tables` that suits them all, and gives that one.

    They move only if quick match seated every one of them, and until the other table is full.
    The account `first` goes before the rest.
    """
    try:
        table = stored(game_id)
        if table.status != Status.WAITING or not _all_searching(table):
            return None
        party = sorted(User.objects.filter(pk__in=table.seated_ids), key=lambda u: u.pk != first)
        own = Seat.objects.filter(user__in=party, status=Status.WAITING).values("game")
        target = matching.first_open_to(party, tables.exclude(pk__in=own))
        return target if target and _move(table, party, target) else None
    except Problem:
        return None  # One of the tables has changed since it was found, or is damaged.


def _all_searching(table: Table) -> bool:
    return all(place.matched or place.state == SeatState.OPEN for place in table.places)


@transaction.atomic
def _move(table: Table, party: list[User], target: UUID) -> bool:
    locks.take(accounts=table.seated_ids, games=[table.id, target])
    if stored(table.id).stamp != table.stamp:
        return False
    entropy = {place.user_id: place.entropy for place in table.places}
    for user in party:
        change(table.id, partial(_leave_for, target, user.pk))
        sit = partial(services.take_seat, user=user, entropy=entropy[user.pk], matched=True)
        if all(place.state != SeatState.OPEN for place in change(target, sit).table.places):
            break
    return True


def _leave_for(target: UUID, user_id: int, draft: Draft) -> None:
    seat = draft.table.seat_of(user_id)
    assert seat is not None, "The table is locked."
    services.give_up_seat(draft, seat, moved_to=str(target))


chores.register("searches", merge_searches, 3)
