"""The mail that tells of a new way in to an account."""

from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.mail.mime import Message
from accounts.models import User
from accounts.outbox import BY_MAIL, composer
from accounts.provider.identities import LINKED


@composer(LINKED, channels=BY_MAIL)
def identity_linked(user: User, context: dict[str, Any]) -> Message:
    news = _(
        "An identity at the server's sign-in provider was linked to {username} at {server}. "
        "Whoever holds it can now sign in as you."
    ).format(username=user.username, server=settings.PUBLIC_URL)
    remedy = _(
        "If you did not do this, reset your password, which stops that identity from signing in: "
        "{link}"
    ).format(link=f"{settings.PUBLIC_URL}/#/reset")
    return Message(_("Your account has a new way to sign in"), f"{news}\n\n{remedy}")
