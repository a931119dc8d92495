"""Muting and suspending. The caller checks who may, and writes the audit entry."""

from datetime import UTC, datetime

from django.utils import timezone

from accounts.models import User
from config.http.problems import Problem

_SUSPENSION = ["suspended_at", "suspended_until", "suspension_reason"]


def mute(user: User, until: datetime) -> None:
    user.muted_until = until
    user.save(update_fields=["muted_until"])


def unmute(user: User) -> None:
    user.muted_until = None
    user.save(update_fields=["muted_until"])


def suspend(user: User, until: datetime | None, reason: str) -> None:
    """For good if `until` is None. Tokens are kept, so that their holder can be told why."""
    user.suspended_at, user.suspended_until, user.suspension_reason = timezone.now(), until, reason
    user.save(update_fields=_SUSPENSION)


def lift(user: User) -> None:
    user.suspended_at, user.suspended_until, user.suspension_reason = None, None, ""
    user.save(update_fields=_SUSPENSION)


def suspension_notice(user: User) -> Problem:
    until, reason = user.suspended_until, user.suspension_reason
    length = f"until {until.astimezone(UTC):%Y-%m-%d %H:%M} UTC" if until else "for good"
    detail = f"This account is suspended {length}. The reason given: {reason}"
    return Problem("suspended", detail, reason=reason, until=until)
