"""The name that a player goes by, in any script. It stands beside the username."""

import unicodedata
from collections.abc import Callable
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import limits
from accounts.limits import Rate
from accounts.models import User
from accounts.models.user import DISPLAY_NAME_LENGTH
from accounts.sanctions import names
from config.api.problems import Problem, invalid, too_long

# Each is called with an account's id just before either of its names changes, with it locked.
before_rename: list[Callable[[int], None]] = []

# Some scripts and emoji are spelt with the two joiners, and some flags with tags.
_SPELLING = {"\u200c", "\u200d", *map(chr, range(0xE0020, 0xE0080))}
_CONTROLS = ("Cc", "Cf", "Cs", "Zl", "Zp")
# Unicode counts these as letters or symbols, though they draw nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
_MOST_MARKS = 8  # On one letter. No script needs more, and a pile would cover other lines.


def clean(typed: str) -> str:
    """The name as it is stored, with single spaces. It is empty if nothing was typed."""
    if any(unicodedata.category(each) in _CONTROLS and each not in _SPELLING for each in typed):
        raise _refusal(_("Use one line, with no control or direction characters."))
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if len(name) > DISPLAY_NAME_LENGTH:
        raise _refusal(too_long(DISPLAY_NAME_LENGTH))
    kinds = [unicodedata.category(each)[0] for each in name if each not in _BLANKS]
    if name and not set(kinds) & set("LNPS"):
        raise _refusal(_("Use at least one letter, digit or symbol."))
    if any(kind == "M" and len(list(run)) > _MOST_MARKS for kind, run in groupby(kinds)):
        message = ngettext(
            "Put at most {count} accent on a letter.",
            "Put at most {count} accents on a letter.",
            _MOST_MARKS,
        )
        raise _refusal(message.format(count=_MOST_MARKS))
    return name


def change(locked: User, name: str) -> None:
    """Sets a name that `clean` gave. Removing one is always allowed."""
    if name == locked.display_name:
        return
    if name:
        if locked.muted:
            raise Problem("muted", _("You are muted, so you cannot choose a display name."))
        if names.lost_display_name(locked, name):
            raise _refusal(_("A moderator took this name away. Choose another."))
        limits.spend(Rate.DISPLAY_NAME, locked.pk)
    announce_rename(locked.pk)
    User.objects.filter(pk=locked.pk).update(display_name=name)


def announce_rename(user_id: int) -> None:
    """Tells whatever shows an account's names, and may have cached them, that one will change."""
    for tell in before_rename:
        tell(user_id)


def _refusal(message: str) -> Problem:
    return invalid("display_name", message)
