"""Links that switch off one kind of mail. They work again and again, until the address changes."""

import hmac
import re

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.models.user import SWITCHES
from config.api.problems import invalid

TOKEN = re.compile(rf"([0-9]{{1,18}})-({'|'.join(SWITCHES)})-[0-9a-f]{{32}}")
# A link that 1.1 mailed has a signature of another form, and its switch governed these as well.
_ONCE_INCLUDED = {"clock_low": ("timed_out",), "game_over": ("tournament", "announcement")}


def token_for(user: User, kind: str) -> str:
    return _token(user, kind, f"only {kind} {user.email}")


def _token(user: User, kind: str, signed: str) -> str:
    signature = hmac.digest(user.mail_secret.encode(), signed.encode(), "sha256")
    return f"{user.id}-{kind}-{signature.hex()[:32]}"


def headers(token: str) -> dict[str, str]:
    """The headers that give a mail reader its own unsubscribe button (RFC 8058)."""
    url = f"{settings.PUBLIC_URL}/api/v1/auth/unsubscribe/one-click/?token={token}"
    return {"List-Unsubscribe": f"<{url}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}


def read(token: str) -> tuple[User, tuple[str, ...]]:
    """Whose token it is, and for which kinds of mail. The one that it names comes first."""
    match = TOKEN.fullmatch(token)
    if match and (user := User.objects.filter(id=int(match[1])).first()):
        kind = match[2]
        if hmac.compare_digest(token, token_for(user, kind)):
            return user, (kind,)
        if hmac.compare_digest(token, _token(user, kind, f"{kind} {user.email}")):
            return user, (kind, *_ONCE_INCLUDED.get(kind, ()))
    raise invalid("token", _("This link is incomplete, or for an old address. Use your settings."))


def switch_off(token: str) -> str:
    """Switches off the mail that the token is for, and gives the kind that it names."""
    user, kinds = read(token)
    User.objects.filter(id=user.id).update(**{f"notify_{kind}": False for kind in kinds})
    return kinds[0]
