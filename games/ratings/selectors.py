"""A player's rating over time, and how two players have fared against each other."""

from collections.abc import Sequence
from typing import Any

from django.db.models import (
    BooleanField,
    Count,
    Exists,
    ExpressionWrapper,
    F,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Value,
)

from games.engine.log import Fields
from games.lobby.lists import visible_to
from games.models import KeptSeat, Seat, Standing
from games.ratings.standings import NEWCOMER_RATING, counted_seats, kept_seats, rating_before

NEWEST_FIRST = ("-finished_at", "-game_id")


def changes(user_id: int, viewer_id: int) -> list[QuerySet[Any]]:
    """The seats, and the kept seats, that moved a rating.

    The last that 1.0 counted stands for all of those.
    """
    # Postgres uses the index of finished seats only if the query repeats its condition.
    seats = counted_seats().filter(user_id=user_id, game__rated=True, finished_at__isnull=False)
    kept = kept_seats().filter(user_id=user_id, rated=True)
    listed = Q(rating_change__isnull=False)
    if Standing.objects.filter(pk=user_id, early_games__gt=0).exists():
        early, early_kept = (
            each.filter(rating_change=None).values_list("finished_at", "game_id")
            for each in (seats, kept)
        )
        for _, game_id in early.union(early_kept).order_by(*NEWEST_FIRST)[:1]:
            listed |= Q(game_id=game_id)
    visible = ExpressionWrapper(visible_to(viewer_id), BooleanField())
    both = seats.annotate(visible=visible), kept.annotate(visible=Value(False))
    return [each.filter(listed).only("game_id", "finished_at", "rating_change") for each in both]


def with_ratings(user_id: int, page: Sequence[Seat | KeptSeat]) -> list[Fields]:
    """A page of `changes`. Ratings are counted back from today's, so they always add up."""
    if not page:
        return []
    top = page[0]
    later = Q(finished_at__gte=top.finished_at) & (
        Q(finished_at__gt=top.finished_at) | Q(game_id__gt=top.game_id)
    )
    rating, rows = rating_before(user_id, later), []
    for seat in page:
        opening = seat.rating_change is None
        change = rating - NEWCOMER_RATING if seat.rating_change is None else seat.rating_change
        game = seat.game_id if vars(seat)["visible"] and not opening else None
        rows.append({"at": seat.finished_at, "rating": rating, "change": change, "game": game})
        rating -= change
    return rows


def versus(user_id: int, other_id: int, viewer_id: int) -> Fields:
    """How often the first finished ahead of, behind and level with the second."""
    shared = counted_seats().filter(visible_to(viewer_id), user_id=user_id)
    pairs = shared.filter(game__seats__user_id=other_id).annotate(theirs=F("game__seats__rank"))
    tables = KeptSeat.objects.filter(game_id=OuterRef("game_id"))
    seen = Q(public=True) | Exists(tables.filter(user_id=viewer_id))
    theirs = Subquery(tables.filter(user_id=other_id).values("rank"))
    kept = kept_seats().filter(seen, user_id=user_id).annotate(theirs=theirs)
    here, deleted = _compared(pairs), _compared(kept.filter(theirs__isnull=False))
    return {name: here[name] + deleted[name] for name in here}


def _compared(pairs: QuerySet[Any]) -> dict[str, int]:
    return pairs.aggregate(
        games=Count("pk"),
        ahead=Count("pk", filter=Q(rank__lt=F("theirs"))),
        behind=Count("pk", filter=Q(rank__gt=F("theirs"))),
        level=Count("pk", filter=Q(rank=F("theirs"))),
    )
