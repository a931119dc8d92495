"""A muted or suspended player appeals, once for each sanction, and a moderator decides."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Appeal, Notice, Sanction, User
from accounts.sanctions import audit
from accounts.sanctions import services as sanctions
from config.api.problems import Problem
from games.moderation import guards
from games.moderation.guards import Forbidden, Refused
from games.moderation.services import notices
from games.play.writing import once
from games.store import locks
from games.store.receipts import Done, Key


def file(user: User, text: str, kind: str | None = None, key: Key | None = None) -> Sanction:
    """Appeals against the sanction of that kind, or else the gravest that has no appeal yet."""

    def write() -> Done:
        locks.take(accounts=[user.pk])
        in_force = [each for each in sanctions.appealable(user) if kind in (None, each.kind)]
        if not in_force:
            what = kind or "mute or suspension"
            raise Problem("not_sanctioned", f"You are under no {what}, so there is none to appeal.")
        sanction = next((each for each in in_force if not hasattr(each, "appeal")), None)
        if sanction is None:
            raise Problem("already_appealed", "You have appealed already. Each sanction gets one.")
        appeal = Appeal.objects.create(sanction=sanction, text=text, at=timezone.now())
        judges = list(_other_judges(sanction).values_list("pk", flat=True))
        notices.announce_appeal(appeal, judges or filter(None, [sanction.by_id]))
        return Done(None, sanction.pk)

    return Sanction.objects.select_related("appeal").get(pk=once(key, write).first)


def require_may_decide(actor: User, sanction: Sanction) -> None:
    guards.require(actor, guards.SANCTION_PLAYER)
    guards.require_may_act_on(actor, sanction.user)
    if sanction.by_id == actor.pk and _other_judges(sanction).exists():
        raise Forbidden(f"You imposed this {sanction.kind}, so another moderator must decide.")


def grant(actor: User, appeal_id: int, reason: str) -> None:
    """Lifts the sanction, if it is still in force. The player reads the reason."""
    _decide(actor, appeal_id, Appeal.Status.GRANTED, reason)


def refuse(actor: User, appeal_id: int, reason: str) -> None:
    _decide(actor, appeal_id, Appeal.Status.REFUSED, reason)


@transaction.atomic
def _decide(actor: User, appeal_id: int, status: Appeal.Status, reason: str) -> None:
    sanction = Sanction.objects.get(appeal=appeal_id)
    user = sanction.user = guards.locked(sanction.user_id)
    require_may_decide(actor, sanction)
    reason = guards.stated(reason)
    waiting = Appeal.objects.filter(pk=appeal_id, status=Appeal.Status.OPEN)
    if not waiting.update(status=status, answer=reason, decided_at=timezone.now()):
        raise Refused("This appeal is already decided.")
    granted = status == Appeal.Status.GRANTED
    if not sanctions.in_force(user, sanction.kind).filter(pk=sanction.pk).exists():
        result = "It had already ended, or been replaced."
    elif granted:
        (sanctions.unmute if sanction.kind == Sanction.Kind.MUTE else sanctions.lift)(user)
        result = "It is lifted."
    else:
        result = f"It stays, {sanctions.length(sanction.until)}."
    action = "grant_appeal" if granted else "refuse_appeal"
    audit.record(actor, action, reason, user=user, subject=f"appeal:{appeal_id}")
    kind = Notice.Kind.APPEAL_GRANTED if granted else Notice.Kind.APPEAL_REFUSED
    notices.tell(
        user, kind, f"Your appeal against a {sanction.kind} was {status}. {result}", reason
    )


def _other_judges(sanction: Sanction) -> QuerySet[User]:
    judges = guards.staff_with(guards.SANCTION_PLAYER)
    if sanction.user.is_staff:
        judges = judges.filter(is_superuser=True)
    return judges.exclude(pk__in=[sanction.user_id, sanction.by_id or 0])
