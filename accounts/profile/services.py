"""An account's own settings: its e-mail address, which mail it wants, and how it likes to play."""

from typing import Any

from django.db import transaction

from accounts import limits, links, outbox
from accounts.auth import passwords
from accounts.limits import Rate
from accounts.mail import addresses
from accounts.mail import queue as mail_queue
from accounts.models import Link, User
from accounts.models.letter import ADDRESS_CHANGED
from accounts.models.user import SWITCHES
from accounts.profile import away
from config.api.problems import invalid


def describe(user: User) -> dict[str, Any]:
    return {
        "username": user.username,
        "email": user.email or None,
        "email_confirmed": user.email_confirmed,
        "notify": {kind: getattr(user, f"notify_{kind}") for kind in SWITCHES},
        "moderator": user.is_staff,
        "muted_until": user.muted_until if user.muted else None,
        "joined_at": user.joined_at,
        "is_bot_account": user.is_bot_account,
        "timezone": user.timezone,
        "autoplay": user.autoplay,
        "away": away.describe(user),
    }


def update(
    user: User,
    address: str,
    *,
    email: str | None,
    password: str | None,
    notify: dict[str, bool],
    timezone: str | None = None,
    autoplay: str | None = None,
) -> None:
    """Changes an account's settings.

    `email` is None to keep the address, and empty to remove it.
    """
    changes: dict[str, Any] = {f"notify_{kind}": wanted for kind, wanted in notify.items()}
    preferences = {"timezone": timezone, "autoplay": autoplay}
    changes |= {name: value for name, value in preferences.items() if value}
    account = User.objects.filter(id=user.id, deleted_at=None)
    if email is not None and (email := addresses.clean(email)) != user.email:
        # Whoever controls the address can reset the password, so a token is not enough.
        if not password:
            raise invalid("password", "Give your password to change the e-mail address.")
        passwords.confirm(user, password, address)
        changes |= {"email": email, "email_confirmed": False}
        account = account.filter(password=user.password)
    with transaction.atomic():
        if "email" in changes:
            User.objects.locked(user.id).warn_owner(ADDRESS_CHANGED, removed=not email)
        if changes and not account.update(**changes):
            raise passwords.wrong_password()
        if "email" in changes:
            user.links.all().delete()
        if changes.get("email"):
            _post_confirmation(user)
    user.refresh_from_db(fields=list(changes))


@transaction.atomic
def resend_confirmation(user: User) -> None:
    if not user.email:
        raise invalid("email", "This account has no address. Set one with PATCH /api/v1/me/.")
    if user.email_confirmed:
        raise invalid("email", "This address is confirmed already.")
    _post_confirmation(user)


@transaction.atomic
def confirm_email(token: str) -> None:
    link = links.find(token, Link.Purpose.CONFIRM)
    links.use_up(link)
    User.objects.filter(id=link.user_id).update(email_confirmed=True)


def _post_confirmation(user: User) -> None:
    limits.spend(Rate.CONFIRM, user.id)
    user.letters.filter(kind=mail_queue.CONFIRM).delete()
    outbox.post(mail_queue.CONFIRM, [user.id], {}, outbox.BY_MAIL)
