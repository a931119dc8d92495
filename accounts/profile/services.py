"""An account's own settings: its e-mail address, which mail it wants, and how it likes to play."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import limits, links, outbox, players
from accounts.auth import passwords
from accounts.limits import Rate
from accounts.mail import addresses
from accounts.mail import queue as mail_queue
from accounts.models import Link, User
from accounts.models.letter import ADDRESS_CHANGED
from accounts.models.user import SWITCHES
from accounts.profile import away, display_names
from config.api.problems import invalid


def describe(user: User) -> dict[str, Any]:
    return {
        "username": user.username,
        "display_name": user.display_name or None,
        "guest": user.is_guest,
        "has_password": user.has_usable_password(),
        "email": user.email or None,
        "email_confirmed": user.email_confirmed,
        "notify": {kind: getattr(user, f"notify_{kind}") for kind in SWITCHES},
        "moderator": user.is_staff,
        "muted_until": user.muted_until if user.muted else None,
        "joined_at": user.joined_at,
        "is_bot_account": user.is_bot_account,
        "timezone": user.timezone,
        "language": user.language,
        "autoplay": user.autoplay,
        "away": away.describe(user),
    }


def update(
    user: User,
    address: str,
    token_id: int | None,
    *,
    email: str | None,
    password: str | None,
    notify: dict[str, bool],
    timezone: str | None = None,
    language: str | None = None,
    autoplay: str | None = None,
    display_name: str | None = None,
) -> None:
    """Changes an account's settings.

    `email` and `display_name` are None to keep them, and empty to remove them.
    """
    changes: dict[str, Any] = {f"notify_{kind}": wanted for kind, wanted in notify.items()}
    preferences = {"timezone": timezone, "language": language, "autoplay": autoplay}
    changes |= {name: value for name, value in preferences.items() if value}
    account = User.objects.filter(id=user.id, deleted_at=None)
    display_name = display_name and display_names.clean(display_name)
    if email is not None and (email := addresses.clean(email)) != user.email:
        # Whoever controls the address can reset the password, so a token is not enough.
        passwords.confirm(user, password, address, token_id)
        changes |= {"email": email, "email_confirmed": False}
        account = account.filter(password=user.password)
    with transaction.atomic():
        if display_name is not None:
            display_names.change(players.lock_active(user.id), display_name)
        if "email" in changes:
            User.objects.locked(user.id).warn_owner(ADDRESS_CHANGED, removed=not email)
        if changes and not account.update(**changes):
            raise passwords.wrong_password()
        if "email" in changes:
            user.links.all().delete()
        if changes.get("email"):
            _post_confirmation(user)
    user.refresh_from_db(fields=[*changes, "display_name"])


@transaction.atomic
def resend_confirmation(user: User) -> None:
    if not user.email:
        raise invalid("email", _("This account has no address. Set one with PATCH /api/v1/me/."))
    if user.email_confirmed:
        raise invalid("email", _("This address is confirmed already."))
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
