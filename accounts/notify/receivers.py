"""An account's webhooks and push subscriptions: adding, listing and testing them."""

import base64
import secrets
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID, uuid4

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import limits, outbox
from accounts.auth import tokens
from accounts.auth.scopes import Credential
from accounts.limits import Quota, Rate
from accounts.models import User
from accounts.models.receiver import Delivery, Receiver
from accounts.notify import outcomes
from accounts.outbox import Event
from config.api.idempotency import key_reused
from config.api.problems import Problem, invalid, server_busy

LOOK_UP_SECONDS = 2
# So few at once that a name server which never answers cannot take all of a process's threads.
_look_ups = threading.Semaphore(2)
_watchers: list[Callable[[int], None]] = []


def on_new_webhook(watcher: Callable[[int], None]) -> Callable[[int], None]:
    """Has it called with the account's id, in each transaction that adds a standard webhook."""
    _watchers.append(watcher)
    return watcher


def webhooks(user: User) -> QuerySet[Receiver]:
    return Receiver.objects.live().filter(user=user).exclude(format=Receiver.Format.PUSH)


def subscriptions(user: User) -> QuerySet[Receiver]:
    return Receiver.objects.live().filter(user=user, format=Receiver.Format.PUSH)


def add_webhook(
    user: User, credential: Credential, key: str, url: str, events: Collection[str], format: str
) -> Receiver:
    """Checks the address and adds the webhook.

    `key` is the digest of an Idempotency-Key, or empty.
    """
    webhook = Receiver(
        user=user,
        token_id=credential.token_id if credential.named else None,
        key=key,
        format=format,
        url=url,
        events=_in_order(events),
        secret=f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}",
    )
    if earlier := _made_with_key(webhook, "format"):
        return earlier
    _check_address(webhook, "url")
    with transaction.atomic():
        _hold_account(user, credential)
        if earlier := _made_with_key(webhook, "format"):
            return earlier
        most = limits.quota(Quota.WEBHOOKS)
        if most is not None and webhooks(user).count() >= most:
            detail = ngettext(
                "You may have {count} webhook. Delete one first.",
                "You may have {count} webhooks. Delete one first.",
                most,
            )
            raise Problem("too_many_webhooks", detail.format(count=most))
        webhook.save()
        if format == Receiver.Format.STANDARD:
            for watcher in _watchers:
                watcher(user.pk)
    return webhook


def subscribe(
    user: User,
    credential: Credential,
    key: str,
    endpoint: str,
    keys: dict[str, str],
    events: Collection[str],
    name: str,
) -> Receiver:
    """Replaces the account's subscription for that browser, or at the cap its oldest.

    It ends with the token, so that a browser which was logged out gets nothing.
    """
    subscription = Receiver(
        user=user,
        token_id=credential.token_id,
        key=key,
        format=Receiver.Format.PUSH,
        url=endpoint,
        events=_in_order(events),
        secret=keys["auth"],
        public_key=keys["p256dh"],
        name=name,
    )
    same = ("secret", "public_key", "name")
    if earlier := _made_with_key(subscription, *same):
        return earlier
    _check_address(subscription, "endpoint")
    with transaction.atomic():
        _hold_account(user, credential)
        if earlier := _made_with_key(subscription, *same):
            return earlier
        subscriptions(user).filter(url=endpoint).delete()
        subscription.save()
        if most := limits.quota(Quota.PUSH_SUBSCRIPTIONS):
            for oldest in subscriptions(user).order_by("-id")[most:]:
                oldest.delete()
    return subscription


@transaction.atomic
def send_test(receiver: Receiver, key: str) -> Delivery:
    User.objects.locked(receiver.user_id)
    message_id = UUID(key[:32]) if key else uuid4()
    if earlier := receiver.deliveries.filter(message_id=message_id).first():
        return earlier
    limits.spend(Rate.TEST_RECEIVER, receiver.user_id)
    delivery = Delivery(receiver=receiver, kind=outbox.TEST, message_id=message_id)
    outbox.send([delivery])
    return delivery


def erase(user: User) -> None:
    ids = list(user.receivers.values_list("id", flat=True))
    user.receivers.all().delete()
    Delivery.objects.filter(receiver__in=ids).delete()


def describe_webhook(webhook: Receiver) -> dict[str, Any]:
    return _describe(webhook) | {
        "url": webhook.url,
        "format": webhook.format,
        "active": webhook.active,
        "token_id": webhook.token_id,
    }


def describe_subscription(subscription: Receiver) -> dict[str, Any]:
    return _describe(subscription) | {"endpoint": subscription.url, "name": subscription.name}


def describe_delivery(delivery: Delivery, language: str) -> dict[str, Any]:
    with translation.override(language):
        outcome = outcomes.told(delivery.outcome, delivery.status)
    return {
        "id": delivery.public_id,
        "type": outbox.event_of(delivery.kind),
        "game": delivery.context.get("game"),
        "state": delivery.state,
        "created_at": delivery.created_at,
        "attempts": delivery.attempts,
        "attempted_at": delivery.attempted_at,
        "next_attempt_at": delivery.due_at,
        "status": delivery.status,
        "outcome": outcome or None,
    }


def _describe(receiver: Receiver) -> dict[str, Any]:
    return {
        "id": receiver.id,
        "events": receiver.events,
        "created_at": receiver.created_at,
        "failing_since": receiver.failing_since,
    }


def _in_order(events: Collection[str]) -> list[str]:
    return [event.value for event in Event if event in events]


def _made_with_key(new: Receiver, *also_alike: str) -> Receiver | None:
    if not new.key:
        return None
    earlier = Receiver.objects.live().filter(user=new.user, key=new.key).first()
    alike = ("url", "events", *also_alike)
    if earlier and any(getattr(earlier, name) != getattr(new, name) for name in alike):
        raise key_reused()
    return earlier


def _check_address(receiver: Receiver, field: str) -> None:
    """Refuses an address that the server may not call.

    A look-up counts towards the limit whatever it finds, since it holds a thread.
    """
    from accounts.notify import guard

    try:
        url = guard.parse(receiver.url)
        limits.spend(Rate.ADD_RECEIVER, receiver.user_id)
        with _look_up_slot():
            found = guard.look_up(url).result(LOOK_UP_SECONDS)
        guard.permitted(url, found, settings.WEBHOOK_NETWORKS)
    except guard.BadAddress as refusal:
        raise invalid(field, str(refusal)) from None
    except TimeoutError:
        raise invalid(field, _("That host's name could not be looked up in time.")) from None


@contextmanager
def _look_up_slot() -> Iterator[None]:
    if not _look_ups.acquire(timeout=0.25):
        raise server_busy()
    try:
        yield
    finally:
        _look_ups.release()


def _hold_account(user: User, credential: Credential) -> None:
    """Locks the account and checks the token again, so a revoked one leaves no webhook behind."""
    User.objects.locked(user.pk)
    if not tokens.live(user).filter(id=credential.token_id).exists():
        raise tokens.dead_token()
