"""Limits the notices that one account can cause another who does not take them up."""

from datetime import timedelta
from uuid import UUID

from accounts.limits.table import Rate, allowance
from accounts.models import Nudge
from config import clock


def admit(sender_id: int, recipient_id: int, topic: UUID) -> bool:
    """Whether one more may go, which is then counted. Lock either account first.

    Unlike a rate limit's, the window slides, so two windows' worth never come together.
    """
    allowed = allowance(Rate.INVITE_NOTICE)
    if allowed is None:
        return True
    pair = {"sender_id": sender_id, "recipient_id": recipient_id}
    since = clock.now() - timedelta(seconds=allowed.seconds)
    if Nudge.objects.filter(**pair, at__gt=since).count() >= allowed.most:
        return False
    Nudge.objects.create(**pair, topic=topic)
    return True


def take_up(recipient_id: int, topic: UUID) -> None:
    """Stops counting the notices about this topic, since they were welcome."""
    Nudge.objects.filter(recipient_id=recipient_id, topic=topic).delete()


def purge() -> None:
    allowed = allowance(Rate.INVITE_NOTICE)
    since = clock.now() - timedelta(seconds=allowed.seconds if allowed else 0)
    Nudge.objects.filter(at__lte=since).delete()
