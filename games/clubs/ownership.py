"""Keeps exactly one owner in every club that has members."""

from datetime import datetime
from uuid import UUID

from accounts.models import User
from config import clock
from games.clubs import messages, selectors, services
from games.clubs.models import Member, Role


def settle(club_id: UUID) -> Member | None:
    """Gives a locked club the owner that it should have, or deletes it if nobody is left.

    Someone who is suspended for good owns a club only while nobody else could.
    """
    owner = selectors.owner(club_id)
    if owner and not suspended_for_good(owner.user):
        return owner
    heir = min(selectors.members(club_id).select_related("user"), key=_claim, default=None)
    if heir is None:
        services.erase(club_id)
    elif owner and suspended_for_good(heir.user):
        return owner
    else:
        hand_over(heir, Role.MEMBER)
    return heir


def hand_over(heir: Member, old_owner_becomes: Role) -> None:
    """Makes a member of a locked club its owner."""
    selectors.members(heir.club_id).filter(role=Role.OWNER).update(role=old_owner_becomes)
    appoint(heir, Role.OWNER)
    messages.tell_new_owner(heir)


def appoint(member: Member, role: Role) -> None:
    if member.role == Role.MEMBER:
        member.appointed_at = clock.now()
    member.role = role
    member.save()


def suspended_for_good(user: User) -> bool:
    return user.suspended_at is not None and user.suspended_until is None


def _claim(member: Member) -> tuple[bool, bool, datetime, int]:
    """Sorts the longest-standing admin first, and after the admins the longest-standing member."""
    appointed_at = None if member.role == Role.MEMBER else member.appointed_at
    since = appointed_at or member.joined_at
    return suspended_for_good(member.user), appointed_at is None, since, member.pk
