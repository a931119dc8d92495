"""One-time tokens, for logging in, resetting a password and confirming an address."""

from datetime import timedelta

from django.conf import settings
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.digests import digest, new_secret
from accounts.models import Link, Token, User
from config.api.problems import Problem, invalid

HOURS = {Link.Purpose.RESET: 24, Link.Purpose.CONFIRM: 72}
LOGIN_MINUTES = 15
_LIFETIMES = {purpose: timedelta(hours=hours) for purpose, hours in HOURS.items()} | {
    Link.Purpose.ENTER: timedelta(minutes=LOGIN_MINUTES)
}


def issue(
    user: User, purpose: Link.Purpose, next_: str = "", made_with: Token | None = None
) -> str:
    """Makes a link, and gives its secret.

    Earlier links stay good, or a stranger could spoil the owner's by asking for another.
    """
    secret = new_secret()
    Link.objects.create(
        user=user,
        purpose=purpose,
        digest=digest(secret),
        email=user.email,
        next=next_,
        made_with=made_with,
        expires_at=timezone.now() + _LIFETIMES[purpose],
    )
    return secret


def url(page: str, token: str) -> str:
    """The link to a page of the web client.

    A browser keeps what follows `#` to itself, so the token reaches no log and no referrer.
    """
    return f"{settings.PUBLIC_URL}/#/{page}/{token}"


def find(secret: str, purpose: Link.Purpose) -> Link:
    found = Link.objects.select_related("user").filter(
        digest=digest(secret),
        purpose=purpose,
        expires_at__gt=timezone.now(),
        email=F("user__email"),
        user__deleted_at=None,
    )
    link = found.first()
    if link is None or (link.used and purpose != Link.Purpose.CONFIRM):
        raise dead_link(purpose)
    if link.used:
        raise invalid("token", _("This link was used, and your address is confirmed already."))
    return link


def use_up(link: Link) -> None:
    """Marks the link as used.

    Locks the account, so call it in the transaction that does what the link is for.
    """
    owner = User.objects.select_for_update(no_key=True).filter(id=link.user_id, email=link.email)
    unused = Link.objects.filter(id=link.id, used=False)
    if not owner.exists() or not unused.update(used=True):
        raise dead_link(link.purpose)


def dead_link(purpose: str) -> Problem:
    message = _("This link is incomplete, used or expired. Ask for a new one.")
    if purpose == Link.Purpose.CONFIRM:
        message = _(
            "This link is incomplete, used or expired. "
            "Your settings say whether your address is confirmed, and can send a new link."
        )
    return invalid("token", message)
