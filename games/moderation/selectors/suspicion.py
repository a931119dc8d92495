"""Signs that a rating was not honestly won, for a moderator to judge."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet, Sum

from accounts.models import User
from games.models import Game, Seat
from games.ratings.standings import A_ROUND_ENDED, counted_seats

SHORT_GAME = timedelta(minutes=2)
_MOST_SHOWN = 20
_FEWEST_WINS_TO_JUDGE = 3
_SHORT = Q(finished_at__lt=F("created_at") + SHORT_GAME) | ~A_ROUND_ENDED


class OddWins(NamedTuple):
    total: int  # All the rated wins that stand.
    short: list[Game]  # The newest of those that ended in their first round or within SHORT_GAME.
    short_count: int
    rival: User | None  # An account that was in more than half of them.
    against_rival: int


class Suspect(NamedTuple):
    account: User
    wins: int
    short_count: int
    rival: User | None  # An account that was in more than half of the wins.
    against_rival: int


class Stake(NamedTuple):
    """What some games did for one of their players."""

    account: User
    games: int
    wins: int
    rating_change: int
    early_games: int  # Those of release 1.0, which stored no change.

    @property
    def rating_after(self) -> int:
        """The rating without these games, if none is early and others remain."""
        return (self.account.standing.rating or 0) - self.rating_change


def rated_between(one_id: int, other_id: int) -> QuerySet[Game]:
    """The rated games of two accounts that still count, oldest first."""
    seats = counted_seats().filter(user_id=one_id, game__rated=True)
    games = Game.objects.filter(pk__in=seats.values("game"), seats__user_id=other_id)
    return games.order_by("finished_at", "id")


def stakes(games: QuerySet[Game]) -> list[Stake]:
    """Everyone who played in these games, with the greatest gain first."""
    seats = Seat.objects.filter(game__in=games.values("pk"), user__isnull=False)
    rows = seats.values_list("user").annotate(
        played=Count("pk"),
        won=Count("pk", filter=Q(game__winner=F("number"))),
        change=Sum("rating_change", default=0),
        early=Count("pk", filter=Q(rating_change=None)),
    )
    found = list(rows.order_by("-change", "user"))
    accounts = User.objects.select_related("standing").in_bulk([row[0] for row in found])
    return [Stake(accounts[user_id], *numbers) for user_id, *numbers in found]


def suspects(since: datetime, start: int, most: int) -> list[Suspect]:
    """Those whose rated wins since then were mostly short, or mostly over one account.

    Whoever has the most such wins comes first.
    """
    wins = _rated_wins().filter(finished_at__gte=since, user__deleted_at=None, user__isnull=False)
    tallies = wins.values_list("user").annotate(total=Count("pk"), short=Count("pk", filter=_SHORT))
    totals = {row[0]: row[1:] for row in tallies.filter(total__gte=_FEWEST_WINS_TO_JUDGE)}
    pairs = wins.values_list("user", "game__seats__user").annotate(times=Count("pk"))
    rivals = {
        winner: (other, times)
        for winner, other, times in pairs.filter(times__gt=1).order_by("times")
        if other not in (None, winner) and winner in totals and _are_most(times, totals[winner][0])
    }
    rows = [
        (user_id, total, short, *rivals.get(user_id, (None, 0)))
        for user_id, (total, short) in totals.items()
        if user_id in rivals or _are_most(short, total)
    ]
    page = sorted(rows, key=lambda row: (-max(row[2], row[4]), row[0]))[start : start + most]
    named = {user_id for row in page for user_id in (row[0], row[3]) if user_id}
    accounts = User.objects.select_related("standing").in_bulk(named)
    return [
        Suspect(accounts[user_id], total, short, accounts.get(rival), times)
        for user_id, total, short, rival, times in page
    ]


def odd_wins(user_id: int) -> OddWins:
    wins = _rated_wins().filter(user_id=user_id)
    total = wins.count()
    short = wins.filter(_SHORT)
    newest = short.select_related("game").order_by("-finished_at", "-game_id")[:_MOST_SHOWN]
    found = OddWins(total, [seat.game for seat in newest], short.count(), None, 0)
    beaten = Seat.objects.filter(game__in=wins.values("game")).exclude(user_id=user_id)
    most = beaten.values_list("user").annotate(times=Count("pk")).order_by("-times", "user").first()
    if most and _are_most(most[1], total):
        return found._replace(rival=User.objects.get(pk=most[0]), against_rival=most[1])
    return found


def _rated_wins() -> QuerySet[Seat]:
    return counted_seats().filter(game__rated=True, game__winner=F("number"))


def _are_most(some: int, wins: int) -> bool:
    return wins >= _FEWEST_WINS_TO_JUDGE and 2 * some > wins
