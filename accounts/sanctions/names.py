"""Taking a name away, keeping it from being registered again, and choosing its successor."""

import hmac
import re
import secrets

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.models import NameKey, RetiredName, User
from accounts.models.user import USERNAME, USERNAME_RULE
from config.api.problems import Problem, invalid


def is_retired(name: str) -> bool:
    return _retired(name) is not None


def owner(name: str) -> User | None:
    """The account that logs in by this name, which may have been taken away from it."""
    return User.objects.named(name) or former_owner(name)


def former_owner(name: str) -> User | None:
    """The player who lost this name and has yet to choose another."""
    retired = _retired(name)
    return retired.owner if retired else None


def retire(name: str, owner: User | None = None) -> None:
    """Keeps a name from being registered again. `owner` may go on logging in by it."""
    key, _made = NameKey.objects.get_or_create(pk=1)
    RetiredName.objects.update_or_create(digest=_digest(key, name), defaults={"owner": owner})


def take_away(locked: User) -> None:
    """Retires the account's name, and gives it a neutral one."""
    retire(locked.get_username(), locked)
    pick(locked, "player")


def take_display_name(locked: User) -> None:
    """Removes the display name. Others may go by it, but this account cannot again."""
    if locked.display_name:
        retire(f"{locked.pk} {locked.display_name}")
        User.objects.filter(pk=locked.pk).update(display_name="")


def lost_display_name(user: User, name: str) -> bool:
    return is_retired(f"{user.pk} {name}")


def pick(locked: User, word: str) -> None:
    """Gives the account a free username: the word and a number."""
    digits = 6
    while not _try_name(locked, f"{word}-{secrets.randbelow(10**digits):0{digits}}"):
        digits += 1


def choose(locked: User, name: str) -> None:
    name = name.strip()
    if not re.match(USERNAME, name):
        raise invalid("username", USERNAME_RULE)
    locked.retired_names.update(owner=None)
    if not _try_name(locked, name):
        raise taken(name)


def taken(name: str) -> Problem:
    detail = _("The name {name} is taken. Choose another.").format(name=name)
    return Problem("username_taken", detail)


def _try_name(user: User, name: str) -> bool:
    try:
        with transaction.atomic():
            User.objects.filter(pk=user.pk).update(username=name)
            # Only now, since the update waits for whoever is retiring that very name.
            if is_retired(name):
                raise IntegrityError
    except IntegrityError:
        return False
    user.username = name
    return True


def _retired(name: str) -> RetiredName | None:
    key = NameKey.objects.first()
    return RetiredName.objects.filter(digest=_digest(key, name)).first() if key else None


def _digest(key: NameKey, name: str) -> str:
    folded = name.strip().removeprefix("@").lower().encode(errors="replace")
    return hmac.new(key.secret.encode(), folded, "sha256").hexdigest()
