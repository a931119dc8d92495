"""Muting and suspending a player, and letting one back in who has lost their password."""

from datetime import UTC, datetime

from django.db import transaction
from django.utils import timezone

from accounts import audit, passwords, sanctions
from accounts.models import User
from games.services import closing
from games.services.moderation import guards
from games.services.moderation.guards import Forbidden, Refused
from games.services.yielding import yielding

# `muted_until` has no value for "never", so a mute for good ends here.
FOR_GOOD = datetime(9999, 1, 1, tzinfo=UTC)


@transaction.atomic
def mute(actor: User, user_id: int, until: datetime | None, reason: str) -> None:
    """For good if `until` is None."""
    user, reason = _sanctionable(actor, user_id, reason)
    sanctions.mute(user, until or FOR_GOOD)
    audit.record(actor, "mute", reason, user=user, subject=_term(until))


@transaction.atomic
def unmute(actor: User, user_id: int, reason: str) -> None:
    user, reason = _sanctionable(actor, user_id, reason)
    if not user.muted:
        raise Refused("This player is not muted.")
    sanctions.unmute(user)
    audit.record(actor, "lift_mute", reason, user=user)


@yielding
def suspend(actor: User, user_id: int, until: datetime | None, reason: str) -> None:
    """For good if `until` is None, which also forfeits running games. They read the reason."""
    user, reason = _sanctionable(actor, user_id, reason)
    guards.require_no_opponent(actor, user)
    audit.record(actor, "suspend", reason, user=user, subject=_term(until))
    sanctions.suspend(user, until, reason)
    if until is None:
        closing.withdraw(user)
    else:
        # Whoever filled one of these tables would win on timeouts.
        closing.leave_waiting_tables(user)
        # The moderator may have done just that since the first check.
        guards.require_no_opponent(actor, user)


@transaction.atomic
def lift_suspension(actor: User, user_id: int, reason: str) -> None:
    user, reason = _sanctionable(actor, user_id, reason)
    if not user.suspended:
        raise Refused("This player is not suspended.")
    sanctions.lift(user)
    audit.record(actor, "lift_suspension", reason, user=user)


@transaction.atomic
def reset_link(actor: User, user_id: int, reason: str) -> str:
    """Whoever holds the link can become the member, and so see what the member sees."""
    guards.require(actor, guards.ADMINISTER)
    reason = guards.stated(reason)
    user = guards.target(actor, user_id)
    guards.require_no_opponent(actor, user)
    # A moderator's account could look into the administrator's own games.
    if user.is_staff:
        raise Forbidden("For a moderator, the operator runs: eights manage changepassword NAME")
    if user.email and user.email_confirmed:
        raise Refused("This member has a confirmed address, and can ask for a link by mail.")
    audit.record(actor, "reset_link", reason, user=user)
    return passwords.reset_link(user)


def _sanctionable(actor: User, user_id: int, reason: str) -> tuple[User, str]:
    guards.require(actor, guards.SANCTION_PLAYER)
    return guards.target(actor, user_id), guards.stated(reason)


def _term(until: datetime | None) -> str:
    if until is None:
        return "until:never"
    if until <= timezone.now():
        raise Refused("That time has already passed.")
    return f"until:{until.astimezone(UTC):%Y-%m-%dT%H:%MZ}"
