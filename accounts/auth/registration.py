"""Who may register, and making their account."""

import re
from hmac import compare_digest

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts import limits, outbox
from accounts.auth import invitations, passwords
from accounts.limits import Rate
from accounts.mail import addresses
from accounts.mail import queue as mail_queue
from accounts.models import ServerInvitation, User
from accounts.models.user import USERNAME, USERNAME_RULE
from accounts.sanctions import names
from config.api.problems import Problem, invalid


def admit(code: str, address: str) -> ServerInvitation | None:
    """Refuses unless this caller may register. A wrong code counts towards the limit.

    If the code is an invitation's, gives that, for the new account to use up.
    """
    if settings.REGISTRATION == "closed" and not code:
        raise Problem(
            "registration_closed", _("This server takes no new accounts. Ask its operator.")
        )
    limits.spend(Rate.REGISTER, address)
    if invitation := invitations.find(code):
        return invitation
    if settings.REGISTRATION == "closed":
        raise Problem(
            "registration_closed",
            _(
                "This server takes new accounts only by invitation, and that code is no open one. "
                "Ask its operator."
            ),
        )
    if settings.REGISTRATION == "code" and not _is_the_code(code):
        detail = _("This server needs a club's `code`. Ask its operator for it.")
        if code:
            detail = _("That is not the club's code. Ask its operator for it.")
        raise Problem("registration_closed", detail)
    return None


def register(
    username: str,
    password: str,
    email: str = "",
    bot_account: bool = False,
    invitation: ServerInvitation | None = None,
) -> User:
    username = username.strip()
    if not re.match(USERNAME, username):
        raise invalid("username", USERNAME_RULE)
    taken = names.taken(username)
    if User.objects.named(username) or names.is_retired(username):
        raise taken
    user = User(username=username, email=addresses.clean(email), is_bot_account=bot_account)
    user.password = passwords.hash_new(password, user)
    try:
        with transaction.atomic():
            user.save()
            if names.is_retired(username):  # It was taken from someone while we hashed.
                raise taken
            invitations.use_up(invitation, user)
            if user.email:
                outbox.post(mail_queue.CONFIRM, [user.id], {}, outbox.BY_MAIL)
    except IntegrityError:
        raise taken from None
    return user


def _is_the_code(code: str) -> bool:
    given, right = (text.strip().casefold().encode() for text in (code, settings.REGISTRATION_CODE))
    return compare_digest(given, right)
