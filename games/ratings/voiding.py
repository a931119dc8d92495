"""Voiding finished games: they stay to be read, and count for nothing."""

from collections.abc import Collection
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from config import clock
from config.api.problems import Problem
from games.models import Game, Seat, Status
from games.play import hooks
from games.ratings import services
from games.store import locks, stamps


class Taken(NamedTuple):
    """What one player gave back. `rating` is None where the game had stored no change."""

    user_id: int
    username: str | None
    rating: int | None


@transaction.atomic
def void_all(game_ids: Collection[UUID]) -> dict[UUID, list[Taken]]:
    """Takes back the games' rating changes and statistics. Those voided already are left out."""
    locks.take(games=game_ids)
    games = Game.objects.filter(pk__in=game_ids)
    if games.exclude(status=Status.FINISHED).exists():
        raise Problem(
            "game_not_over", _("Only a game that was played to its finish can be voided.")
        )
    taken: dict[UUID, list[Taken]] = {
        game_id: [] for game_id in games.filter(voided_at=None).values_list("id", flat=True)
    }
    now = clock.now()
    stamps.touch(taken, voided_at=now, updated_at=now)
    seats = Seat.objects.filter(game__in=taken, game__decks="", user__isnull=False)
    counted = list(seats.select_related("game", "user").order_by("number"))
    for seat in counted:
        assert seat.user
        taken[seat.game_id].append(Taken(seat.user.pk, seat.user.username, seat.rating_change))
    services.take_back(counted)
    for hook in hooks.on_result_changed:
        hook(taken)
    return taken
