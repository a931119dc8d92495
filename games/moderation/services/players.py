"""Warning, muting and suspending a player, and what an administrator does at a player's request."""

from datetime import UTC, datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.auth import passwords
from accounts.models import Notice, Sanction, User
from accounts.sanctions import audit
from accounts.sanctions import services as sanctions
from games.moderation import guards
from games.moderation.guards import Forbidden, Refused
from games.moderation.services.notices import tell
from games.personal_data import deletion


@transaction.atomic
def warn(actor: User, user_id: int, reason: str) -> None:
    """Warns a player, who reads the reason and must acknowledge it in the web client."""
    user, reason = guards.sanctionable(actor, user_id, reason)
    sanctions.impose(user, Sanction.Kind.WARNING, reason, actor)
    audit.record(actor, "warn", reason, user=user)
    tell(user, Notice.Kind.WARNING, gettext_noop("A moderator has warned you."), reason)


@transaction.atomic
def mute(
    actor: User, user_id: int, until: datetime | None, reason: str, shown: bool = False
) -> None:
    """Mutes a player, for good if `until` is None. They read the reason only if it is `shown`."""
    user, reason = guards.sanctionable(actor, user_id, reason)
    audit.record(actor, "mute", reason, user=user, subject=_term(until))
    sanctions.mute(user, until, reason, actor, shown)
    tell(user, Notice.Kind.MUTED, reason=reason if shown else "", until=until)


@transaction.atomic
def unmute(actor: User, user_id: int, reason: str) -> None:
    user, reason = guards.sanctionable(actor, user_id, reason)
    if not user.muted:
        raise Refused("This player is not muted.")
    sanctions.unmute(user)
    audit.record(actor, "lift_mute", reason, user=user)
    tell(user, Notice.Kind.LIFTED, gettext_noop("A moderator has lifted your mute."))


@transaction.atomic
def suspend(actor: User, user_id: int, until: datetime | None, reason: str) -> None:
    """Suspends a player, who reads the reason.

    With `until` None it is for good, and also forfeits their running games.
    """
    user, reason = guards.sanctionable(actor, user_id, reason)
    audit.record(actor, "suspend", reason, user=user, subject=_term(until))
    sanctions.suspend(user, until, reason, actor)
    tell(user, Notice.Kind.SUSPENDED, reason=reason, until=until)
    if until is None:
        deletion.withdraw(user)
    else:
        # Whoever filled one of these tables would win on timeouts.
        deletion.leave_waiting_tables(user)
        # The moderator may have done just that since the first check.
        guards.require_no_opponent(actor, user)


@transaction.atomic
def lift_suspension(actor: User, user_id: int, reason: str) -> None:
    user, reason = guards.sanctionable(actor, user_id, reason)
    if not user.suspended:
        raise Refused("This player is not suspended.")
    sanctions.lift(user)
    audit.record(actor, "lift_suspension", reason, user=user)
    tell(user, Notice.Kind.LIFTED, gettext_noop("A moderator has lifted your suspension."))


@transaction.atomic
def delete_account(actor: User, user_id: int, reason: str) -> None:
    """Deletes an account at its owner's request, just as if they had done it themselves."""
    guards.require(actor, guards.ADMINISTER)
    reason = guards.stated(reason)
    user = guards.target(actor, user_id)
    audit.record(actor, "delete_account", reason, user=user)
    deletion.delete_account(user)


@transaction.atomic
def reset_link(actor: User, user_id: int, reason: str) -> str:
    """Makes a link that sets a member's password.

    Whoever holds the link can become the member, and so see what the member sees.
    """
    guards.require(actor, guards.ADMINISTER)
    reason = guards.stated(reason)
    user = guards.target(actor, user_id)
    # A moderator's account could look into the administrator's own games.
    if user.is_staff:
        raise Forbidden("For a moderator, the operator runs: eights manage changepassword NAME")
    if user.email and user.email_confirmed:
        raise Refused("This member has a confirmed address, and can ask for a link by mail.")
    audit.record(actor, "reset_link", reason, user=user)
    return passwords.reset_link(user)


def _term(until: datetime | None) -> str:
    if until is None:
        return "until:never"
    if until <= timezone.now():
        raise Refused("That time has already passed.")
    return f"until:{until.astimezone(UTC):%Y-%m-%dT%H:%MZ}"
