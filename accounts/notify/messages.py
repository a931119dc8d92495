"""The notices that are about notifications themselves."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext as _

from accounts import outbox
from accounts.mail.mime import Message
from accounts.models import User
from accounts.notify import outcomes
from accounts.outbox import SWITCHED_OFF, TEST, Channel, Context


@outbox.composer(TEST, channels=(Channel.PUSH, Channel.CHAT))
def test_message(user: User, context: Context) -> Message:
    text = _("This is a test. Notifications from Crazy Eights reach you here.")
    return Message(_("A test from Crazy Eights"), text, _settings_page())


@outbox.describer(TEST)
def test_data(user: User, context: Context) -> dict[str, Any]:
    no_game = {"game": None, "version": None, "deadline": None}
    return no_game | {"username": user.username, "url": _settings_page()}


@outbox.composer(SWITCHED_OFF)
def switched_off(user: User, context: Context) -> Message | None:
    """Says that a webhook was switched off. It names only the host, as the rest may be a secret."""
    webhook = user.receivers.filter(id=context["webhook"], active=False).first()
    if webhook is None:
        return None
    link = _settings_page()
    # Translators: {outcome} is a sentence, such as "Could not connect."
    news = _(
        "Your webhook {id}, at {host}, no longer works and was switched off. "
        "The last attempt: {outcome}"
    ).format(
        id=webhook.id,
        host=urlsplit(webhook.url).hostname,
        outcome=outcomes.told(context["outcome"], context.get("status")),
    )
    remedy = _("Once it is mended, a test that reaches it switches it on again: {link}")
    subject = _("Your Crazy Eights webhook was switched off")
    return Message(subject, f"{news}\n\n{remedy.format(link=link)}", link)


def _settings_page() -> str:
    return f"{settings.PUBLIC_URL}/#/settings"
