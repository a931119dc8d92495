"""Bearer tokens: issuing them, and finding whose they are."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import limits
from accounts.auth.scopes import Credential, Scope
from accounts.digests import digest, new_secret
from accounts.limits import Quota, Rate
from accounts.models import Token, User
from accounts.models.user import NOT_SUSPENDED_SQL
from config.api.problems import Problem
from config.db.sql import OUTAGES, fetch, is_postgres

LOGIN_DAYS = 30
NAMED_DAYS = 365
# A guest may have no other way in, so their login lasts as long as the account.
_NEVER = datetime(9999, 1, 1, tzinfo=UTC)
_RECORD_USE_EVERY = timedelta(days=1)
_CHUNK = 5000
_SCOPE_ORDER: list[str] = list(Scope)

# In the order of the model's fields, as `from_db` needs them.
_USER_FIELDS = (
    *("id", "username", "joined_at"),
    *("suspended_at", "suspended_until", "suspension_reason", "muted_until", "is_bot_account"),
    "is_guest",
)
_FIND = f"""
    SELECT t.id, t.name, t.scopes, t.last_used_at, t.expires_at, u.{", u.".join(_USER_FIELDS)}
    FROM accounts_token t JOIN accounts_user u ON u.id = t.user_id
    WHERE t.digest = %s AND u.deleted_at IS NULL
"""
# The tokens `t` that work at a time, which is given twice.
_USABLE = f"""
    FROM accounts_token t JOIN accounts_user u ON u.id = t.user_id
    WHERE t.expires_at > %s AND u.deleted_at IS NULL AND {NOT_SUSPENDED_SQL}
"""
# The account for which the token with a digest works.
OWNER = f"SELECT t.user_id {_USABLE} AND t.digest = {{digest}}"


class Claim(NamedTuple):
    """That a token works, and is this account's. `usable` checks it, and a write can with `OWNER`.

    It holds the digest, since after a restore a newcomer may get the same token and account ids.
    """

    digest: str
    user_id: int


def issue(
    user: User,
    name: str = "",
    days: int = NAMED_DAYS,
    scopes: Collection[str] = (),
    maker: Token | None = None,
    ends_with_maker: bool = False,
) -> tuple[Token, str]:
    """A token, and its secret, which is not kept. `days` is for a named token."""
    secret, now = new_secret(), timezone.now()
    ends = now + timedelta(days=days) if name else _login_ends(user.is_guest, now)
    token = Token.objects.create(
        user=user,
        name=name,
        digest=digest(secret),
        last_used_at=None if name else now,
        expires_at=min(ends, maker.expires_at) if maker and ends_with_maker else ends,
        scopes=" ".join(sorted(set(map(Scope, scopes)), key=_SCOPE_ORDER.index)),
        maker_id=maker.id if maker else None,
        maker_name=maker.name if maker else "",
        ends_with_maker=ends_with_maker,
        logged_in_at=logged_in_at(maker) if maker and not name else None,
    )
    return token, secret


def logged_in_at(login: Token) -> datetime:
    """When a login's holder proved who they are, on this device or the one that handed it on."""
    return login.logged_in_at or login.created_at


def _login_ends(is_guest: bool, used_at: datetime) -> datetime:
    return _NEVER if is_guest else used_at + timedelta(days=LOGIN_DAYS)


@transaction.atomic
def issue_named(
    user: User,
    asked_with: int,
    name: str,
    days: int,
    scopes: Collection[str] = (),
    gave_password: bool = False,
) -> tuple[Token, str]:
    """A named token. Made with another, it ends with that one unless the password was given."""
    # Waits for a change of password in flight, or a stolen token could breed as it is killed.
    User.objects.locked(user.id)
    maker = get(user, asked_with)
    most = limits.quota(Quota.TOKENS)
    if most is not None and live(user).exclude(name="").count() >= most:
        detail = ngettext(
            "You may have {count} named token. Revoke one first.",
            "You may have {count} named tokens. Revoke one first.",
            most,
        )
        raise Problem("too_many_tokens", detail.format(count=most))
    limits.spend(Rate.CREATE_TOKEN, user.id)
    return issue(user, name, days, scopes, maker, bool(maker.name) and not gave_password)


def find(secret: str) -> tuple[User, Credential] | None:
    """A live token and its owner, in one statement. Most of the owner's fields are deferred."""
    rows = fetch(_FIND, [hashed := digest(secret)])
    if not rows:
        return None
    token_id, name, scopes, last_used_at, expires_at, *owner = rows[0]
    now = timezone.now()
    if expires_at <= now:
        return None
    user = User.from_db(DEFAULT_DB_ALIAS, _USER_FIELDS, owner)
    if last_used_at is None or now - last_used_at >= _RECORD_USE_EVERY:
        ends = expires_at if name else _login_ends(user.is_guest, now)
        with suppress(*OUTAGES):  # A database that takes no writes can still answer a read.
            as_read = Token.objects.filter(id=token_id, last_used_at=last_used_at)
            as_read.update(last_used_at=now, expires_at=ends)
    credential = Credential(token_id, frozenset(scopes.split()), bool(name), hashed)
    return user, credential


def usable(claims: Iterable[Claim]) -> set[Claim]:
    """The claims that are true: no revoked or expired token's, and no suspended account's."""
    wanted, now = set(claims), timezone.now()
    digests = [f'"{claim.digest}"' for claim in wanted]
    # They travel as one text, so there is one statement to prepare whatever their number.
    if is_postgres():
        among, brackets = "t.digest = ANY(%s::text[])", "{%s}"
    else:
        among, brackets = "t.digest IN (SELECT value FROM json_each(%s))", "[%s]"
    sql = f"SELECT t.digest, t.user_id {_USABLE} AND {among}"
    found: set[Claim] = set()
    for start in range(0, len(digests), _CHUNK):
        chunk = brackets % ",".join(digests[start : start + _CHUNK])
        found.update(map(Claim._make, fetch(sql, [now, now, chunk])))
    return found & wanted


def live(user: User) -> QuerySet[Token]:
    return Token.objects.filter(user=user, expires_at__gt=timezone.now())


def get(user: User, token_id: int | None) -> Token:
    """The token that a request came with. Refuses if it has ended since."""
    if token_id and (token := live(user).filter(id=token_id).first()):
        return token
    raise dead_token()


@transaction.atomic
def revoke(user: User, token_id: int) -> bool:
    """Deletes a token and all that end with it. False if the account has no such token."""
    User.objects.locked(user.id)  # Or it could make another meanwhile.
    if not live(user).filter(id=token_id).exists():
        return False
    ending = {token_id}
    # A token is younger than its maker, so one pass finds every generation.
    heirs = live(user).filter(ends_with_maker=True).order_by("id")
    for heir, maker in heirs.values_list("id", "maker_id"):
        if maker in ending:
            ending.add(heir)
    Token.objects.filter(id__in=ending).delete()
    # A guest's idle days count from their tokens' last use, which would be lost with this one.
    User.objects.filter(id=user.id, is_guest=True).update(last_login=timezone.now())
    return True


def describe(token: Token) -> dict[str, Any]:
    maker = {"id": token.maker_id, "name": token.maker_name or None}
    return {
        "id": token.id,
        "name": token.name or None,
        "created_at": token.created_at,
        "last_used_at": token.last_used_at,
        "expires_at": token.expires_at,
        "scopes": token.scopes.split() or None,
        "made_by": maker if token.maker_id else None,
        "ends_with_maker": token.ends_with_maker,
    }


def dead_token() -> Problem:
    return Problem(
        "not_authenticated",
        _("This token is unknown, revoked or expired. Log in again with POST /api/v1/auth/login/."),
    )
