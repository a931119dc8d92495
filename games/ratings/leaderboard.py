"""Profiles and the leaderboard: a name, statistics and a rating, never an address."""

from collections.abc import Sequence

from django.db.models import Count, Q, QuerySet

from accounts.models import User
from accounts.models.user import is_suspended
from games.engine.log import Fields
from games.models import Standing


def profile(user: User) -> Fields:
    standing = Standing.objects.filter(user=user).first() or Standing()
    return {
        "username": user.username,
        "joined_at": user.joined_at,
        "rating": standing.rating,
        **_marks(user, standing),
        "stats": {
            "games": standing.games,
            "wins": standing.wins,
            "forfeits": standing.forfeits,
            "rounds_won": standing.rounds_won,
            "points": standing.points,
            "rated_games": standing.rated_games,
        },
    }


def rated(*, provisional: bool | None, bots: bool) -> QuerySet[Standing]:
    """The leaderboard of people, or of bot accounts. Nobody suspended for good is on it."""
    rows = Standing.objects.filter(
        rating__isnull=False, user__deleted_at=None, user__is_bot_account=bots
    ).exclude(is_suspended("user__"), user__suspended_until=None)
    if provisional is not None:
        rows = rows.filter(established=not provisional)
    return rows.select_related("user").only(
        *("rating", "rated_games", "established"),
        *("user__username", "user__display_name", "user__is_bot_account", "user__is_staff"),
    )


def with_ranks(page: Sequence[Standing], board: QuerySet[Standing]) -> list[Fields]:
    """A page of a leaderboard, best first. Equal ratings share a rank, across pages too."""
    if not page:
        return []
    top = page[0]
    at_least_as_good = board.filter(rating__gte=top.rating)
    counts = at_least_as_good.aggregate(
        better=Count("pk", filter=~Q(rating=top.rating)),
        tied_before=Count("pk", filter=Q(rating=top.rating, pk__lt=top.pk)),
    )
    ranks = {top.rating: counts["better"] + 1}
    return [
        {
            "rank": ranks.setdefault(standing.rating, position),
            "username": standing.user.username,
            "rating": standing.rating,
            "rated_games": standing.rated_games,
            **_marks(standing.user, standing),
        }
        for position, standing in enumerate(page, start=sum(counts.values()) + 1)
    ]


def _marks(user: User, standing: Standing) -> Fields:
    return {
        "display_name": user.display_name or None,
        "provisional": not standing.established,
        "is_bot_account": user.is_bot_account,
        "moderator": user.is_staff,
    }
