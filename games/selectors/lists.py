"""Lists of games. A player's are found through their seats, whose indexes give the order."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games.engine.log import Fields
from games.models import OPEN, Game, Seat, SeatState, Status, Visibility
from games.projections.access import may_see
from games.projections.game import game_view
from games.selectors import players
from games.store.load import load_many
from games.store.table import Table

_PLAIN_FILTERS = {
    "status": "status__in",
    "since": "created_at__gte",
    "until": "created_at__lte",
    "updated_since": "game__updated_at__gt",
}


def public_games(statuses: Collection[str] | None) -> QuerySet[Game]:
    games = Game.objects.filter(visibility=Visibility.PUBLIC).only("created_at")
    return games.filter(status__in=statuses) if statuses else games


def seats_of(user_id: int, viewer_id: int, filters: Mapping[str, Any]) -> QuerySet[Seat]:
    """A player's seats. Others see neither their invitations nor private games they are not in."""
    seats = Seat.objects.filter(user_id=user_id).only("game_id", "created_at")
    if viewer_id != user_id:
        shared = Exists(Seat.objects.filter(game=OuterRef("game"), user_id=viewer_id))
        seats = seats.filter(Q(game__visibility=Visibility.PUBLIC) | shared, state=SeatState.TAKEN)
    seats = seats.filter(
        **{lookup: filters[name] for name, lookup in _PLAIN_FILTERS.items() if name in filters}
    )
    if name := filters.get("opponent"):
        other = Seat.objects.filter(
            game=OuterRef("game"), user=players.given_in("opponent", name), state=SeatState.TAKEN
        )
        seats = seats.filter(Exists(other.exclude(user_id=user_id)))
    if result := filters.get("result"):
        won = Q(game__winner=F("number"))
        seats = seats.filter(won if result == "won" else ~won, status=Status.FINISHED)
    if filters.get("your_turn"):
        seats = seats.filter(status=Status.ACTIVE, game__waiting_on_id=user_id)
        return seats.annotate(deadline=F("game__deadline"))
    return seats.exclude(game__waiting_on_id=user_id) if "your_turn" in filters else seats


def views(game_ids: Iterable[UUID], viewer_id: int) -> list[Fields]:
    return [game_view(table, viewer_id) for table in _still_visible(game_ids, viewer_id)]


def open_tables(user_id: int) -> list[Table]:
    seats = Seat.objects.filter(user_id=user_id, status__in=OPEN).order_by("created_at")
    return _still_visible(seats.values_list("game_id", flat=True), user_id)


def _still_visible(game_ids: Iterable[UUID], viewer_id: int) -> list[Table]:
    """The viewer may have lost a seat since the list of ids was read."""
    return [table for table in load_many(game_ids) if may_see(table, viewer_id)]
