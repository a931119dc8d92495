"""What a player's finished games add up to."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Q, QuerySet, Sum

from accounts.models import User
from config.db.sql import fetch
from games.engine.log import EntryType
from games.models import MoveLogEntry, Seat, Standing, Status
from games.store import damage, log

NEWCOMER_RATING = 1000
GAMES_TO_ESTABLISH, OPPONENTS_TO_ESTABLISH = 5, 3
A_ROUND_ENDED = Q(game__last_round__isnull=False)
TOTALS = ("games", "wins", "forfeits", "rounds_won", "points", "rated_games", "early_games")
_BATCH = 1000
_EARNINGS = """
    SELECT type, seat, fields FROM games_movelogentry WHERE game_id = %s AND type IN (%s, %s)
    ORDER BY seq
"""


class Earned(NamedTuple):
    """The points and the rounds that each seat won."""

    points: Counter[int]
    rounds: Counter[int]


def counted_seats() -> QuerySet[Seat]:
    """The seats of the games that are in statistics: finished, and neither practice nor voided."""
    return Seat.objects.filter(status=Status.FINISHED, game__decks="", game__voided_at=None)


def earned(game_id: UUID) -> Earned:
    """What each seat won up to its forfeit. The rest is its stand-in's."""
    types = EntryType.ROUND_END.value, EntryType.FORFEIT.value
    entries = fetch(_EARNINGS, [game_id, *types])
    won, left = Earned(Counter(), Counter()), set()
    with damage.reading(game_id, "the ends of its rounds cannot be read"):
        for type_, seat, text in entries:
            fields = log.parse_fields(type_, text)
            if type_ == EntryType.FORFEIT:
                left.add(seat)
            elif (winner := fields["winner"]) is not None and winner not in left:
                won.points[winner] += fields["points"]
                won.rounds[winner] += 1
    return won


def contribution(seat: Seat) -> Counter[str]:
    """What a counted seat adds to each column of its player's standing."""
    points, rounds = seat.points_counted, seat.rounds_counted
    if points is None or rounds is None:
        # 1.0 counted all that the seat won, whoever played it.
        ends = MoveLogEntry.objects.filter(game_id=seat.game_id, type=EntryType.ROUND_END)
        points, rounds = seat.score, ends.filter(fields__winner=seat.number).count()
    return Counter(
        games=1,
        wins=int(seat.number == seat.game.winner),
        forfeits=int(seat.forfeit_order is not None),
        rounds_won=rounds,
        points=points,
        rated_games=int(seat.game.rated),
        early_games=int(seat.game.rated and seat.rating_change is None),
    )


def is_established(user_id: int) -> bool:
    """Whether a rating rests on enough real games, against enough people, to be believed."""
    found = _opposing_seats(user_id).aggregate(
        games=Count("game", distinct=True), people=Count("user", distinct=True)
    )
    return bool(found["games"] >= GAMES_TO_ESTABLISH and found["people"] >= OPPONENTS_TO_ESTABLISH)


def opponents_of(user_id: int) -> set[int]:
    """The accounts that count towards `is_established`."""
    seats = _opposing_seats(user_id).filter(user__isnull=False)
    return set(seats.values_list("user", flat=True).distinct())


def _opposing_seats(user_id: int) -> QuerySet[Seat]:
    real = counted_seats().filter(A_ROUND_ENDED, user_id=user_id, game__rated=True)
    return Seat.objects.filter(game__in=real.values("game")).exclude(user_id=user_id)


def rating_before(user_id: int, later: Q) -> int:
    """The rating less the changes of the `later` seats, in one statement and so of one moment."""
    changes = Seat.objects.filter(later, user_id=user_id).values("user")
    total = changes.annotate(total=Sum("rating_change", default=0)).values("total")
    now = Standing.objects.filter(pk=user_id).annotate(since=total)
    rating, since = now.values_list("rating", "since").get()
    return int((NEWCOMER_RATING if rating is None else rating) - (since or 0))


def faults() -> Iterator[str]:
    """A sentence for each account whose standing is not the sum of its games."""
    ids = User.objects.order_by("id").values_list("id", flat=True)
    batch = list(ids[:_BATCH])
    while batch:
        for user_id in batch:
            if wrong := _wrong_columns(user_id):
                yield f"Account {user_id}: `{wrong[0]}` is not what its games add up to."
        batch = list(ids.filter(id__gt=batch[-1])[:_BATCH])


def _wrong_columns(user_id: int) -> list[str]:
    row = Standing.objects.filter(pk=user_id).values(*TOTALS, "rating", "established")
    stored, right = row.first(), _summed(user_id)
    # A game that ended meanwhile changed the row too.
    while (again := row.first()) != stored:
        stored, right = again, _summed(user_id)
    found: Mapping[str, object] = stored or vars(Standing())
    return [name for name, value in right.items() if found[name] != value]


def _summed(user_id: int) -> dict[str, object]:
    """A standing's columns as its games give them. A rating begun under 1.0 cannot be had so."""
    totals: Counter[str] = Counter()
    for seat in counted_seats().filter(user_id=user_id).select_related("game"):
        totals.update(contribution(seat), rating=seat.rating_change or 0)
    right: dict[str, object] = {name: totals[name] for name in TOTALS}
    if not totals["early_games"]:
        right["rating"] = NEWCOMER_RATING + totals["rating"] if totals["rated_games"] else None
    return right | {"established": bool(totals["rated_games"]) and is_established(user_id)}
