"""What the end or the voiding of a game does to its club's standings."""

from collections.abc import Collection
from datetime import datetime
from uuid import UUID

from django.db.models import Min

from config.db.sql import fetch
from games.clubs.models import Result
from games.models import Game, Status
from games.play import hooks
from games.store import locks
from games.store.table import Table
from games.tournaments import scoring

# Points are counted in 840ths, in which half a share of up to seven opponents is a whole number.
POINT = 840
_ADD_UP = """
    UPDATE clubs_result SET total_games = sums.games, total_wins = sums.wins,
        total_points = sums.points
    FROM (
        SELECT r.id,
            COALESCE(earlier.total_games, 0) + COUNT(*) OVER so_far AS games,
            COALESCE(earlier.total_wins, 0) + SUM(r.wins) OVER so_far AS wins,
            COALESCE(earlier.total_points, 0) + SUM(r.points) OVER so_far AS points
        FROM clubs_result r LEFT JOIN (
            SELECT total_games, total_wins, total_points FROM clubs_result
            WHERE club_id = %s AND user_id = %s AND finished_at < %s
            ORDER BY finished_at DESC, id DESC LIMIT 1
        ) AS earlier ON 1 = 1
        WHERE r.club_id = %s AND r.user_id = %s AND r.finished_at >= %s
        WINDOW so_far AS (ORDER BY r.finished_at, r.id)
    ) AS sums WHERE clubs_result.id = sums.id
"""


def _count_game(table: Table) -> None:
    if not (table.club and table.game and table.finished_at):
        return
    if table.status != Status.FINISHED or table.decks:
        return
    seats = [
        scoring.Result(seat, rank, seat in table.game.forfeits, 0)
        for seat, rank in enumerate(table.ranks)
    ]
    results = [
        Result(
            club_id=table.club.id,
            user_id=place.user_id,
            game_id=table.id,
            finished_at=table.finished_at,
            wins=int(table.winner == seat),
            points=scoring.worth(seats[seat], [*seats[:seat], *seats[seat + 1 :]], POINT),
        )
        for seat, place in enumerate(table.places)
        if place.user_id and place.username
    ]
    locks.standings(table.seated_ids)
    for result in Result.objects.bulk_create(results):
        add_up(result.club_id, result.user_id, result.finished_at)


def _drop_games(game_ids: Collection[UUID]) -> None:
    """Takes out the results of those games that no longer count."""
    counting = Game.objects.filter(pk__in=game_ids, status=Status.FINISHED, voided_at=None)
    lost = Result.objects.filter(game_id__in=game_ids).exclude(game_id__in=counting.values("pk"))
    earliest = list(lost.values_list("club", "user").annotate(Min("finished_at")))
    if earliest:
        locks.standings({user_id for _, user_id, _ in earliest})
        lost.delete()
    for club_id, user_id, since in earliest:
        add_up(club_id, user_id, since)


def add_up(club_id: UUID, user_id: int, since: datetime) -> None:
    """Writes the totals of a player's results from that time on. Games can commit out of order."""
    fetch(_ADD_UP, [club_id, user_id, since] * 2)


hooks.on_game_end.append(_count_game)
hooks.on_result_changed.append(_drop_games)
