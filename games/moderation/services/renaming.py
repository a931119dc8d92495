"""A moderator takes a name away, and its owner chooses another, once."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import Notice, Sanction, User
from accounts.players import lock_active
from accounts.sanctions import audit, names
from accounts.sanctions import services as sanctions
from config.api.problems import Problem
from games.moderation import guards
from games.moderation.services import notices
from games.personal_data import deletion
from games.play.writing import once
from games.store.receipts import Done, Key

_TOLD = gettext_noop(
    "A moderator has taken your name away, and given you a neutral one. You can choose a new name "
    "once. Until you do, a password of yours still works with the old one."
)
_TOLD_AGAIN = gettext_noop("A moderator has taken your display name away.")


@transaction.atomic
def rename(actor: User, user_id: int, reason: str) -> None:
    """Gives the account a neutral username, and no display name.

    The player reads the reason, and keeps their tokens.
    """
    user, reason = guards.sanctionable(actor, user_id, reason)
    neutral = may_choose(user)
    if neutral and not user.display_name:
        raise guards.Refused("This player's name is already taken away.")
    sanctions.impose(user, Sanction.Kind.RENAME, reason, actor)
    audit.record(actor, "rename", reason, user=user)
    notices.tell(user, Notice.Kind.RENAMED, _TOLD_AGAIN if neutral else _TOLD, reason)
    deletion.note_rename(user_id)
    names.take_display_name(user)
    if not neutral:
        names.take_away(user)


def may_choose(user: User) -> bool:
    return sanctions.in_force(user, Sanction.Kind.RENAME).exists()


def choose(user_id: int, name: str, key: Key | None = None) -> User:
    def write() -> Done:
        user = lock_active(user_id)
        if not sanctions.end(user, Sanction.Kind.RENAME):
            detail = _("You can choose a name only once a moderator has taken yours away.")
            raise Problem("rename_not_offered", detail)
        deletion.note_rename(user_id)
        names.choose(user, name)
        return Done(None)

    once(key, write)
    return User.objects.get(pk=user_id)
