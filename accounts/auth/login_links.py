"""Logging in by a link, which comes by mail or from a device that is logged in."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits, links
from accounts.auth import passwords, tokens
from accounts.limits import Rate
from accounts.models import Link, Token, User
from accounts.models.letter import LOGIN_LINK
from config.api.problems import Problem


@transaction.atomic
def request(address: str, *, email: str = "", username: str = "", next_: str = "") -> None:
    """Mails a link to each confirmed address that matches, and never says whether any did."""
    limits.spend(Rate.RESET, address)
    passwords.mail_owners(LOGIN_LINK, Rate.LOGIN_MAIL, email, username, next_)


def url_for(user: User, made_with: Token | None = None) -> str:
    """A new link. Its login is as old as `made_with`, and without that it is a fresh one."""
    return links.url("enter", links.issue(user, Link.Purpose.ENTER, made_with=made_with))


@transaction.atomic
def hand_on(user: User, token_id: int) -> str:
    """A link with which a login brings in another device."""
    # Waits for a change of password in flight, which must end this link too.
    user = User.objects.locked(user.id)
    login = tokens.get(user, token_id)
    if login.name:
        raise Problem("insufficient_scope", _("Only a login can make a link, and no named token."))
    if user.is_staff:
        raise Problem("staff", _("A moderator's account takes no login links. Use its password."))
    limits.spend(Rate.LOGIN_LINK, user.id)
    return url_for(user, login)


def find(secret: str) -> Link:
    link = links.find(secret, Link.Purpose.ENTER)
    if link.user.is_staff:
        raise links.dead_link(link.purpose)
    return link


def enter(secret: str) -> tuple[Token, str]:
    """Spends a link, and gives the login."""
    link = find(secret)
    with transaction.atomic():
        links.use_up(link)
        user = User.objects.get(pk=link.user_id)  # Afresh, now that it is locked.
        User.objects.filter(id=user.id).update(last_login=timezone.now())
        for asked_by in (user.get_username(), user.email):
            limits.forget(Rate.LOGIN_MAIL, asked_by.lower())
        return tokens.issue(user, maker=link.made_with)
