"""The mail that confirms an address, and that resets a password."""

from typing import Any

from django.conf import settings

from accounts import links
from accounts.mail.mime import Message, without_browser
from accounts.mail.queue import CONFIRM, RESET
from accounts.models import Link, User
from accounts.outbox import BY_MAIL, composer


@composer(CONFIRM, channels=BY_MAIL)
def confirmation(user: User, context: dict[str, Any]) -> Message:
    token = links.issue(user, Link.Purpose.CONFIRM)
    return Message(
        "Confirm your address for Crazy Eights",
        f"The player {user.username} at {settings.PUBLIC_URL} gave this address.\n"
        f"If that is you, confirm it within {links.HOURS[Link.Purpose.CONFIRM]} hours:\n"
        f"{links.url('confirm', token)}\n\n"
        f"{without_browser('auth/confirm-email/', token=token)}\n\n"
        "If it is not, do nothing: no mail about games goes to an unconfirmed address.",
    )


@composer(RESET, channels=BY_MAIL)
def password_reset(user: User, context: dict[str, Any]) -> Message:
    token = links.issue(user, Link.Purpose.RESET)
    return Message(
        "Reset your Crazy Eights password",
        f"Someone asked to reset the password of {user.username} at {settings.PUBLIC_URL}.\n"
        f"Choose a new one within {links.HOURS[Link.Purpose.RESET]} hours. The link works once:\n"
        f"{links.url('reset', token)}\n\n"
        f"{without_browser('auth/password-reset/confirm/', token=token, password='...')}\n\n"
        "If you did not ask, do nothing: your password stays as it is.",
    )
