"""The queue of webhooks and pushes: taking the next for a receiver, and settling an attempt.

A receiver gets one request at a time. Delivery is at least once: if a worker dies before it has
settled an attempt, its lease on the receiver ends and the notice goes again, with the same id.
"""

import logging
from datetime import datetime, timedelta
from http import HTTPStatus
from itertools import islice
from typing import Any

import orjson
from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models import QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils import translation

from accounts import outbox
from accounts.models import Delivery, Receiver, User
from accounts.notify import formats, http, outcomes
from accounts.notify.http import OutgoingRequest, Result
from config import clock
from config.db.sql import OUTAGES, Row, Statement, as_uuid, fetch, write_together

logger = logging.getLogger("eights.notify")

LEASE_SECONDS = http.TIMEOUT_SECONDS + 5
RETRY_SECONDS = (2, 5, 10, 20, 60, 300, 900, 1800, *(hours * 3600 for hours in (1, 3, 6, 8, 12)))
MAX_AGE = timedelta(days=3)
MAX_REST = timedelta(days=1)
# An address is dead once it has done nothing but fail for this long. One notice must have been
# retried, or an outage and a hiccup weeks apart, with nothing sent between, would do.
DEAD_AFTER, DEAD_RETRIES = timedelta(days=1), 6
KEPT, KEPT_FOR = 100, timedelta(days=7)

# Those that work go first, and then whichever has waited longest for its turn.
_READY = """
    SELECT id, free_at, failures FROM accounts_receiver
    WHERE free_at <= %s AND id IN (SELECT receiver_id FROM accounts_delivery WHERE due_at <= %s)
    ORDER BY failures > 0, free_at LIMIT 50
"""
# Every attempt runs the rest, where the ORM would take processor time that the games need.
# Each model's fields are in its own order, as `from_db` needs them.
_LOADED: dict[str, tuple[Any, list[str]]] = {
    "d": (
        Delivery,
        ["id", "receiver_id", "message_id", "kind", "context", "created_at", "attempts"],
    ),
    "r": (
        Receiver,
        [
            "id",
            "user_id",
            "format",
            "url",
            "secret",
            "public_key",
            "active",
            "failures",
            "failing_since",
        ],
    ),
    "u": (User, ["id", "username", "suspended_at", "suspended_until", "language"]),
}
_COLUMNS = ", ".join(f"{alias}.{name}" for alias, (_, names) in _LOADED.items() for name in names)
# The `+ 0` keeps the planner from walking through all deliveries by id.
_OLDEST = f"""
    SELECT {_COLUMNS}, r.token_id IS NOT NULL AND t.id IS NULL
    FROM accounts_delivery d
    JOIN accounts_receiver r ON r.id = d.receiver_id
    JOIN accounts_user u ON u.id = r.user_id
    LEFT JOIN accounts_token t ON t.id = r.token_id AND t.expires_at > %s
    WHERE d.receiver_id = %s AND d.due_at <= %s ORDER BY d.id + 0 LIMIT 1
"""
_FREE_AT = "UPDATE accounts_receiver SET free_at = %s WHERE id = %s AND free_at = %s RETURNING 1"
# An attempt takes a while, and after a restore meanwhile an id alone could be another's.
_HEALTH = """
    UPDATE accounts_receiver SET free_at = %s, failures = %s, failing_since = %s, active = %s
    WHERE id = %s AND secret = %s
"""
_ATTEMPT = """
    UPDATE accounts_delivery SET attempts = attempts + 1,
        state = %s, due_at = %s, attempted_at = %s, status = %s, outcome = %s
    WHERE id = %s AND message_id = %s
"""


def ready() -> list[Row]:
    """The id, `free_at` and failures of receivers that something can be sent to."""
    now = clock.now()
    return fetch(_READY, [now, now])


def take(receiver_id: int, free_at: datetime) -> tuple[Delivery, OutgoingRequest] | None:
    """Leases a receiver, unless another worker has, and words its oldest due notice."""
    now = clock.now()
    leased_until = now + timedelta(seconds=LEASE_SECONDS)
    if not fetch(_FREE_AT, [leased_until, receiver_id, free_at]):
        return None
    for row in fetch(_OLDEST, [now, receiver_id, now]):
        delivery, ended = _read(row)
        if ended:
            delivery.receiver.delete()
        elif outgoing := _pack(delivery):
            return delivery, outgoing
    fetch(_FREE_AT, [now, receiver_id, leased_until])
    return None


def settle(delivery: Delivery, result: Result) -> None:
    """Records an attempt, and frees its receiver."""
    receiver, now = delivery.receiver, clock.now()
    if result.delivered:
        working = (_HEALTH, [now, 0, None, True, receiver.id, receiver.secret])
        write_together(working, _attempt(delivery, result, Delivery.State.DELIVERED))
        return
    rest = timedelta(seconds=min(result.retry_after, MAX_REST.total_seconds()))
    since, failures = receiver.failing_since or now, receiver.failures + 1
    failing = (
        _HEALTH,
        [now + rest, failures, since, receiver.active, receiver.id, receiver.secret],
    )
    dead = now - since >= DEAD_AFTER and delivery.attempts >= DEAD_RETRIES
    if dead or _is_gone(receiver, result):
        with transaction.atomic():
            write_together(failing, _attempt(delivery, result, Delivery.State.FAILED))
            _switch_off(receiver, result)
    elif delivery.kind == outbox.TEST or delivery.attempts >= len(RETRY_SECONDS):
        write_together(failing, _attempt(delivery, result, Delivery.State.FAILED))
    else:
        due_at = now + max(rest, timedelta(seconds=RETRY_SECONDS[delivery.attempts]))
        write_together(failing, _attempt(delivery, result, Delivery.State.PENDING, due_at))


def purge() -> None:
    """Deletes all but each receiver's recent deliveries."""
    Delivery.objects.filter(created_at__lt=clock.now() - KEPT_FOR).delete()
    newest_first = Window(RowNumber(), partition_by="receiver", order_by="-id")
    older = Delivery.objects.annotate(number=newest_first).filter(number__gt=KEPT)
    Delivery.objects.filter(id__in=older.values("id"), due_at=None).delete()


def _read(row: Row) -> tuple[Delivery, bool]:
    """The delivery with its receiver and their account, and whether the token has ended."""
    values = iter(row)
    delivery, receiver, user = (
        model.from_db(DEFAULT_DB_ALIAS, names, list(islice(values, len(names))))
        for model, names in _LOADED.values()
    )
    delivery.message_id = as_uuid(delivery.message_id)
    delivery.context = orjson.loads(delivery.context)
    delivery.receiver, receiver.user = receiver, user
    return delivery, bool(next(values))


def _pack(delivery: Delivery) -> OutgoingRequest | None:
    """The request for a delivery, or None if it is not to be sent now, which is then recorded."""
    receiver, now = delivery.receiver, clock.now()
    wanted = receiver.active or delivery.kind == outbox.TEST
    fresh = now - delivery.created_at < MAX_AGE
    try:
        with translation.override(receiver.user.language):
            if wanted and fresh and (outgoing := formats.pack(delivery, receiver)):
                return outgoing
    except OUTAGES:
        raise
    except Exception:
        # Its game may be damaged, or its kind be known only to a newer worker.
        logger.exception("Could not word %s", delivery)
        Delivery.objects.filter(id=delivery.id).update(
            due_at=now + timedelta(minutes=10), outcome=outcomes.NOT_WORDED
        )
    else:
        _drop(Delivery.objects.filter(id=delivery.id), outcomes.OUT_OF_DATE)
    return None


def _drop(pending: QuerySet[Delivery], why: str) -> None:
    pending.update(state=Delivery.State.DROPPED, due_at=None, outcome=why)


def _attempt(
    delivery: Delivery, result: Result, state: Delivery.State, due_at: datetime | None = None
) -> Statement:
    outcome = [state.value, due_at, clock.now(), result.status, result.outcome]
    return _ATTEMPT, [*outcome, delivery.id, delivery.message_id]


def _is_gone(receiver: Receiver, result: Result) -> bool:
    """Whether the receiver is gone for good. A program's 404 may be only a deployment under way."""
    final_404 = receiver.format != Receiver.Format.STANDARD
    return result.status == HTTPStatus.GONE or (result.status == HTTPStatus.NOT_FOUND and final_404)


def _switch_off(receiver: Receiver, result: Result) -> None:
    row = Receiver.objects.filter(id=receiver.id, secret=receiver.secret)
    if receiver.format == Receiver.Format.PUSH:
        row.delete()
    elif row.filter(active=True).update(active=False):
        _drop(receiver.deliveries.exclude(due_at=None), outcomes.SWITCHED_OFF)
        context = {"webhook": receiver.id, "outcome": result.outcome, "status": result.status}
        outbox.post(outbox.SWITCHED_OFF, [receiver.user_id], context)
