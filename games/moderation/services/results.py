"""Taking back what finished games did to ratings and statistics."""

from collections import defaultdict
from collections.abc import Collection
from itertools import groupby
from operator import itemgetter
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import Notice, User
from accounts.sanctions import audit
from games.models import Game, Seat, Status
from games.moderation import guards
from games.moderation.guards import Refused
from games.moderation.selectors import suspicion
from games.moderation.services import notices
from games.ratings import voiding


@transaction.atomic
def void(actor: User, game_id: UUID, reason: str) -> None:
    guards.require(actor, guards.MODERATE_GAME)
    if Game.objects.get(pk=game_id).status != Status.FINISHED:
        raise Refused("Only a game that was played to its finish can be voided.")
    if not _void_all(actor, [game_id], reason):
        raise Refused("This game is already voided.")


@transaction.atomic
def void_between(
    actor: User, user_id: int, other_id: int, reason: str, seen: int | None = None
) -> int:
    """Voids every rated game in which both sat, and says how many.

    `seen` is the number that the moderator was shown.
    """
    guards.require(actor, guards.MODERATE_GAME)
    if user_id == other_id:
        raise Refused("Name two accounts.")
    game_ids = list(suspicion.rated_between(user_id, other_id).values_list("id", flat=True))
    if game_ids and seen not in (None, len(game_ids)):
        raise Refused("Their games have changed since you opened this form. Read it again.")
    if voided := _void_all(actor, game_ids, reason):
        return voided
    raise Refused("These two have no rated game together that still counts.")


def _void_all(actor: User, game_ids: Collection[UUID], reason: str) -> int:
    reason = guards.stated(reason)
    guards.require_impartial(actor, game_ids)
    voided = voiding.void_all(game_ids)
    _audit(actor, voided, reason)
    changes: dict[int, dict[UUID, int]] = defaultdict(dict)
    for game_id, seats in voided.items():
        for taken in seats:
            changes[taken.user_id][game_id] = taken.rating or 0
    notices.leave_all(_notice(user_id, by_game) for user_id, by_game in changes.items())
    return len(voided)


def _audit(actor: User, game_ids: Collection[UUID], reason: str) -> None:
    """Puts each game in the audit trail of everyone who played it."""
    seats = Seat.objects.filter(game__in=game_ids, user__isnull=False).order_by("user", "game")
    for user_id, own in groupby(seats.values_list("user", "game"), key=itemgetter(0)):
        subjects = (f"game:{game_id}" for _, game_id in own)
        audit.record_each(actor, "void_game", reason, subjects, user=User(pk=user_id))


def _notice(user_id: int, changes: dict[UUID, int]) -> Notice:
    """One notice for all of a player's voided games, which may be hundreds."""
    facts = {"games": len(changes), "rating_change": sum(changes.values())}
    only_game = next(iter(changes)) if len(changes) == 1 else None
    kind = Notice.Kind.GAME_VOIDED
    return Notice(user_id=user_id, kind=kind, facts=facts, game_id=only_game, at=timezone.now())
