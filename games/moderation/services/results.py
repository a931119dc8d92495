"""Taking back what finished games did to ratings and statistics."""

from collections import defaultdict
from collections.abc import Collection
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import Notice, User
from accounts.sanctions import audit
from games.models import Game, Status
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
def void_between(actor: User, user_id: int, other_id: int, reason: str) -> int:
    """Voids every rated game in which both sat, and says how many."""
    guards.require(actor, guards.MODERATE_GAME)
    if user_id == other_id:
        raise Refused("Name another account: that is this one.")
    game_ids = list(suspicion.rated_between(user_id, other_id).values_list("id", flat=True))
    if voided := _void_all(actor, game_ids, reason, User.objects.get(pk=user_id)):
        return voided
    raise Refused("These two have no rated game together that still counts.")


def _void_all(
    actor: User, game_ids: Collection[UUID], reason: str, user: User | None = None
) -> int:
    reason = guards.stated(reason)
    guards.require_impartial(actor, game_ids)
    voided = voiding.void_all(game_ids)
    audit.record_each(actor, "void_game", reason, (f"game:{each}" for each in voided), user=user)
    changes: dict[int, dict[UUID, int]] = defaultdict(dict)
    for game_id, seats in voided.items():
        for taken in seats:
            changes[taken.user_id][game_id] = taken.rating or 0
    notices.leave_all(_notice(user_id, by_game) for user_id, by_game in changes.items())
    return len(voided)


def _notice(user_id: int, changes: dict[UUID, int]) -> Notice:
    """One notice for all of a player's voided games, which may be hundreds."""
    text = f"A moderator has voided {len(changes)} of your games, and taken back the statistics."
    if total := sum(changes.values()):
        text += f" A change of {total:+} to your rating is taken back too."
    only_game = next(iter(changes)) if len(changes) == 1 else None
    kind = Notice.Kind.GAME_VOIDED
    return Notice(user_id=user_id, kind=kind, text=text, game_id=only_game, at=timezone.now())
