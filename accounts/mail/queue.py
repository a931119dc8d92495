"""The queue of mail. A letter is posted with the change that causes it, and worded when it is sent.

Delivery is at least once: a worker that dies after the mail server said yes sends it again.
"""

import logging
from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import Q, QuerySet
from django.utils import timezone, translation

from accounts import limits
from accounts.limits import Rate
from accounts.mail import addresses, refusals
from accounts.mail.mime import Message, as_mail, escape
from accounts.models import Letter, User
from accounts.models.user import SWITCHES
from config.db.postgres import pool
from config.db.sql import OUTAGES

logger = logging.getLogger("eights.mail")

CONFIRM, RESET = "confirm_email", "password_reset"
BATCH = 50
# Longer than a conversation in which every step takes the whole of EMAIL_TIMEOUT.
LEASE = timedelta(minutes=5)
RETRY_MINUTES = (1, 2, 5, 15, 30, 60, 120, 240, 480, 480)
MAX_AGE = timedelta(days=2)

Composer = Callable[[User, dict[str, Any]], Message | None]
# `accounts.outbox.composer` fills these: each kind's wording, and the switch that it obeys.
composers: dict[str, Composer] = {}
switches = {kind: kind for kind in SWITCHES}


def add(kind: str, takers: Iterable[int], context: dict[str, Any], wait: timedelta) -> None:
    """Queues a letter for each of these users, who must take this kind."""
    if not settings.SENDS_MAIL:
        return
    due_at = timezone.now() + wait
    Letter.objects.bulk_create(
        [Letter(user_id=taker, kind=kind, context=context, due_at=due_at) for taker in takers]
    )


def send_due() -> int:
    """Works through up to BATCH letters, and gives the number sent. Any number may run at once."""
    if not settings.SENDS_MAIL:
        return 0
    sent = 0
    for letter in Letter.objects.filter(due_at__lte=timezone.now()).order_by("due_at")[:BATCH]:
        if not _claim(letter):
            continue
        try:
            sent += _deliver(letter)
        except OUTAGES:
            raise
        except Exception as error:
            _retry_or_give_up(letter, error)
            if isinstance(error, OSError) and not refusals.read(error):
                break  # The server is down or hung, so the rest would each wait in vain.
    return sent


def takes(kind: str) -> Q:
    """Which users get mail of this kind."""
    reachable = Q(email_confirmed=kind != CONFIRM) & ~Q(email="")
    return reachable & Q((f"notify_{switches[kind]}", True)) if kind in switches else reachable


def _claim(letter: Letter) -> bool:
    """Leases a letter, and says whether that worked. Of all who read it as it was, one wins."""
    as_read = Letter.objects.filter(id=letter.id, due_at=letter.due_at)
    letter.attempts += 1
    return as_read.update(due_at=timezone.now() + LEASE, attempts=letter.attempts) > 0


def _row(letter: Letter) -> QuerySet[Letter]:
    """A letter's row. After a restore, its id alone could be another's."""
    return Letter.objects.filter(id=letter.id, created_at=letter.created_at)


def _deliver(letter: Letter) -> bool:
    row, mail = _row(letter), None
    user = User.objects.filter(Q() if letter.to else takes(letter.kind), id=letter.user_id).first()
    if user and timezone.now() - letter.created_at < MAX_AGE:
        if wait := _wait_for_inbox(letter, user):
            row.update(due_at=timezone.now() + timedelta(seconds=wait), attempts=0)
            return False
        with translation.override(user.language):
            mail = _compose(letter, user)
    if mail:
        pool.give_back()
        mail.send()
    row.delete()
    return mail is not None


def _wait_for_inbox(letter: Letter, user: User) -> int:
    """The seconds to hold a confirmation back. It can reach a stranger, so each inbox gets few.

    The others wait here, where whoever asked cannot tell.
    """
    if letter.kind != CONFIRM or letter.attempts > 1:
        return 0
    return limits.try_spend(Rate.CONFIRM_MAIL, addresses.inbox(user.email))


def _compose(letter: Letter, user: User) -> EmailMessage | None:
    message = composers[letter.kind](user, letter.context)
    if message is None:
        return None
    return as_mail(message, user, switches.get(letter.kind, ""), letter.to or user.email)


def _retry_or_give_up(letter: Letter, error: Exception) -> None:
    row, refusal = _row(letter), refusals.read(error)
    if letter.attempts > len(RETRY_MINUTES) or (refusal and refusal.final):
        row.delete()
        outcome = "Giving up."
    else:
        minutes = RETRY_MINUTES[letter.attempts - 1]
        row.update(due_at=timezone.now() + timedelta(minutes=minutes))
        outcome = f"Trying again in {minutes} min."
    # Never `repr`, which shows all that an error holds, such as the text that it could not encode.
    cause = str(refusal) if refusal else escape(f"{type(error).__name__}: {error}")
    trace = None if isinstance(error, OSError) else error
    logger.warning("Could not send %s: %s. %s", letter, cause, outcome, exc_info=trace)
