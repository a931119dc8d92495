"""Sanctions, each with a row. The caller checks who may, and writes the audit entry."""

from datetime import UTC, datetime
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.models.sanction import WITH_TERM, Appeal, Sanction
from config.api.problems import Problem
from config.languages import times

Kind = Sanction.Kind
# `muted_until` has no value for "never", so a mute for good ends here.
_FAR_FUTURE = datetime(9999, 1, 1, tzinfo=UTC)
_SUSPENSION = ["suspended_at", "suspended_until", "suspension_reason"]


def impose(user: User, kind: Kind, reason: str, by: User | None, **more: Any) -> Sanction:
    """Adds the row, which replaces one of its kind that is in force. Warnings only add up."""
    if kind != Kind.WARNING and not end(user, kind):
        # An appeal against one that has run out must not pass for an appeal against this.
        lapse_appeals(user)
    return Sanction.objects.create(
        user=user, kind=kind, reason=reason, by=by, at=timezone.now(), **more
    )


def end(user: User, kind: Kind) -> bool:
    """Ends the sanction of this kind, and says whether one was in force."""
    return in_force(user, kind).update(ended_at=timezone.now()) > 0


def in_force(user: User, *kinds: str) -> QuerySet[Sanction]:
    return _all_in_force().filter(user=user, kind__in=kinds)


def _all_in_force() -> QuerySet[Sanction]:
    return Sanction.objects.filter(Q(until=None) | Q(until__gt=timezone.now()), ended_at=None)


def lapse_appeals(user: User | None = None) -> None:
    """Closes the open appeals, of one player or of all, that have nothing left to lift."""
    alike = _all_in_force().filter(user=OuterRef("sanction__user"), kind=OuterRef("sanction__kind"))
    moot = Appeal.objects.filter(~Exists(alike), status=Appeal.Status.OPEN)
    # Read first, since on SQLite even an update of no rows waits for every other writer.
    if ids := [each.pk for each in (moot.filter(sanction__user=user) if user else moot)]:
        still_open = Appeal.objects.filter(pk__in=ids, status=Appeal.Status.OPEN)
        still_open.update(status=Appeal.Status.LAPSED, decided_at=timezone.now())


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
    lapse_appeals(user)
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
    lapse_appeals(user)
    user.suspended_at, user.suspended_until, user.suspension_reason = None, None, ""
    user.save(update_fields=_SUSPENSION)


def length(until: datetime | None) -> str:
    return f"until {until.astimezone(UTC):%Y-%m-%d %H:%M} UTC" if until else "for good"


def suspension_notice(user: User, **login: Any) -> Problem:
    until, reason = user.suspended_until, user.suspension_reason
    detail = _("This account is suspended for good. The reason given: {reason}")
    if until:
        detail = _("This account is suspended until {time}. The reason given: {reason}")
    detail = detail.format(time=until and times.written(until.astimezone(UTC)), reason=reason)
    appeal = Appeal.objects.filter(sanction__in=in_force(user, Kind.SUSPENSION)).first()
    outcome = appeal and {"status": appeal.status, "answer": appeal.answer or None}
    return Problem("suspended", detail, reason=reason, until=until, appeal=outcome, **login)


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
