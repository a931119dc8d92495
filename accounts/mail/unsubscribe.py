"""Links that switch off one kind of mail. They work again and again, until the address changes."""

import hmac
import re

from django.conf import settings

from accounts.models import User
from accounts.models.user import SWITCHES
from config.api.problems import invalid

TOKEN = re.compile(rf"([0-9]{{1,18}})-({'|'.join(SWITCHES)})-[0-9a-f]{{32}}")


def token_for(user: User, kind: str) -> str:
    signature = hmac.digest(user.mail_secret.encode(), f"{kind} {user.email}".encode(), "sha256")
    return f"{user.id}-{kind}-{signature.hex()[:32]}"


def headers(token: str) -> dict[str, str]:
    """The headers that give a mail reader its own unsubscribe button (RFC 8058)."""
    url = f"{settings.PUBLIC_URL}/api/v1/auth/unsubscribe/one-click/?token={token}"
    return {"List-Unsubscribe": f"<{url}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}


def read(token: str) -> tuple[User, str]:
    """Whose token it is, and for which kind of mail."""
    if match := TOKEN.fullmatch(token):
        user = User.objects.filter(id=int(match[1])).first()
        if user and hmac.compare_digest(token, token_for(user, match[2])):
            return user, match[2]
    raise invalid("token", "This link is incomplete, or for an old address. Use your settings.")


def switch_off(token: str) -> str:
    """Switches off the kind of mail that the token names, and gives that kind."""
    user, kind = read(token)
    User.objects.filter(id=user.id).update(**{f"notify_{kind}": False})
    return kind
