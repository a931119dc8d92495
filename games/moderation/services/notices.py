"""Notices to players, and the mail that carries those which must not wait for a visit."""

from collections.abc import Iterable

from django.utils import timezone

from accounts import outbox
from accounts.models import Appeal, Notice, User


def tell(user: User, kind: Notice.Kind, text: str = "", reason: str = "", **facts: object) -> None:
    """Leaves a notice about the player's own account, and mails it too.

    `text` is a message id. The kinds that `notice_texts` words take `facts` instead.
    """
    notice = Notice.objects.create(
        user=user, kind=kind, text=text, facts=facts or None, reason=reason, at=timezone.now()
    )
    outbox.post("notice", [user.pk], {"notice": notice.pk}, outbox.BY_MAIL)


def leave_all(notices: Iterable[Notice]) -> None:
    """Stores notices for players to find at their next visit, and mails none."""
    notices = list(notices)
    readers = User.objects.filter(pk__in={each.user_id for each in notices}, deleted_at=None)
    present = set(readers.values_list("pk", flat=True))
    Notice.objects.bulk_create(each for each in notices if each.user_id in present)


def announce_appeal(appeal: Appeal, judges: Iterable[int]) -> None:
    outbox.post("appeal", judges, {"appeal": appeal.pk}, outbox.BY_MAIL)
