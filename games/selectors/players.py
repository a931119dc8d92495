"""Players as others see them: a name, statistics and a rating, never an address."""

from collections.abc import Sequence

from django.db.models import Count, Q, QuerySet

from accounts.models import User
from config.http.problems import Problem, invalid
from games.engine.log import Fields
from games.models import Standing


def named(username: str) -> User:
    if user := User.objects.named(username):
        return user
    raise Problem("not_found", "No player has that name. Check its spelling.")


def given_in(field: str, username: str) -> User:
    if user := User.objects.named(username):
        return user
    raise invalid(field, f"No player is called {username!a}. Check the spelling.")


def profile(user: User) -> Fields:
    standing = Standing.objects.filter(user=user).first() or Standing()
    return {
        "username": user.username,
        "joined_at": user.joined_at,
        "rating": standing.rating,
        "stats": {
            "games": standing.games,
            "wins": standing.wins,
            "forfeits": standing.forfeits,
            "rounds_won": standing.rounds_won,
            "points": standing.points,
            "rated_games": standing.rated_games,
        },
    }


def rated() -> QuerySet[Standing]:
    rows = Standing.objects.filter(rating__isnull=False, user__deleted_at=None)
    return rows.select_related("user").only("rating", "rated_games", "user__username")


def with_ranks(page: Sequence[Standing]) -> list[Fields]:
    """A page of the leaderboard, best first. Equal ratings share a rank, across pages too."""
    if not page:
        return []
    top = page[0]
    counts = (
        rated()
        .filter(rating__gte=top.rating)
        .aggregate(
            better=Count("pk", filter=~Q(rating=top.rating)),
            tied_before=Count("pk", filter=Q(rating=top.rating, pk__lt=top.pk)),
        )
    )
    ranks = {top.rating: counts["better"] + 1}
    return [
        {
            "rank": ranks.setdefault(standing.rating, position),
            "username": standing.user.username,
            "rating": standing.rating,
            "rated_games": standing.rated_games,
        }
        for position, standing in enumerate(page, start=sum(counts.values()) + 1)
    ]
