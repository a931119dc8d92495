"""Brings together searches that an absence, a block or a held seat had kept at separate tables."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from itertools import product
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.models import User
from config import chores, clock
from config.api.problems import Problem
from games.engine.clocks import SLOW_TURN
from games.lobby import matching, services
from games.lobby.matching import CLOCK, SIZE
from games.models import Game, Seat, SeatState, Status
from games.play.draft import Draft
from games.play.tables import stored
from games.play.writing import change
from games.store import locks
from games.store.table import Place, Table


def merge_searches() -> bool:
    """Moves the players of one table to another at which people search. False if it moved nobody.

    Whoever was away last is the one to move, and of others the newer table.
    """
    places = Seat.objects.filter(game=OuterRef("pk"))
    searching = Exists(places.filter(matched=True))
    present = ~Exists(places.filter(user__away_until__gt=clock.now()))
    # An absence that is cut short loses its `away_until`, and is counted up to that moment.
    returns = places.annotate(back=Coalesce("user__away_until", "user__away_counted_at"))
    back_since = Subquery(returns.exclude(back=None).order_by("-back").values("back")[:1])
    tables = matching.waiting().filter(searching, present)
    rows = list(
        matching.with_leeway(tables.order_by(back_since.desc(nulls_last=True), "-created_at"))
    )
    leeways = list(product((False, True), repeat=3))
    offered = Counter(_kind(row, *leeway) for row in rows for leeway in leeways)
    return any(
        move_on(row["id"], matching.suiting(row["id"]).filter(searching))
        for row in rows
        if row["any_table"]
        and offered[_kind(row, row["any_players"], row["any_turn_seconds"], row["any_sheet"])] > 1
    )


def _kind(
    row: Mapping[str, Any], any_size: bool, any_clock: bool, any_sheet: bool
) -> tuple[object, ...]:
    """A table's terms as far as they matter to such a search. It spares queries for lone ones."""
    size = None if any_size else row[SIZE]
    pace = ("slow" if row[CLOCK] >= SLOW_TURN else "quick") if any_clock else row[CLOCK]
    left_open = matching.SHEET_OPTIONS if any_sheet else ()
    return size, pace, *(row[name] for name in matching.FIXED if name not in left_open)


def move_on(game_id: UUID, tables: QuerySet[Game], asker: int | None = None) -> UUID | None:
    """Moves a table's players to the first of `tables` that suits them all, and gives that one.

    They move only if quick match seated every one of them and may move them, and until the other
    table is full. The account `asker` goes first, and learns of the move from its reply.
    """
    try:
        table = stored(game_id)
        if table.status != Status.WAITING or not all(_may_move(p, asker) for p in table.places):
            return None
        party = sorted(User.objects.filter(pk__in=table.seated_ids), key=lambda u: u.pk != asker)
        own = Seat.objects.filter(user__in=party, status=Status.WAITING).values("game")
        target = matching.first_open_to(party, tables.exclude(pk__in=own))
        return target if target and _move(table, party, target, tables) else None
    except Problem:
        return None  # One of the tables has changed since it was found, or is damaged.


def _may_move(place: Place, asker: int | None) -> bool:
    asking = place.matched and place.user_id == asker
    return place.state == SeatState.OPEN or asking or matching.TABLE in place.leeway


@transaction.atomic
def _move(table: Table, party: list[User], target: UUID, tables: QuerySet[Game]) -> bool:
    locks.take(accounts=table.seated_ids, games=[table.id, target])
    if stored(table.id).stamp != table.stamp or not tables.filter(pk=target).exists():
        return False
    places = {place.user_id: place for place in table.places}
    for user in party:
        change(table.id, partial(_leave_for, target, user.pk))
        had = places[user.pk]
        sit = partial(services.take_seat, user=user, entropy=had.entropy, leeway=had.leeway)
        if all(place.state != SeatState.OPEN for place in change(target, sit).table.places):
            break
    return True


def _leave_for(target: UUID, user_id: int, draft: Draft) -> None:
    seat = draft.table.seat_of(user_id)
    assert seat is not None, "The table is locked."
    services.give_up_seat(draft, seat, moved_to=str(target))


chores.register("searches", merge_searches, 3)
