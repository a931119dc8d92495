"""Inviting one person to the server, and taking that back."""

from django.db import transaction

from accounts.auth import invitations
from accounts.models import ServerInvitation, User
from accounts.sanctions import audit
from games.moderation import guards


@transaction.atomic
def invite(actor: User, reason: str) -> str:
    """Gives the link, which is not kept."""
    guards.require(actor, guards.ADMINISTER)
    return invitations.issue(actor, guards.stated(reason))


@transaction.atomic
def withdraw(actor: User, invitation_id: int, reason: str) -> None:
    guards.require(actor, guards.ADMINISTER)
    reason = guards.stated(reason)
    if not ServerInvitation.objects.filter(pk=invitation_id).delete()[0]:
        raise guards.Refused("This invitation has been used or withdrawn, or has expired.")
    audit.record(actor, "withdraw_invitation", reason, subject=invitations.subject(invitation_id))
