"""Who may moderate. Each right given or taken has an audit entry of its own."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth.models import Group, Permission
from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User
from accounts.sanctions import audit
from games.moderation import guards
from games.moderation.guards import Refused

MODERATORS = "Moderators"
MODERATORS_MAY = (
    *("games.view_game", "games.view_chatmessage", "games.view_report"),
    *("accounts.view_user", "accounts.view_auditentry"),
    *(guards.MODERATE_GAME, guards.SANCTION_PLAYER, guards.HIDE_MESSAGE, guards.CLOSE_REPORT),
)


def grantable() -> QuerySet[Permission]:
    """The permissions that the admin offers. Django makes others, but no page honours them."""
    return _named(*MODERATORS_MAY, guards.SEE_HIDDEN_CARDS)


@transaction.atomic
def moderators() -> Group:
    """The Moderators group.

    It is filled only when it is made, so that an administrator's changes to it last.
    """
    group, made = Group.objects.get_or_create(name=MODERATORS)
    if made:
        group.permissions.set(_named(*MODERATORS_MAY))
    return group


@transaction.atomic
def set_rights(
    actor: User,
    user_id: int,
    groups: Iterable[Group],
    permissions: Iterable[Permission],
    reason: str,
) -> None:
    guards.require(actor, guards.ADMINISTER)
    if not _set(actor, guards.target(actor, user_id), set(groups), set(permissions), reason):
        raise Refused("These are the rights that the account already has.")


@transaction.atomic
def appoint(user_id: int, reason: str, *, see_hidden_cards: bool | None = None) -> bool:
    """Makes an account a moderator, for the operator. Says whether anything changed.

    With `see_hidden_cards` None, that permission stays as it is.
    """
    user = guards.locked(user_id)
    permissions = set(user.user_permissions.all())
    if see_hidden_cards is not None:
        look = set(_named(guards.SEE_HIDDEN_CARDS))
        permissions = permissions | look if see_hidden_cards else permissions - look
    return _set(None, user, {*user.groups.all(), moderators()}, permissions, reason)


@transaction.atomic
def remove(user_id: int, reason: str) -> bool:
    """Takes away every group and permission, for the operator."""
    return _set(None, guards.locked(user_id), set(), set(), reason)


@transaction.atomic
def add_group(actor: User, name: str, permissions: Iterable[Permission], reason: str) -> None:
    guards.require(actor, guards.ADMINISTER)
    reason = guards.stated(reason)
    group, made = Group.objects.get_or_create(name=name)
    if not made:
        raise Refused("There is already a group with that name.")
    audit.record(actor, "add_group", reason, subject=f"group:{group.pk}")
    _replace(group.permissions, set(permissions), actor, reason, within=f"group:{group.pk} ")


@transaction.atomic
def set_group(actor: User, group_id: int, permissions: Iterable[Permission], reason: str) -> None:
    guards.require(actor, guards.ADMINISTER)
    reason = guards.stated(reason)
    group = Group.objects.select_for_update().get(pk=group_id)
    if not _replace(
        group.permissions, set(permissions), actor, reason, within=f"group:{group.pk} "
    ):
        raise Refused("These are the permissions that the group already has.")


def _set(
    actor: User | None, user: User, groups: set[Group], permissions: set[Permission], reason: str
) -> bool:
    """Replaces an account's rights. It may log in to the admin for as long as it has any."""
    reason = guards.stated(reason)
    changes = _replace(user.groups, groups, actor, reason, user=user)
    changes += _replace(user.user_permissions, permissions, actor, reason, user=user)
    staff = bool(groups or permissions or user.is_superuser)
    if staff and user.is_guest:
        # Any of a guest's logins, however old, could choose the password and the second factor.
        raise Refused(f"{user} is a guest, and must keep the account before it can have rights.")
    if staff != user.is_staff:
        User.objects.filter(pk=user.pk).update(is_staff=staff)
        if not changes:
            audit.record(actor, "grant" if staff else "revoke", reason, user=user, subject="staff")
        return True
    return changes > 0


def _replace(
    relation: Any,
    wanted: set[Group] | set[Permission],
    actor: User | None,
    reason: str,
    *,
    user: User | None = None,
    within: str = "",
) -> int:
    held = set(relation.all())
    changes = [("grant" if right in wanted else "revoke", _tag(right)) for right in held ^ wanted]
    relation.set(wanted)
    for action, tag in sorted(changes):
        audit.record(actor, action, reason, user=user, subject=within + tag)
    return len(changes)


def _tag(right: Group | Permission) -> str:
    return f"group:{right.pk}" if isinstance(right, Group) else f"permission:{right.codename}"


def _named(*names: str) -> QuerySet[Permission]:
    wanted = Q()
    for name in names:
        app, _, codename = name.partition(".")
        wanted |= Q(content_type__app_label=app, codename=codename)
    return Permission.objects.filter(wanted)
