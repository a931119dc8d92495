"""Checking, changing and resetting passwords. No hash is computed inside a transaction."""

from datetime import timedelta

from django.contrib.auth import password_validation
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import limits, links, outbox, players
from accounts.auth import tokens
from accounts.limits import Rate
from accounts.mail import queue as mail_queue
from accounts.models import Link, Token, User
from accounts.sanctions import names
from config.api.problems import Problem, invalid, invalid_fields, too_long

MAX_LENGTH = 256
RECENT_MINUTES = 10


def hash_new(password: str, user: User, field: str = "password") -> str:
    """The hash of a password that is good enough for this user."""
    try:
        if len(password) > MAX_LENGTH:
            raise ValidationError(too_long(MAX_LENGTH))
        password_validation.validate_password(password, user)
    except ValidationError as error:
        raise invalid_fields({field: error.messages}) from None
    return make_password(password)


def identify(username: str, password: str, address: str) -> User | None:
    """The account, if this is its password. An unknown name takes as long as a known one."""
    user = names.owner(username)
    return user if _matches(user, username, password, address) else None


def log_in(username: str, password: str, address: str) -> tuple[Token, str]:
    wrong = Problem(
        "bad_credentials", _("Wrong name or password. Try again, or reset the password.")
    )
    user = identify(username, password, address)
    if user is None and "@" in username[1:]:
        raise Problem("bad_credentials", _("Log in with your username, not your e-mail address."))
    if user is None:
        raise wrong
    with transaction.atomic():
        # The password may have changed while we hashed; its change must kill this token too.
        if not _update_if_unchanged(user, last_login=timezone.now()):
            raise wrong
        return tokens.issue(user)


def confirm(user: User, password: str | None, address: str, token_id: int | None) -> None:
    """Refuses unless this is the account's password, for acts that a token alone may not do.

    An account with no password needs a recent login instead, and a guest needs neither.
    """
    if user.is_guest:
        return
    if not user.has_usable_password():
        require_recent_login(user, token_id)
    elif not password:
        raise invalid("password", _("Give your password to do this."))
    elif not _matches(user, user.username or "", password, address):
        raise wrong_password()


def require_recent_login(user: User, token_id: int | None) -> None:
    token = tokens.get(user, token_id)
    age = timezone.now() - tokens.logged_in_at(token)
    if token.name or age > timedelta(minutes=RECENT_MINUTES):
        detail = ngettext(
            "This needs a login from the last {count} minute. Log in again first.",
            "This needs a login from the last {count} minutes. Log in again first.",
            RECENT_MINUTES,
        ).format(count=RECENT_MINUTES)
        raise Problem("login_again", detail)


def change(
    user: User, token_id: int | None, new_password: str, address: str, password: str = ""
) -> None:
    """Sets a new password, and revokes every token but `token_id`."""
    players.refuse_guest(user, _("A guest chooses a password with POST /api/v1/me/claim/."))
    confirm(user, password, address, token_id)
    hashed = hash_new(new_password, user, "new_password")
    with transaction.atomic():
        if not _update_if_unchanged(user, password=hashed):
            raise wrong_password()
        user.shut_out(except_token=token_id)


@transaction.atomic
def request_reset(address: str, *, email: str = "", username: str = "", next_: str = "") -> None:
    """Mails a link to each confirmed address that matches, and never says whether any did.

    It is one commit either way, so the time it takes says little either.
    """
    limits.spend(Rate.RESET, address)
    mail_owners(mail_queue.RESET, Rate.RESET_MAIL, email, username, next_)


def mail_owners(kind: str, rate: Rate, email: str, username: str, next_: str) -> None:
    """Queues a letter with a link for the accounts that have this address, or else this name."""
    name = username.removeprefix("@").lower()
    field, value = ("email", email.lower()) if email else ("username", name)
    # Past this limit the owner has had mail already.
    if not limits.try_spend(rate, value):
        owners = User.objects.alias(lower=Lower(field)).filter(lower=value)
        renamed = names.former_owner(username) if username else None
        ids = [renamed.pk] if renamed else owners.values_list("id", flat=True)
        outbox.post(kind, ids, {"next": next_}, outbox.BY_MAIL)


def reset_link(user: User) -> str:
    return links.url("reset", links.issue(user, Link.Purpose.RESET))


def reset(token: str, password: str, address: str) -> None:
    link = links.find(token, Link.Purpose.RESET)
    user, name = link.user, link.user.username or ""
    hashed = hash_new(password, user)
    with transaction.atomic():
        links.use_up(link)
        User.objects.filter(id=user.id).update(password=hashed, is_guest=False)
        user.shut_out()
        user.letters.filter(kind=mail_queue.RESET).delete()
    # People reset after guessing in vain, and may need to again.
    limits.forget(Rate.WRONG_PASSWORD, _guesser(name, address))
    for asked_by in (name, user.email):
        limits.forget(Rate.RESET_MAIL, asked_by.lower())


def wrong_password() -> Problem:
    return Problem("bad_credentials", _("That is not your current password. Try again."))


def _matches(user: User | None, name: str, password: str, address: str) -> bool:
    # Counted as wrong until it proves right, so that guesses in parallel cannot pass the limit.
    with transaction.atomic():
        limits.spend(Rate.WRONG_PASSWORD, _guesser(name, address))
        limits.spend(Rate.LOGIN, address)
    if user is None:
        make_password(password)
        return False
    if right := user.check_password(password):
        limits.refund(Rate.WRONG_PASSWORD, _guesser(name, address))
    return right


def _guesser(name: str, address: str) -> str:
    """Whom a guess counts against. By name alone, a stranger's guesses would lock its owner out."""
    return f"{address} {name.strip().removeprefix('@').lower()}"


def _update_if_unchanged(user: User, **values: object) -> bool:
    return User.objects.filter(id=user.id, password=user.password).update(**values) > 0
