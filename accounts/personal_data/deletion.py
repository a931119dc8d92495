"""Erasing an account's personal data."""

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.models.user import new_mail_secret
from accounts.personal_data import registry
from config.languages import ENGLISH


@transaction.atomic
def anonymise(user: User) -> None:
    """Leaves a row with an id and nothing personal, for the games that it played in."""
    # The lock makes a login or a reset in flight wait, and then fail.
    User.objects.locked(user.id)
    user.groups.clear()
    user.user_permissions.clear()
    registry.erase(user)
    # Last, since changing the name holds up every write that refers to this account.
    User.objects.filter(id=user.id, deleted_at=None).update(
        deleted_at=timezone.now(),
        username=None,
        display_name="",
        is_guest=False,
        email="",
        email_confirmed=False,
        password=make_password(None),
        mail_secret=new_mail_secret(),
        last_login=None,
        is_staff=False,
        is_superuser=False,
        suspension_reason="",
        timezone="UTC",
        language=ENGLISH,
        away_since=None,
        away_until=None,
        away_seconds_left=0,
        away_counted_at=None,
    )
    user.refresh_from_db()
