"""A muted or suspended player appeals, once for each sanction, and a moderator decides."""

from django.db import transaction
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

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

_NONE_TO_APPEAL: dict[str | None, Promise] = {
    None: gettext_lazy("You are under no mute or suspension, so there is none to appeal."),
    Sanction.Kind.MUTE: gettext_lazy("You are under no mute, so there is none to appeal."),
    Sanction.Kind.SUSPENSION: gettext_lazy(
        "You are under no suspension, so there is none to appeal."
    ),
}


def file(user: User, text: str, kind: str | None = None, key: Key | None = None) -> Sanction:
    """Appeals against the sanction of that kind, or else the gravest that has no appeal yet."""

    def write() -> Done:
        locks.take(accounts=[user.pk])
        in_force = [each for each in sanctions.appealable(user) if kind in (None, each.kind)]
        if not in_force:
            raise Problem("not_sanctioned", _NONE_TO_APPEAL[kind])
        sanction = next((each for each in in_force if not hasattr(each, "appeal")), None)
        if sanction is None:
            raise Problem(
                "already_appealed", _("You have appealed already. Each sanction gets one.")
            )
        appeal = Appeal.objects.create(sanction=sanction, text=text, at=timezone.now())
        notices.announce_appeal(appeal, _other_judges(sanction) or _imposers(sanction))
        return Done(None, sanction.pk)

    return Sanction.objects.select_related("appeal").get(pk=once(key, write).first)


def at_stake(sanction: Sanction) -> Sanction | None:
    """What granting an appeal against this sanction would lift: it, or the one that replaced it."""
    return sanctions.in_force(sanction.user, sanction.kind).select_related("by").first()


def require_may_decide(actor: User, sanction: Sanction) -> None:
    guards.require(actor, guards.SANCTION_PLAYER)
    guards.require_may_act_on(actor, sanction.user)
    if actor.pk in _imposers(sanction) and _other_judges(sanction):
        raise Forbidden(f"You imposed this {sanction.kind}, so another moderator must decide.")


def grant(actor: User, appeal_id: int, reason: str, seen: int | None = None) -> None:
    """Lifts the sanction that is at stake. The player reads the reason.

    `seen` is the id of the one that the moderator was shown.
    """
    _decide(actor, appeal_id, Appeal.Status.GRANTED, reason, seen)


def refuse(actor: User, appeal_id: int, reason: str, seen: int | None = None) -> None:
    _decide(actor, appeal_id, Appeal.Status.REFUSED, reason, seen)


@transaction.atomic
def _decide(
    actor: User, appeal_id: int, status: Appeal.Status, reason: str, seen: int | None
) -> None:
    sanction = Sanction.objects.get(appeal=appeal_id)
    user = sanction.user = guards.locked(sanction.user_id)
    require_may_decide(actor, sanction)
    reason = guards.stated(reason)
    appeal = Appeal.objects.filter(pk=appeal_id)
    if appeal.filter(status__in=[Appeal.Status.GRANTED, Appeal.Status.REFUSED]).exists():
        raise Refused("This appeal is already decided.")
    current, waiting = at_stake(sanction), appeal.filter(status=Appeal.Status.OPEN)
    if not (current and waiting.update(status=status, answer=reason, decided_at=timezone.now())):
        raise Refused(f"The {sanction.kind} has ended, so there is nothing to decide.")
    if seen not in (None, current.pk):
        raise Refused(
            f"Since you opened this form, they got a {current.kind} "
            f"{sanctions.length(current.until)}. Send it again to decide on that."
        )
    if granted := status == Appeal.Status.GRANTED:
        (sanctions.unmute if sanction.kind == Sanction.Kind.MUTE else sanctions.lift)(user)
    action = "grant_appeal" if granted else "refuse_appeal"
    audit.record(actor, action, reason, user=user, subject=f"appeal:{appeal_id}")
    if granted:
        notices.tell(user, Notice.Kind.APPEAL_GRANTED, reason=reason, against=sanction.kind)
    else:
        kind = Notice.Kind.APPEAL_REFUSED
        notices.tell(user, kind, reason=reason, against=sanction.kind, until=current.until)


def _imposers(sanction: Sanction) -> set[int]:
    return {each.by_id for each in (sanction, at_stake(sanction)) if each and each.by_id}


def _other_judges(sanction: Sanction) -> set[int]:
    """Those who could decide right now, and had no part in the sanction."""
    staff = guards.staff_with(guards.SANCTION_PLAYER).exclude(pk__in=_imposers(sanction))
    return {
        judge.pk
        for judge in staff
        if guards.may(judge, guards.VIEW_PLAYERS)
        and sanction.user_id not in guards.out_of_reach(judge)
    }
