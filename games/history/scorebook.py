"""A player's games as flat lines. No cards are read, so a damaged game has its line too."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Case, Q, Value, When

from accounts.models.user import full_name
from games.lobby import lists
from games.models import Seat, SeatState

_BATCH = 2000


class Line(NamedTuple):
    game: UUID
    created_utc: datetime
    finished_utc: datetime | None
    status: str
    result: str | None
    rank: int | None
    score: int
    forfeited: bool
    rating_change: int | None
    players: int
    rounds: int
    end_reason: str
    rated: bool
    practice: bool
    voided: bool
    opponents: str
    scoring: str


_COLUMNS = (
    *("game_id", "created_at", "finished_at", "status", "result", "rank", "score", "forfeited"),
    *("rating_change", "game__players", "game__round_number", "game__end_reason", "game__rated"),
    *("practice", "voided", "game__scoring"),
)


def lines(user_id: int, filters: Mapping[str, Any]) -> Iterator[Line]:
    """A line for each game, in the order of the list with the same filters."""
    seats = lists.seats_of(user_id, user_id, filters).order_by(*lists.order_of(filters))
    ids = list(seats.values_list("pk", flat=True))
    for start in range(0, len(ids), _BATCH):
        yield from _lines(user_id, ids[start : start + _BATCH])


def _lines(user_id: int, seat_ids: Sequence[int]) -> list[Line]:
    seats = Seat.objects.filter(pk__in=seat_ids, user_id=user_id)
    described = seats.annotate(
        result=Case(*[When(test, then=Value(name)) for name, test in lists.RESULTS.items()]),
        forfeited=Q(forfeit_order__isnull=False),
        practice=~Q(game__decks=""),
        voided=Q(game__voided_at__isnull=False),
    )
    rows = {pk: row for pk, *row in described.values_list("pk", *_COLUMNS)}
    others = Seat.objects.filter(game__in=seats.values("game"), state=SeatState.TAKEN)
    others = others.exclude(user_id=user_id).order_by("number")
    names = defaultdict(list)
    who = ("user__username", "user__display_name", "user__is_bot_account", "bot")
    for game_id, username, shown, is_bot_account, bot in others.values_list("game_id", *who):
        name = f"{bot} bot" if bot else full_name(username or "deleted player", shown)
        names[game_id].append(f"{name} (bot)" if is_bot_account else name)
    found = [rows[pk] for pk in seat_ids if pk in rows]
    return [Line._make([*row, ", ".join(names[row[0]]), scoring]) for *row, scoring in found]
