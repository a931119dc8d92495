"""Deleting old games a few at a time, and keeping each player's result."""

import time
from collections.abc import Collection, Iterator
from datetime import datetime
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import Q

from config.api import paging
from games.activity import weeks
from games.models import Game, KeptSeat, Seat, Status, Visibility
from games.ratings import standings
from games.retention import references, selectors
from games.store import locks, stamps

# A batch holds its players' standings, and on SQLite every writer, so it is small.
BATCH = 25
_ORDER = ("finished_at", "id")


def delete(before: datetime) -> Iterator[int]:
    """Deletes what is `deletable`, oldest first. Gives the size of each batch once it is gone."""
    weeks.bring_up_to_date()
    old, last = selectors.ended(before), None
    while batch := list(paging.following(old, _ORDER, last).values_list(*_ORDER)[:BATCH]):
        began, ids, last = time.monotonic(), [game_id for _, game_id in batch], batch[-1]
        try:
            yield _delete(ids, before)
        except IntegrityError:  # One was reported or shared at that very moment.
            yield _delete(ids, before)
        time.sleep(time.monotonic() - began)  # Half of the time is the server's.
    references.sweep()


@transaction.atomic
def _delete(candidates: Collection[UUID], before: datetime) -> int:
    earlier = Game.objects.filter(rematch__in=candidates).values_list("pk", flat=True)
    locks.take(games=[*candidates, *earlier])
    ids = list(selectors.deletable(before).filter(pk__in=candidates).values_list("pk", flat=True))
    matter = Q(status=Status.FINISHED) | Q(game__tournament_id__isnull=False)
    people = Seat.objects.filter(matter, game__in=ids, user__isnull=False).select_related("game")
    kept = [each for each in map(_kept, people) if each.counted or each.tournament_id]
    # Whoever adds up a player's seats and kept seats holds this lock, and so meets each just once.
    locks.standings({each.user_id for each in kept})
    KeptSeat.objects.bulk_create(kept)
    stamps.touch(ids)
    references.remove(ids)
    Game.objects.filter(pk__in=ids).delete()
    return len(ids)


def _kept(seat: Seat) -> KeptSeat:
    game = seat.game
    assert seat.user_id and game.finished_at
    counted = game.status == Status.FINISHED and not game.decks and not game.voided_at
    added = standings.contribution(seat)
    return KeptSeat(
        game_id=game.pk,
        tournament_id=game.tournament_id,
        stage=game.stage,
        finished_at=game.finished_at,
        public=game.visibility == Visibility.PUBLIC,
        rated=game.rated,
        counted=counted,
        played=game.last_round is not None,
        user_id=seat.user_id,
        number=seat.number,
        rank=None if game.voided_at else seat.rank,
        won=bool(added["wins"]),
        forfeited=bool(added["forfeits"]),
        points=added["points"] if counted else seat.points_counted or 0,
        rounds_won=added["rounds_won"],
        rating_change=seat.rating_change,
        mu_change=seat.mu_change,
        sigma_change=seat.sigma_change,
    )
