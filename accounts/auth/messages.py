"""The mail that logs in, confirms an address, resets a password, or tells of a change."""

from typing import Any

from django.conf import settings

from accounts import links
from accounts.mail.mime import Message, without_browser
from accounts.mail.queue import CONFIRM, RESET
from accounts.models import Link, User
from accounts.models.letter import ADDRESS_CHANGED, LOGIN_LINK, PASSWORD_CHANGED
from accounts.outbox import BY_MAIL, composer

_ENDED = {
    "logins": "Logins: {}",
    "tokens": "Named tokens: {}",
    "webhooks": "Webhooks: {}",
    "browsers": "Browsers with push notifications: {}",
}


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
    token = links.issue(user, Link.Purpose.RESET, context.get("next", ""))
    return Message(
        "Reset your Crazy Eights password",
        f"Someone asked to reset the password of {user.username} at {settings.PUBLIC_URL}.\n"
        f"Choose a new one within {links.HOURS[Link.Purpose.RESET]} hours. The link works once:\n"
        f"{links.url('reset', token)}\n\n"
        f"{without_browser('auth/password-reset/confirm/', token=token, password='...')}\n\n"
        "If you did not ask, do nothing: your password stays as it is.",
    )


@composer(LOGIN_LINK, channels=BY_MAIL)
def login_link(user: User, context: dict[str, Any]) -> Message | None:
    if user.is_staff:
        return None
    token = links.issue(user, Link.Purpose.ENTER, context["next"])
    return Message(
        "Log in to Crazy Eights",
        f"Someone asked to log in as {user.username} at {settings.PUBLIC_URL}.\n"
        f"This link logs you in. It works once, for {links.LOGIN_MINUTES} minutes:\n"
        f"{links.url('enter', token)}\n\n"
        f"{without_browser('auth/login-link/confirm/', token=token)}\n\n"
        "If you did not ask, do nothing, and give the link to nobody.",
    )


@composer(PASSWORD_CHANGED, channels=BY_MAIL)
def password_changed(user: User, context: dict[str, Any]) -> Message:
    ended = "No login, token, webhook or push notification ended with the old one."
    if lines := [
        f"- {line.format(context[what])}" for what, line in _ENDED.items() if context[what]
    ]:
        ended = "\n".join(["These ended with the old one:", *lines])
        ended += f"\n\nSet up again those that you need: {settings.PUBLIC_URL}/#/settings"
    return Message(
        "Your Crazy Eights password was changed",
        f"The password of {user.username} at {settings.PUBLIC_URL} was changed.\n\n{ended}\n\n"
        f"If you did not change it, reset it now: {settings.PUBLIC_URL}/#/reset\n"
        "If no link comes, ask whoever runs the server for one.",
    )


@composer(ADDRESS_CHANGED, channels=BY_MAIL)
def address_changed(user: User, context: dict[str, Any]) -> Message:
    if context["removed"]:
        news = f"This address was removed from {user.username} at {settings.PUBLIC_URL}."
    else:
        news = (
            f"Another address has replaced this one for {user.username} at {settings.PUBLIC_URL}."
        )
    return Message(
        "Your Crazy Eights address was changed",
        f"{news}\n\n"
        "No more mail about your games comes here, and the links in earlier mail have ended. "
        "Your logins, tokens, webhooks and push notifications go on.\n\n"
        "If you did not do this, someone else can use your account. Log in and change your "
        "password, or ask whoever runs the server for a link to reset it.",
    )
