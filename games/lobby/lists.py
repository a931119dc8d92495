"""Lists of games. A player's are found through their seats, whose indexes give the order."""

from collections.abc import Iterable, Mapping
from typing import Any
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet, TextField, Value
from django.db.models.functions import Cast, Concat
from django.db.models.lookups import Contains

from accounts import players
from accounts.models import Block
from games.engine.log import Fields
from games.lobby.invitations import without_excess
from games.models import OPEN, Game, Seat, SeatState, Status, Visibility
from games.projections.access import may_see
from games.projections.game import game_view
from games.store import clubs
from games.store.load import load_many
from games.store.table import Table

_PLAIN_FILTERS = {
    "status": "status__in",
    "since": "created_at__gte",
    "until": "created_at__lte",
    "finished_since": "finished_at__gte",
    "finished_until": "finished_at__lte",
    "updated_since": "game__updated_at__gt",
}
RESULTS = {
    "won": Q(game__winner=F("number")),
    "tied": Q(rank=1, game__winner=None),
    "lost": Q(rank__gt=1),
}


def lobby(user_id: int, filters: Mapping[str, Any]) -> QuerySet[Game]:
    """Public games, less the waiting tables that the player is shut out of."""
    games = Game.objects.filter(visibility=Visibility.PUBLIC).only("created_at")
    if statuses := filters.get("status"):
        games = games.filter(status__in=statuses)
    games = games.filter(
        **{name: filters[name] for name in ("players", "rated") if name in filters}
    )
    return games.filter(~Q(status=Status.WAITING) | welcomes(user_id))


def welcomes(user_id: int) -> Q:
    """The waiting tables where a player has a place, or no block or removal keeps them out."""
    # Each set is found from a few accounts, so no plan has to read every seat.
    tables = Seat.objects.filter(status=Status.WAITING).values("game")
    blocked = Block.objects.filter(blocker=user_id).values("blocked")
    blockers = Block.objects.filter(blocked=user_id).values("blocker")
    unfriendly = Q(pk__in=tables.filter(user__in=blocked.union(blockers)))
    return Q(pk__in=tables.filter(user_id=user_id)) | ~(unfriendly | _names("removed", user_id))


def visible_to(viewer_id: int) -> Q:
    """`access.may_see` for a query of seats."""
    shared = Exists(Seat.objects.filter(game=OuterRef("game"), user_id=viewer_id))
    watches = _names("game__audience", viewer_id) | Q(game__club_id__in=clubs.of_member(viewer_id))
    return Q(game__visibility=Visibility.PUBLIC) | shared | watches


def _names(column: str, user_id: int) -> Q:
    """Whether a column of account ids, with spaces between, has this one."""
    # In SQL, since the id may be a compiled query's `Parameter`.
    digits = Cast(user_id, TextField())  # type: ignore[arg-type]
    return Q(Contains(_padded(F(column)), _padded(digits)))


def _padded(text: F | Cast) -> Concat:
    return Concat(Value(" "), text, Value(" "), output_field=TextField())


def own_seats(user_id: int, filters: Mapping[str, Any]) -> QuerySet[Seat]:
    return seats_of(user_id, user_id, filters)


def seats_of(user_id: int, viewer_id: int, filters: Mapping[str, Any]) -> QuerySet[Seat]:
    """A player's seats. Others see neither their invitations nor private games they are not in."""
    seats = Seat.objects.filter(user_id=user_id).only("game_id", "created_at", "finished_at")
    if viewer_id == user_id:
        seats = without_excess(seats, user_id)
    else:
        seats = seats.filter(visible_to(viewer_id), state=SeatState.TAKEN)
    if "seated" in filters:
        seats = seats.filter(state=SeatState.TAKEN if filters["seated"] else SeatState.INVITED)
    if filters.get("order") == "finished":
        seats = seats.filter(finished_at__isnull=False)
    seats = seats.filter(
        **{lookup: filters[name] for name, lookup in _PLAIN_FILTERS.items() if name in filters}
    )
    if name := filters.get("opponent"):
        other = Seat.objects.filter(
            game=OuterRef("game"), user=players.given_in("opponent", name), state=SeatState.TAKEN
        )
        seats = seats.filter(Exists(other.exclude(user_id=user_id)))
    if result := filters.get("result"):
        seats = seats.filter(RESULTS[result], status=Status.FINISHED)
    if filters.get("your_turn"):
        seats = seats.filter(status=Status.ACTIVE, game__waiting_on_id=user_id)
        return seats.annotate(deadline=F("game__deadline"))
    return seats.exclude(game__waiting_on_id=user_id) if "your_turn" in filters else seats


def order_of(filters: Mapping[str, Any]) -> tuple[str, str]:
    """How `seats_of` is sorted under these filters."""
    if filters.get("your_turn"):
        return "deadline", "game_id"
    return "-finished_at" if filters.get("order") == "finished" else "-created_at", "-game_id"


def views(game_ids: Iterable[UUID], viewer_id: int) -> list[Fields]:
    return [game_view(table, viewer_id) for table in _still_visible(game_ids, viewer_id)]


def open_tables(user_id: int) -> list[Table]:
    seats = Seat.objects.filter(user_id=user_id, status__in=OPEN).order_by("created_at")
    return _still_visible(without_excess(seats, user_id).values_list("game_id", flat=True), user_id)


def _still_visible(game_ids: Iterable[UUID], viewer_id: int) -> list[Table]:
    """Loads the games that the viewer may still see: a seat may be lost since the ids were read."""
    tables = load_many(game_ids)
    asked = {(t.club.id, viewer_id) for t in tables if t.club and not may_see(t, viewer_id)}
    own = {club_id for club_id, _ in clubs.existing(asked)}
    return [t for t in tables if may_see(t, viewer_id, member=bool(t.club and t.club.id in own))]
