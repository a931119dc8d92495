"""Sanctions, each with a row. The caller checks who may, and writes the audit entry."""

from datetime import UTC, datetime
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.models.sanction import WITH_TERM, Appeal, Sanction
from config.api.problems import Problem

Kind = Sanction.Kind
# `muted_until` has no value for "never", so a mute for good ends here.
_FAR_FUTURE = datetime(9999, 1, 1, tzinfo=UTC)
_SUSPENSION = ["suspended_at", "suspended_until", "suspension_reason"]


def impose(user: User, kind: Kind, reason: str, by: User | None, **more: Any) -> Sanction:
    """Adds the row, which replaces one of its kind that is in force. Warnings only add up."""
    if kind != Kind.WARNING:
        end(user, kind)
    return Sanction.objects.create(
        user=user, kind=kind, reason=reason, by=by, at=timezone.now(), **more
    )


def end(user: User, kind: Kind) -> bool:
    """Ends the sanction of this kind, and says whether one was in force."""
    return in_force(user, kind).update(ended_at=timezone.now()) > 0


def in_force(user: User, *kinds: str) -> QuerySet[Sanction]:
    running = Q(until=None) | Q(until__gt=timezone.now())
    return Sanction.objects.filter(running, user=user, kind__in=kinds, ended_at=None)


@transaction.atomic
def mute(
    user: User, until: datetime | None, reason: str, by: User | None = None, shown: bool = False
) -> None:
    """Mutes the account, for good if `until` is None."""
    impose(user, Kind.MUTE, reason, by, until=until, reason_shown=shown)
    user.muted_until = until or _FAR_FUTURE
    user.save(update_fields=["muted_until"])


@transaction.atomic
def unmute(user: User) -> None:
    end(user, Kind.MUTE)
    user.muted_until = None
    user.save(update_fields=["muted_until"])


@transaction.atomic
def suspend(user: User, until: datetime | None, reason: str, by: User | None = None) -> None:
    """Suspends the account, for good if `until` is None.

    Tokens are kept, so that their holder can be told why.
    """
    since = impose(user, Kind.SUSPENSION, reason, by, until=until).at
    user.suspended_at, user.suspended_until, user.suspension_reason = since, until, reason
    user.save(update_fields=_SUSPENSION)


@transaction.atomic
def lift(user: User) -> None:
    end(user, Kind.SUSPENSION)
    user.suspended_at, user.suspended_until, user.suspension_reason = None, None, ""
    user.save(update_fields=_SUSPENSION)


def length(until: datetime | None) -> str:
    return f"until {until.astimezone(UTC):%Y-%m-%d %H:%M} UTC" if until else "for good"


def suspension_notice(user: User) -> Problem:
    until, reason = user.suspended_until, user.suspension_reason
    detail = f"This account is suspended {length(until)}. The reason given: {reason}"
    # A suspended player who has no token hears the outcome of their appeal here.
    appeal = Appeal.objects.filter(sanction__in=in_force(user, Kind.SUSPENSION)).first()
    outcome = appeal and {"status": appeal.status, "answer": appeal.answer or None}
    return Problem("suspended", detail, reason=reason, until=until, appeal=outcome)


def appealable(user: User) -> list[Sanction]:
    """The suspension and the mute in force, in that order, with any appeal against each."""
    found = in_force(user, *WITH_TERM).select_related("appeal")
    return sorted(found, key=lambda sanction: WITH_TERM.index(Kind(sanction.kind)))


def describe(sanction: Sanction) -> dict[str, Any]:
    """As the player may see it, who is not told which moderator it was."""
    appeal: Appeal | None = getattr(sanction, "appeal", None)
    return {
        "id": sanction.pk,
        "kind": sanction.kind,
        "reason": sanction.reason if sanction.reason_shown else None,
        "since": sanction.at,
        "until": sanction.until,
        "appeal": appeal
        and {
            "text": appeal.text,
            "at": appeal.at,
            "status": appeal.status,
            "answer": appeal.answer or None,
        },
    }
