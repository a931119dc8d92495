"""Guests: accounts that start with only a display name, and can become full ones."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import players
from accounts.auth import invitations, passwords, registration, tokens
from accounts.digests import new_secret
from accounts.models import Link, Sanction, Token, User
from accounts.profile import display_names
from accounts.sanctions import names
from accounts.sanctions import services as sanctions
from config.api.problems import Problem, invalid

IDLE_DAYS = 90


def are_welcome() -> bool:
    return settings.GUESTS and settings.REGISTRATION != "closed"


def admit(display_name: str, code: str, address: str) -> tuple[Token, str]:
    """Makes a guest, on the terms on which anyone registers, and logs them in."""
    if not settings.GUESTS:
        raise Problem("registration_closed", _("This server takes no guests."))
    invitation = registration.admit(code, address)
    if not (name := display_names.clean(display_name)):
        raise invalid("display_name", _("Type the name that other players will see."))
    with transaction.atomic():
        user = User.objects.create(
            username=new_secret()[:30],  # Until the next line.
            display_name=name,
            is_guest=True,
            password=make_password(None),
        )
        names.pick(user, "guest")
        invitations.use_up(invitation, user)
        return tokens.issue(user)


def claim(user: User, token_id: int, username: str, password: str) -> None:
    """Makes a guest a full account. Their logins stay, and from now on expire as anyone's do."""
    _require_guest(user)
    hashed = passwords.hash_new(password, User(username=username, email=user.email))
    with transaction.atomic():
        locked = players.lock_active(user.pk)
        _require_guest(locked)
        tokens.get(locked, token_id)
        User.objects.filter(pk=user.pk).update(is_guest=False, password=hashed)
        locked.tokens.update(expires_at=timezone.now() + timedelta(days=tokens.LOGIN_DAYS))
        locked.links.exclude(purpose=Link.Purpose.CONFIRM).delete()
        sanctions.end(locked, Sanction.Kind.RENAME)  # This is the choice that it offers.
        display_names.announce_rename(user.pk)
        names.choose(locked, username)
    user.refresh_from_db()


def idle() -> QuerySet[User]:
    """The guests with no confirmed address who have not been here for IDLE_DAYS."""
    # A token's use is recorded only once a day, so the last one may be that much later.
    since = timezone.now() - timedelta(days=IDLE_DAYS + 1)
    used = Token.objects.filter(user=OuterRef("pk"), last_used_at__gt=since)
    guests = User.objects.filter(is_guest=True, email_confirmed=False, is_staff=False)
    return guests.filter(~Exists(used), joined_at__lte=since).exclude(last_login__gt=since)


def _require_guest(user: User) -> None:
    if not user.is_guest:
        raise Problem("not_guest", _("This is a full account already."))
