"""The queue of webhooks and pushes: taking the next for a receiver, and settling an attempt.

A receiver gets one request at a time. Delivery is at least once: if a worker dies before it has
settled an attempt, its lease on the receiver ends and the notice goes again, with the same id.
"""

import logging
from datetime import datetime, timedelta
from http import HTTPStatus

from django.db import transaction
from django.db.models import F, Window
from django.db.models.functions import RowNumber

from accounts.models.receiver import Delivery, Receiver
from accounts.notify import formats, outbox, wire
from accounts.notify.wire import Parcel, Result
from config import clock
from config.database import OUTAGES, Row, fetch

logger = logging.getLogger("eights.notify")

LEASE = timedelta(seconds=wire.TIMEOUT_SECONDS + 5)
RETRY_SECONDS = (2, 5, 10, 20, 60, 300, 900, 1800, *(hours * 3600 for hours in (1, 3, 6, 8, 12)))
MAX_AGE = timedelta(days=3)
MAX_REST = timedelta(days=1)
# An address is dead once it has done nothing but fail, this often and for this long.
DEAD_FAILURES, DEAD_AFTER = 10, timedelta(days=1)
KEPT, KEPT_FOR = 100, timedelta(days=7)

# Those that work go first, and then whichever has waited longest for its turn.
_READY = """
    SELECT id, free_at, failures FROM accounts_receiver
    WHERE free_at <= %s AND id IN (SELECT receiver_id FROM accounts_delivery WHERE due_at <= %s)
    ORDER BY failures > 0, free_at LIMIT 50
"""


def ready() -> list[Row]:
    """The id, `free_at` and failures of receivers that something can be sent to."""
    now = clock.now()
    return fetch(_READY, [now, now])


def take(receiver_id: int, free_at: datetime) -> tuple[Delivery, Parcel] | None:
    """Leases a receiver, unless another worker has, and words its oldest due notice."""
    now, row = clock.now(), Receiver.objects.filter(id=receiver_id)
    if not row.filter(free_at=free_at).update(free_at=now + LEASE):
        return None
    due = Delivery.objects.filter(receiver=receiver_id, due_at__lte=now)
    delivery = due.select_related("receiver__user", "receiver__token").order_by("id").first()
    if delivery and (parcel := _pack(delivery)):
        return delivery, parcel
    row.update(free_at=now)
    return None


@transaction.atomic
def settle(delivery: Delivery, result: Result) -> None:
    """Records an attempt, and frees its receiver."""
    receiver, now = delivery.receiver, clock.now()
    row = Receiver.objects.filter(id=receiver.id)
    if result.delivered:
        row.update(free_at=now, active=True, failures=0, failing_since=None)
        _record(delivery, result, Delivery.State.DELIVERED)
        return
    rest = timedelta(seconds=min(result.retry_after, MAX_REST.total_seconds()))
    since, failures = receiver.failing_since or now, receiver.failures + 1
    row.update(free_at=now + rest, failures=failures, failing_since=since)
    if _is_gone(receiver, result) or (failures >= DEAD_FAILURES and now - since >= DEAD_AFTER):
        _record(delivery, result, Delivery.State.FAILED)
        _switch_off(receiver, result)
    elif delivery.kind == outbox.TEST or delivery.attempts >= len(RETRY_SECONDS):
        _record(delivery, result, Delivery.State.FAILED)
    else:
        wait = max(rest, timedelta(seconds=RETRY_SECONDS[delivery.attempts]))
        _record(delivery, result, Delivery.State.PENDING, now + wait)


def purge() -> None:
    """Deletes all but each receiver's recent deliveries."""
    Delivery.objects.filter(created_at__lt=clock.now() - KEPT_FOR).delete()
    newest_first = Window(RowNumber(), partition_by="receiver", order_by="-id")
    older = Delivery.objects.annotate(number=newest_first).filter(number__gt=KEPT)
    Delivery.objects.filter(id__in=older.values("id"), due_at=None).delete()


def _pack(delivery: Delivery) -> Parcel | None:
    """None if it is not to be sent now, which is then recorded."""
    receiver, now = delivery.receiver, clock.now()
    row = Delivery.objects.filter(id=delivery.id)
    if receiver.token_id and not (receiver.token and receiver.token.expires_at > now):
        receiver.delete()
        return None
    wanted = receiver.active or delivery.kind == outbox.TEST
    fresh = now - delivery.created_at < MAX_AGE
    try:
        if wanted and fresh and (parcel := formats.pack(delivery, receiver)):
            return parcel
    except OUTAGES:
        raise
    except Exception:
        # Its game may be damaged, or its kind be known only to a newer worker.
        logger.exception("Could not word %s", delivery)
        row.update(due_at=now + timedelta(minutes=10), outcome="The server could not word it.")
        return None
    row.update(state=Delivery.State.DROPPED, due_at=None, outcome="It was out of date.")
    return None


def _record(delivery: Delivery, result: Result, state: str, due_at: datetime | None = None) -> None:
    Delivery.objects.filter(id=delivery.id).update(
        state=state,
        due_at=due_at,
        attempts=F("attempts") + 1,
        attempted_at=clock.now(),
        status=result.status,
        outcome=result.outcome,
    )


def _is_gone(receiver: Receiver, result: Result) -> bool:
    """A program's 404 may be a deployment under way. A service's means that it has forgotten us."""
    final_404 = receiver.format != Receiver.Format.STANDARD
    return result.status == HTTPStatus.GONE or (result.status == HTTPStatus.NOT_FOUND and final_404)


def _switch_off(receiver: Receiver, result: Result) -> None:
    row = Receiver.objects.filter(id=receiver.id)
    if receiver.format == Receiver.Format.PUSH:
        row.delete()
    elif row.filter(active=True).update(active=False):
        receiver.deliveries.exclude(due_at=None).update(
            state=Delivery.State.DROPPED, due_at=None, outcome="The webhook was switched off."
        )
        context = {"webhook": receiver.id, "outcome": result.outcome}
        outbox.post(outbox.SWITCHED_OFF, [receiver.user_id], context)
