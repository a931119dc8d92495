"""Signs that a rating was not honestly won, for a moderator to judge."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet

from accounts.models import User
from games.models import Game, Seat
from games.ratings.standings import A_ROUND_ENDED, counted_seats

SHORT_GAME = timedelta(minutes=2)
_MOST_SHOWN = 20
_FEWEST_WINS_TO_JUDGE = 3


class OddWins(NamedTuple):
    total: int  # All the rated wins that stand.
    short: list[Game]  # The newest of those that ended in their first round or within SHORT_GAME.
    short_count: int
    rival: User | None  # An account that was in more than half of them.
    against_rival: int


def rated_between(one_id: int, other_id: int) -> QuerySet[Game]:
    """The rated games of two accounts that still count, oldest first."""
    seats = counted_seats().filter(user_id=one_id, game__rated=True)
    games = Game.objects.filter(pk__in=seats.values("game"), seats__user_id=other_id)
    return games.order_by("finished_at", "id")


def odd_wins(user_id: int) -> OddWins:
    wins = counted_seats().filter(user_id=user_id, game__rated=True, game__winner=F("number"))
    total = wins.count()
    brief = Q(finished_at__lt=F("created_at") + SHORT_GAME)
    short = wins.filter(brief | ~A_ROUND_ENDED)
    newest = short.select_related("game").order_by("-finished_at", "-game_id")[:_MOST_SHOWN]
    found = OddWins(total, [seat.game for seat in newest], short.count(), None, 0)
    beaten = Seat.objects.filter(game__in=wins.values("game")).exclude(user_id=user_id)
    most = beaten.values_list("user").annotate(times=Count("pk")).order_by("-times", "user").first()
    if most and total >= _FEWEST_WINS_TO_JUDGE and 2 * most[1] > total:
        return found._replace(rival=User.objects.get(pk=most[0]), against_rival=most[1])
    return found
