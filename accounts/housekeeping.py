"""Deleting the rows that have expired."""

from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from accounts.mail import queue as mail_queue
from accounts.models import (
    BarredIdentity,
    Counter,
    Letter,
    Link,
    LinkingAttempt,
    ServerInvitation,
    Token,
)
from config import chores


def purge() -> None:
    """Deletes what has expired. Nothing depends on this for being refused."""
    now = timezone.now()
    Token.objects.filter(expires_at__lte=now).delete()
    Link.objects.filter(expires_at__lte=now).delete()
    LinkingAttempt.objects.filter(expires_at__lte=now).delete()
    ServerInvitation.objects.filter(expires_at__lte=now).delete()
    BarredIdentity.objects.filter(until__lte=now).delete()
    Letter.objects.filter(created_at__lte=now - mail_queue.MAX_AGE).delete()
    Counter.objects.filter(resets_at__lte=now).delete()
    Session.objects.filter(expire_date__lte=now).delete()


def _tidy() -> None:
    purge()
    connection.close()  # Not worth keeping for an hour.


chores.hourly.append(_tidy)
