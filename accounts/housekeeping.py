from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Counter, Link, Token


def purge() -> None:
    """Deletes what has expired. Nothing depends on this for being refused."""
    now = timezone.now()
    Token.objects.filter(expires_at__lte=now).delete()
    Link.objects.filter(expires_at__lte=now).delete()
    Counter.objects.filter(resets_at__lte=now).delete()
    Session.objects.filter(expire_date__lte=now).delete()
