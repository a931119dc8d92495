"""An administrator's invitation to the server, which makes one account."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import links
from accounts.digests import digest, new_secret
from accounts.models import ServerInvitation, User
from accounts.sanctions import audit
from config.api.problems import Problem

DAYS = 7


def issue(administrator: User, reason: str) -> str:
    """Makes an invitation, and gives its link. Call it in a transaction."""
    code = new_secret()
    entry = audit.record(administrator, "invite", reason)
    ends = timezone.now() + timedelta(days=DAYS)
    invitation = ServerInvitation.objects.create(digest=digest(code), entry=entry, expires_at=ends)
    entry.subject = subject(invitation.pk)
    entry.save(update_fields=["subject"])
    return links.url("invited", code)


def subject(invitation_id: int) -> str:
    """How the audit log names an invitation."""
    return f"invitation:{invitation_id}"


def waiting() -> QuerySet[ServerInvitation]:
    """The invitations that still work. One ends when its maker is no longer an administrator."""
    administrators = User.objects.in_good_standing().filter(is_superuser=True)
    return ServerInvitation.objects.filter(
        expires_at__gt=timezone.now(), entry__actor__in=administrators
    ).select_related("entry__actor")


def find(typed: str) -> ServerInvitation | None:
    """The invitation with this code, or with this whole link."""
    code = typed.strip().rstrip("/").rpartition("/")[2].lower()
    return waiting().filter(digest=digest(code)).first() if code else None


def use_up(invitation: ServerInvitation | None, newcomer: User) -> None:
    """Spends the invitation, if there is one. Call it in the transaction that makes the account."""
    if invitation is None:
        return
    if not ServerInvitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise spent()
    made = invitation.entry
    audit.record(made.actor, "admit", made.reason, user=newcomer, subject=made.subject)


def spent() -> Problem:
    return Problem(
        "registration_closed",
        _("This invitation is incomplete, used or expired. Ask whoever sent it for a new one."),
    )
