"""Signing in with an identity, making its account, and linking it to one that exists."""

from contextlib import suppress

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits, players
from accounts.auth import invitations, login_links, passwords, tokens
from accounts.digests import digest, new_secret
from accounts.limits import Rate
from accounts.models import BarredIdentity, LinkingAttempt, ProviderIdentity, User
from accounts.provider import attempts
from accounts.provider.attempts import Attempt
from accounts.provider.failures import Failed, Reason
from accounts.provider.people import Person
from accounts.sanctions import names
from config import oidc
from config.api.problems import Problem

LINKED = "identity_linked"


def sign_in(provider: oidc.Provider, person: Person, invitation: str, address: str) -> str:
    """A login link for the person's account, which is made if they have none and may have one."""
    if not _rows_of(person).exists():
        with suppress(IntegrityError):  # Their other browser has just made it.
            _register(provider, person, invitation, address)
    with transaction.atomic():
        owner = _rows_of(person).values_list("user", flat=True).first()
        # Waits for an unlinking, a deletion or a new password in flight.
        user = User.objects.locked(owner) if owner else None
        if user is None or (identity := _rows_of(person).filter(user=user).first()) is None:
            raise Failed(Reason.INTERRUPTED)
        if identity.lapsed:
            raise Failed(Reason.LAPSED)
        # A fresh login could set a password, and with it a second factor, for the admin.
        if user.is_staff:
            raise Failed(Reason.STAFF)
        return login_links.url_for(user)


def ask_to_link(user: User, token_id: int, password: str | None, address: str) -> Attempt:
    players.refuse_guest(user, _("Keep your account first, with POST /api/v1/me/claim/."))
    if user.is_staff:
        raise Problem("staff", _("A moderator's account logs in only with its password."))
    passwords.confirm(user, password, address, token_id)
    attempt = attempts.begin(linking=True)
    wish = {"digest": digest(attempt.secret), "expires_at": timezone.now() + attempts.LIFETIME}
    with transaction.atomic():
        if User.objects.locked(user.pk).password != user.password:
            raise passwords.wrong_password()
        LinkingAttempt.objects.update_or_create(login=tokens.get(user, token_id), defaults=wish)
    return attempt


@transaction.atomic
def link(person: Person, attempt: Attempt) -> None:
    """Gives the identity to the account that asked, in place of any other from this issuer."""
    wish = LinkingAttempt.objects.filter(
        digest=digest(attempt.secret), expires_at__gt=timezone.now()
    )
    asker = wish.values_list("login__user", flat=True).first()
    user = User.objects.locked(asker) if asker else None
    if user is None or not wish.delete()[0]:
        raise Failed(Reason.INTERRUPTED)
    if user.suspended or _is_barred(person):
        raise Failed(Reason.SUSPENDED)
    if _rows_of(person).filter(user=user, lapsed=False).exists():
        return
    user.identities.filter(issuer=person.issuer).delete()
    try:
        user.identities.create(issuer=person.issuer, subject=person.subject)
    except IntegrityError:
        raise Failed(Reason.TAKEN) from None
    user.warn_owner(LINKED)


def unlink(
    provider: oidc.Provider, user: User, token_id: int, password: str | None, address: str
) -> None:
    if not user.has_usable_password():
        raise Problem("only_way_in", _("Set a password first, or you could not log in again."))
    passwords.confirm(user, password, address, token_id)
    with transaction.atomic():
        User.objects.locked(user.pk).identities.filter(issuer=provider.issuer).delete()


def erase(user: User) -> None:
    """Forgets the account's identities. A suspension goes on holding them off until it ends."""
    account = User.objects.get(pk=user.pk)
    if account.suspended:
        for each in account.identities.filter(lapsed=False):
            BarredIdentity.objects.update_or_create(
                digest=_digest(each.issuer, each.subject),
                defaults={"until": account.suspended_until},
            )
    account.identities.all().delete()


def _register(provider: oidc.Provider, person: Person, code: str, address: str) -> None:
    if limits.try_spend(Rate.REGISTER, address):
        raise Failed(Reason.RATE_LIMITED)
    if _is_barred(person):
        raise Failed(Reason.SUSPENDED)
    invitation = invitations.find(code)
    if not (invitation or settings.REGISTRATION == "open" or person.is_within(provider.domains)):
        raise Failed(Reason.SPENT_INVITATION if code else Reason.CLOSED)
    with transaction.atomic():
        user = User.objects.create(
            username=new_secret()[:30],  # Until it is named below.
            password=make_password(None),
            display_name=person.display_name,
            email=person.email,
            email_confirmed=bool(person.email),
        )
        user.identities.create(issuer=person.issuer, subject=person.subject, made_account=True)
        try:
            names.choose(user, person.username)
        except Problem:
            names.pick(user, person.username or "player")
        try:
            invitations.use_up(invitation, user)
        except Problem:
            raise Failed(Reason.SPENT_INVITATION) from None


def _rows_of(person: Person) -> QuerySet[ProviderIdentity]:
    return ProviderIdentity.objects.filter(issuer=person.issuer, subject=person.subject)


def _is_barred(person: Person) -> bool:
    bars = BarredIdentity.objects.filter(digest=_digest(person.issuer, person.subject))
    return bars.exclude(until__lte=timezone.now()).exists()


def _digest(issuer: str, subject: str) -> str:
    return digest(f"{issuer} {subject}")
