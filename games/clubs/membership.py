"""Joining a club and leaving it, and what its admins do to its members."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import players
from accounts.models import Block, User
from config import clock
from config.api.problems import Problem, invalid
from games.clubs import departures, messages, ownership, selectors, services
from games.clubs.models import Club, Member, Role
from games.play.writing import once
from games.store import locks
from games.store.receipts import Done, Key


def join(club_id: UUID, user_id: int, invite_code: str, key: Key | None = None) -> None:
    def write() -> Done:
        players.lock_active(user_id)
        if selectors.members(club_id).filter(user=user_id).exists():
            return Done(club_id)
        # Asked before the lock too, so that a stranger cannot hold a club up.
        selectors.linked(club_id, invite_code)
        selectors.lock(club_id)
        club = selectors.linked(club_id, invite_code)
        if club.members.filter(user=user_id).exists():
            raise Problem(
                "removed", _("You were removed from this club. An admin can let you back.")
            )
        services.require_under_quota(user_id)
        _require_room(club_id)
        club.members.create(user_id=user_id, joined_at=clock.now())
        ownership.settle(club_id)
        return Done(club_id)

    once(key, write)


def leave(club_id: UUID, user_id: int, key: Key | None = None) -> None:
    def write() -> Done:
        locks.take(accounts=[user_id])
        selectors.member(club_id, user_id)
        with departures.departing(club_id, user_id):
            selectors.member(club_id, user_id).delete()
        return Done(club_id)

    once(key, write)
    departures.leave_tables(user_id)


def remove(club_id: UUID, admin_id: int, username: str) -> None:
    """Takes a member out, who cannot join again by themselves. A repeat changes nothing."""
    with transaction.atomic():
        user_id = _locked_account(club_id, admin_id, username)
        if _subject(club_id, admin_id, user_id)[1].removed:
            return
        with departures.departing(club_id, user_id):
            _admin, member = _subject(club_id, admin_id, user_id)
            if member.role == Role.OWNER:
                raise invalid("username", _("That is you. To go, leave the club."))
            member.role, member.removed = Role.MEMBER, True
            member.save()
            messages.notify(messages.REMOVED, [user_id])
    departures.leave_tables(user_id)


@transaction.atomic
def set_role(club_id: UUID, admin_id: int, username: str, role: Role) -> Member:
    """Gives a member a role, and lets them back in if they were removed."""
    user_id = _locked_account(club_id, admin_id, username)
    selectors.lock(club_id)
    actor, member = _subject(club_id, admin_id, user_id)
    if role != Role.MEMBER:
        selectors.require_owner(actor)
    if member.removed:
        _readmit(member, admin_id)
    if role == member.role:
        return member
    if member.role == Role.OWNER:
        raise invalid("role", _("A club needs an owner. Give that role to another member instead."))
    if role != Role.OWNER:
        ownership.appoint(member, role)
    elif ownership.suspended_for_good(member.user):
        raise invalid("role", _("That member is suspended for good, and cannot own a club."))
    else:
        ownership.hand_over(member, Role.ADMIN)
    return member


def _readmit(member: Member, admin_id: int) -> None:
    if Block.objects.filter(blocker=member.user_id, blocked=admin_id).exists():
        raise Problem("blocked", _("A block keeps you from bringing this player back."))
    _require_room(member.club_id)
    try:
        services.require_under_quota(member.user_id)
    except Problem:
        raise Problem(
            "too_many_clubs", _("That player is in as many clubs as one can be.")
        ) from None
    member.removed, member.joined_at = False, clock.now()
    member.save()
    messages.notify(messages.READMITTED, [member.user_id])


def _locked_account(club_id: UUID, admin_id: int, username: str) -> int:
    """Locks the admin's account and the member's, and gives the member's."""
    selectors.admin(club_id, admin_id)
    user = User.objects.named(username)
    if user is None or not Member.objects.filter(club=club_id, user=user).exists():
        raise _no_such_member()
    locks.take(accounts=[admin_id, user.pk])
    players.lock_active(admin_id)
    return user.pk


def _subject(club_id: UUID, admin_id: int, user_id: int) -> tuple[Member, Member]:
    """The admin and the member whom they act on. Only the owner acts on an admin."""
    actor = selectors.admin(club_id, admin_id)
    member = Member.objects.filter(club=club_id, user=user_id).select_related("user").first()
    if member is None:
        raise _no_such_member()
    if member.role != Role.MEMBER:
        selectors.require_owner(actor)
    return actor, member


def _no_such_member() -> Problem:
    return Problem("not_found", _("No member of this club has that name. Check its spelling."))


def _require_room(club_id: UUID) -> None:
    if selectors.members(club_id).count() >= Club.MAX_MEMBERS:
        # Translators: "It" is a club.
        detail = ngettext(
            "It has {count} member, which is the most.",
            "It has {count} members, which is the most.",
            Club.MAX_MEMBERS,
        )
        raise Problem("club_full", detail.format(count=Club.MAX_MEMBERS))
