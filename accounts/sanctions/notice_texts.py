"""The words of a stored notice, in the active language."""

from collections.abc import Callable
from datetime import UTC, datetime

from django.utils import dateformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.models import Notice, Sanction


def text_of(notice: Notice) -> str:
    """A stored text that no catalogue has, such as an old one with a date, is given as it is."""
    return _(notice.text) if notice.facts is None else _FROM_FACTS[notice.kind](**notice.facts)


def _muted(until: str | None) -> str:
    if until is None:
        return _("A moderator has muted you for good. You can play, but not chat.")
    words = _("A moderator has muted you until {time} UTC. You can play, but not chat.")
    return words.format(time=_time(until))


def _suspended(until: str | None) -> str:
    if until is None:
        return _("A moderator has suspended your account for good.")
    return _("A moderator has suspended your account until {time} UTC.").format(time=_time(until))


def _appeal_granted(against: str) -> str:
    if against == Sanction.Kind.MUTE:
        return _("Your appeal against a mute was granted. It is lifted.")
    return _("Your appeal against a suspension was granted. It is lifted.")


def _appeal_refused(against: str, until: str | None) -> str:
    if against == Sanction.Kind.MUTE:
        lasting = _("Your appeal against a mute was refused. It stays, for good.")
        ending = _("Your appeal against a mute was refused. It stays, until {time} UTC.")
    else:
        lasting = _("Your appeal against a suspension was refused. It stays, for good.")
        ending = _("Your appeal against a suspension was refused. It stays, until {time} UTC.")
    return ending.format(time=_time(until)) if until else lasting


def _report_resolved(made: str) -> str:
    return _(
        "Thank you for your report of {time} UTC. A moderator read it, and has dealt with it."
    ).format(time=_time(made))


def _report_dismissed(made: str) -> str:
    return _(
        "Thank you for your report of {time} UTC. A moderator read it, and took no action."
    ).format(time=_time(made))


def _voided(games: int, rating_change: int) -> str:
    told = ngettext(
        "A moderator has voided {count} of your games, and taken back the statistics.",
        "A moderator has voided {count} of your games, and taken back the statistics.",
        games,
    ).format(count=games)
    if not rating_change:
        return told
    rating = _("A change of {change} to your rating is taken back too.")
    return f"{told} {rating.format(change=f'{rating_change:+}')}"


def _time(stored: str) -> str:
    # Translators: A Django date format for "2026-03-05 18:30", such as d/m/Y H:i.
    pattern = pgettext("date format in a notice", "Y-m-d H:i")
    return dateformat.format(datetime.fromisoformat(stored).astimezone(UTC), pattern)


_FROM_FACTS: dict[str, Callable[..., str]] = {
    Notice.Kind.MUTED: _muted,
    Notice.Kind.SUSPENDED: _suspended,
    Notice.Kind.APPEAL_GRANTED: _appeal_granted,
    Notice.Kind.APPEAL_REFUSED: _appeal_refused,
    Notice.Kind.REPORT_RESOLVED: _report_resolved,
    Notice.Kind.REPORT_DISMISSED: _report_dismissed,
    Notice.Kind.GAME_VOIDED: _voided,
}
