"""Blocking a player, and what that does to tables that have not started."""

from contextlib import suppress
from functools import partial

from django.db import transaction

from accounts.models import Block, User
from accounts.profile import blocks
from games.models import Seat, Status
from games.play.draft import Draft
from games.play.writing import change
from games.store import locks
from games.store.damage import Damaged


@transaction.atomic
def block(user: User, username: str) -> tuple[Block, bool]:
    """The block, and whether it is new. Invitations that it makes useless are withdrawn."""
    # Seating either of them takes that one's lock, and so comes wholly before or after.
    other = User.objects.named(username) or user
    locks.take(accounts=[user.pk, other.pk])
    made, new = blocks.block(user, username)
    mine = Seat.objects.filter(user=user, status=Status.WAITING)
    shared = Seat.objects.filter(user=made.blocked_id, game__in=mine.values("game"))
    game_ids = list(shared.values_list("game_id", flat=True))
    locks.take(games=game_ids)
    for game_id in game_ids:
        with suppress(Damaged):
            change(game_id, partial(_withdraw_invitation, user.pk, made.blocked_id))
    return made, new


def _withdraw_invitation(blocker: int, blocked: int, draft: Draft) -> None:
    table = draft.table
    if table.status != Status.WAITING:
        return
    for guest, other in ((blocker, blocked), (blocked, blocker)):
        seat = table.place_of(guest)
        if seat is not None and guest not in table.seated_ids and other in table.seated_ids:
            draft.free(seat, removed=guest == blocked)
