"""Who wants nothing to do with whom."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import limits
from accounts.limits import Quota
from accounts.models import Block, User
from config.api.problems import Problem, invalid


def between(user_id: int, other_ids: Iterable[int]) -> set[int]:
    """Those of `other_ids` who block this user, or whom this user blocks."""
    others = list(other_ids)
    pairs = Block.objects.filter(
        Q(blocker=user_id, blocked__in=others) | Q(blocked=user_id, blocker__in=others)
    ).values_list("blocker", "blocked")
    return {blocked if blocker == user_id else blocker for blocker, blocked in pairs}


def made_by(user: User) -> QuerySet[Block]:
    return user.blocks.filter(blocked__deleted_at=None).select_related("blocked")


@transaction.atomic
def block(user: User, username: str) -> tuple[Block, bool]:
    """The block, and whether it is new."""
    other = User.objects.named(username)
    if other is None:
        raise invalid("username", _("Nobody has that name. Check its spelling."))
    if other.id == user.id:
        raise invalid("username", _("You cannot block yourself."))
    # One at a time for each account, so that the count below is exact.
    User.objects.locked(user.id)
    made, new = Block.objects.get_or_create(blocker=user, blocked=other)
    most = limits.quota(Quota.BLOCKS)
    if new and most is not None and made_by(user).count() > most:
        detail = ngettext(
            "You may block {count} player. Unblock one first.",
            "You may block {count} players. Unblock one first.",
            most,
        )
        raise Problem("too_many_blocks", detail.format(count=most))
    return made, new


def unblock(user: User, username: str) -> None:
    other = User.objects.named(username)
    if other is None:
        raise Problem("not_found", _("Nobody has that name. GET /api/v1/me/blocks/ lists yours."))
    user.blocks.filter(blocked=other).delete()


def describe(made: Block) -> dict[str, Any]:
    return {"username": made.blocked.username, "created_at": made.created_at}
