"""Finding the account that a request names, and holding one while it acts."""

from django.utils.translation import gettext as _

from accounts.models import User
from config.api.problems import Problem, invalid
from config.db.locks import lock_rows


def named(username: str) -> User:
    if user := User.objects.named(username):
        return user
    raise Problem("not_found", _("No player has that name. Check its spelling."))


def given_in(field: str, username: str) -> User:
    if user := User.objects.named(username):
        return user
    if "@" in username.strip().lstrip("@"):
        raise invalid(field, _("That is an e-mail address. Give the player's username."))
    message = _("No player is called {name}. Check the spelling.")
    raise invalid(field, message.format(name=repr(username)))


def refuse_guest(user: User, detail: str) -> None:
    """Refuses what only a full account may do. `detail` says what that is."""
    if user.is_guest:
        raise Problem("guest", detail)


def lock_active(user_id: int) -> User:
    """The account, locked until the commit. Refuses one that was just closed or suspended."""
    lock_rows(User, [user_id])
    user = User.objects.get(pk=user_id)
    require_still_active(user)
    return user


def require_still_active(locked: User) -> None:
    if not locked.is_active:
        raise Problem("not_authenticated", _("This account was closed or suspended a moment ago."))
