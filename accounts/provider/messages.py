"""The mail that tells of a new way in to an account."""

from typing import Any

from django.conf import settings

from accounts.mail.mime import Message
from accounts.models import User
from accounts.outbox import BY_MAIL, composer
from accounts.provider.identities import LINKED


@composer(LINKED, channels=BY_MAIL)
def identity_linked(user: User, context: dict[str, Any]) -> Message:
    return Message(
        "Your account has a new way to sign in",
        f"An identity at the server's sign-in provider was linked to {user.username} at "
        f"{settings.PUBLIC_URL}. Whoever holds it can now sign in as you.\n\n"
        "If you did not do this, reset your password, which stops that identity from signing in: "
        f"{settings.PUBLIC_URL}/#/reset",
    )
