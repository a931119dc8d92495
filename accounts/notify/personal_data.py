"""The entries in `accounts.personal_data.registry` for notifications."""

from typing import Any

from django.db.models import Q

from accounts.models import Nudge, Receiver, Roundup, User
from accounts.notify import receivers
from accounts.personal_data.registry import register


def _webhooks(user: User) -> list[dict[str, Any]]:
    return list(map(receivers.describe_webhook, receivers.webhooks(user).order_by("id")))


def _subscriptions(user: User) -> list[dict[str, Any]]:
    return list(map(receivers.describe_subscription, receivers.subscriptions(user).order_by("id")))


register(
    Receiver,
    erase=receivers.erase,
    export={"webhooks": _webhooks, "push_subscriptions": _subscriptions},
)
register(
    Nudge,
    erase=lambda user: Nudge.objects.filter(Q(sender=user) | Q(recipient=user)).delete(),
    withheld="A day's count of invitations, which are in their games' logs.",
)
register(
    Roundup,
    erase=lambda user: user.roundups.all().delete(),
    withheld="Only which turns the last mail listed.",
)
