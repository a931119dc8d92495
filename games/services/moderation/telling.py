"""Notices to players, and the mail that carries those which must not wait for a visit."""

from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.utils import timezone

from accounts.models import Appeal, Notice, User
from accounts.notify import outbox

_BY_MAIL = [outbox.Channel.MAIL]


def tell(user: User, kind: Notice.Kind, text: str, reason: str = "") -> None:
    """Leaves a notice about the player's own account, and mails it too."""
    notice = Notice.objects.create(
        user=user, kind=kind, text=text, reason=reason, at=timezone.now()
    )
    outbox.post("notice", [user.pk], {"notice": notice.pk}, channels=_BY_MAIL)


def leave_all(notices: Iterable[Notice]) -> None:
    """Stores notices for players to find at their next visit, and mails none."""
    notices = list(notices)
    readers = User.objects.filter(pk__in={each.user_id for each in notices}, deleted_at=None)
    present = set(readers.values_list("pk", flat=True))
    Notice.objects.bulk_create(each for each in notices if each.user_id in present)


def announce_appeal(appeal: Appeal, judges: Iterable[int]) -> None:
    outbox.post("appeal", judges, {"appeal": appeal.pk}, channels=_BY_MAIL)


@outbox.composer("notice")
def _notice(user: User, context: dict[str, Any]) -> outbox.Message | None:
    notice = user.notices.filter(pk=context["notice"], acknowledged_at=None).first()
    if notice is None:
        return None
    url = f"{settings.PUBLIC_URL}/#/notices"
    reason = f"The moderator wrote: {notice.reason}\n\n" if notice.reason else ""
    return outbox.Message(
        "A notice from the moderators of Crazy Eights",
        f"{notice.text}\n\n{reason}Your account is {user.username}. Its notices: {url}",
        url,
    )


@outbox.composer("appeal", switch="report")
def _appeal(user: User, context: dict[str, Any]) -> outbox.Message | None:
    number = context["appeal"]
    waiting = Appeal.objects.filter(pk=number, status=Appeal.Status.OPEN)
    if not (user.is_staff and user.is_active and waiting.exists()):
        return None
    url = f"{settings.PUBLIC_URL}/admin/accounts/appeal/{number}/change/"
    return outbox.Message(
        f"New appeal {number} on Crazy Eights", f"A player has appealed: {url}", url
    )
