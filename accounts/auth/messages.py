"""The mail that logs in, confirms an address, resets a password, or tells of a change."""

from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts import links
from accounts.mail.mime import Message, without_browser
from accounts.mail.queue import CONFIRM, RESET
from accounts.models import Link, User
from accounts.models.letter import ADDRESS_CHANGED, LOGIN_LINK, PASSWORD_CHANGED
from accounts.outbox import BY_MAIL, composer

_ENDED = {
    "logins": gettext_lazy("Logins: {count}"),
    "tokens": gettext_lazy("Named tokens: {count}"),
    "webhooks": gettext_lazy("Webhooks: {count}"),
    "browsers": gettext_lazy("Browsers with push notifications: {count}"),
}


@composer(CONFIRM, channels=BY_MAIL)
def confirmation(user: User, context: dict[str, Any]) -> Message:
    token, hours = links.issue(user, Link.Purpose.CONFIRM), links.HOURS[Link.Purpose.CONFIRM]
    lines = [
        _about(user, _("The player {username} at {server} gave this address.")),
        ngettext(
            "If that is you, confirm it within {count} hour:",
            "If that is you, confirm it within {count} hours:",
            hours,
        ).format(count=hours),
        links.url("confirm", token),
        "",
        without_browser("auth/confirm-email/", token=token),
        "",
        _("If it is not, do nothing: no mail about games goes to an unconfirmed address."),
    ]
    return Message(_("Confirm your address for Crazy Eights"), "\n".join(lines))


@composer(RESET, channels=BY_MAIL)
def password_reset(user: User, context: dict[str, Any]) -> Message:
    token = links.issue(user, Link.Purpose.RESET, context.get("next", ""))
    hours = links.HOURS[Link.Purpose.RESET]
    lines = [
        _about(user, _("Someone asked to reset the password of {username} at {server}.")),
        ngettext(
            "Choose a new one within {count} hour. The link works once:",
            "Choose a new one within {count} hours. The link works once:",
            hours,
        ).format(count=hours),
        links.url("reset", token),
        "",
        without_browser("auth/password-reset/confirm/", token=token, password="..."),
        "",
        _("If you did not ask, do nothing: your password stays as it is."),
    ]
    return Message(_("Reset your Crazy Eights password"), "\n".join(lines))


@composer(LOGIN_LINK, channels=BY_MAIL)
def login_link(user: User, context: dict[str, Any]) -> Message | None:
    if user.is_staff:
        return None
    token = links.issue(user, Link.Purpose.ENTER, context["next"])
    lines = [
        _about(user, _("Someone asked to log in as {username} at {server}.")),
        ngettext(
            "This link logs you in. It works once, for {count} minute:",
            "This link logs you in. It works once, for {count} minutes:",
            links.LOGIN_MINUTES,
        ).format(count=links.LOGIN_MINUTES),
        links.url("enter", token),
        "",
        without_browser("auth/login-link/confirm/", token=token),
        "",
        _("If you did not ask, do nothing, and give the link to nobody."),
    ]
    return Message(_("Log in to Crazy Eights"), "\n".join(lines))


@composer(PASSWORD_CHANGED, channels=BY_MAIL)
def password_changed(user: User, context: dict[str, Any]) -> Message:
    reset = f"{settings.PUBLIC_URL}/#/reset"
    lines = [
        _about(user, _("The password of {username} at {server} was changed.")),
        "",
        *_what_ended(context),
        "",
        _("If you did not change it, reset it now: {link}").format(link=reset),
        _("If no link comes, ask whoever runs the server for one."),
    ]
    return Message(_("Your Crazy Eights password was changed"), "\n".join(lines))


def _what_ended(counts: dict[str, Any]) -> list[str]:
    ended = [
        f"- {line.format(count=counts[what])}" for what, line in _ENDED.items() if counts[what]
    ]
    if not ended:
        # Translators: "The old one" is the password.
        return [_("No login, token, webhook or push notification ended with the old one.")]
    link = f"{settings.PUBLIC_URL}/#/settings"
    again = _("Set up again those that you need: {link}").format(link=link)
    # Translators: "The old one" is the password.
    return [_("These ended with the old one:"), *ended, "", again]


@composer(ADDRESS_CHANGED, channels=BY_MAIL)
def address_changed(user: User, context: dict[str, Any]) -> Message:
    if context["removed"]:
        news = _("This address was removed from {username} at {server}.")
    else:
        news = _("Another address has replaced this one for {username} at {server}.")
    paragraphs = [
        _about(user, news),
        _(
            "No more mail about your games comes here, and the links in earlier mail have ended. "
            "Your logins, tokens, webhooks and push notifications go on."
        ),
        _(
            "If you did not do this, someone else can use your account. Log in and change your "
            "password, or ask whoever runs the server for a link to reset it."
        ),
    ]
    return Message(_("Your Crazy Eights address was changed"), "\n\n".join(paragraphs))


def _about(user: User, sentence: str) -> str:
    return sentence.format(username=user.username, server=settings.PUBLIC_URL)
