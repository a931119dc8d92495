"""What a player's finished games add up to."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Count, Q, QuerySet, Sum

from accounts.models import User
from config.db.sql import fetch
from games.engine.log import EntryType
from games.models import KeptSeat, MoveLogEntry, Seat, Standing, Status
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


def kept_seats() -> QuerySet[KeptSeat]:
    """What is left of the `counted_seats` of deleted games."""
    return KeptSeat.objects.filter(counted=True)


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
    games, people = _opposing(user_id, "game_id"), _opposing(user_id, "user_id")
    return games.count() >= GAMES_TO_ESTABLISH and people.count() >= OPPONENTS_TO_ESTABLISH


def opponents_of(user_id: int) -> set[int]:
    """The accounts that count towards `is_established`."""
    return set(_opposing(user_id, "user_id"))


def _opposing(user_id: int, column: str) -> QuerySet[Any, Any]:
    """Each value of a column among the opponents' seats in a player's real rated games, once."""
    real = counted_seats().filter(A_ROUND_ENDED, user_id=user_id, game__rated=True)
    deleted = kept_seats().filter(user_id=user_id, played=True, rated=True)
    seats = Seat.objects.filter(game__in=real.values("game"), user__isnull=False)
    kept = KeptSeat.objects.filter(game_id__in=deleted.values("game_id"))
    return (
        seats.exclude(user_id=user_id)
        .values_list(column, flat=True)
        .union(kept.exclude(user_id=user_id).values_list(column, flat=True))
    )


def rating_before(user_id: int, later: Q) -> int:
    """The rating less the changes of the `later` seats, in one statement and so of one moment."""
    totals = [
        seats.filter(later, user_id=user_id)
        .values("user")
        .annotate(total=Sum("rating_change", default=0))
        .values("total")
        for seats in (Seat.objects.all(), kept_seats())
    ]
    now = Standing.objects.filter(pk=user_id).annotate(since=totals[0], kept=totals[1])
    rating, since, kept = now.values_list("rating", "since", "kept").get()
    return int((NEWCOMER_RATING if rating is None else rating) - (since or 0) - (kept or 0))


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
    kept = kept_seats().filter(user_id=user_id)
    stored, right = (row.first(), kept.count()), _summed(user_id)
    # A game that ended meanwhile changed the row too, and one that was deleted left a kept seat.
    while (again := (row.first(), kept.count())) != stored:
        stored, right = again, _summed(user_id)
    found: Mapping[str, object] = stored[0] or vars(Standing())
    return [name for name, value in right.items() if found[name] != value]


def _kept_totals(user_id: int) -> Counter[str]:
    """What a player's deleted games add to their standing."""
    kept = kept_seats().filter(user_id=user_id)
    return Counter(
        kept.aggregate(
            games=Count("pk"),
            wins=Count("pk", filter=Q(won=True)),
            forfeits=Count("pk", filter=Q(forfeited=True)),
            rounds_won=Sum("rounds_won", default=0),
            points=Sum("points", default=0),
            rated_games=Count("pk", filter=Q(rated=True)),
            early_games=Count("pk", filter=Q(rated=True, rating_change=None)),
            rating=Sum("rating_change", default=0),
        )
    )


def _summed(user_id: int) -> dict[str, object]:
    """A standing's columns as its games give them. A rating begun under 1.0 cannot be had so."""
    totals = _kept_totals(user_id)
    for seat in counted_seats().filter(user_id=user_id).select_related("game"):
        totals.update(contribution(seat), rating=seat.rating_change or 0)
    right: dict[str, object] = {name: totals[name] for name in TOTALS}
    if not totals["early_games"]:
        right["rating"] = NEWCOMER_RATING + totals["rating"] if totals["rated_games"] else None
    return right | {"established": bool(totals["rated_games"]) and is_established(user_id)}
