"""Why a seat was lost, in each of the ways in which a game's result tells of it."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.events import ForfeitReason
from games.engine.rules import TIMEOUTS_TO_FORFEIT
from games.notifications.messages import phrases
from games.store.table import Place


def ended_by(place: Place) -> str:
    """Why another player's forfeit ended the game."""
    match place.forfeit_reason:
        case ForfeitReason.RESIGNED:
            words = _("It ended because {name} resigned.")
        case ForfeitReason.TIMEOUT:
            words = ngettext(
                "It ended because {name} ran out of time {count} time without a move.",
                "It ended because {name} ran out of time {count} times without a move.",
                TIMEOUTS_TO_FORFEIT,
            )
        case ForfeitReason.REMOVED:
            words = _("It ended because {name} had the seat taken away.")
        case _:
            words = _("It ended because {name} left the game.")
    return words.format(name=phrases.name(place), count=TIMEOUTS_TO_FORFEIT)


def ended_by_reader(place: Place) -> str:
    """Why the reader's own forfeit ended the game."""
    match place.forfeit_reason:
        case ForfeitReason.RESIGNED:
            words = _("It ended because you resigned.")
        case ForfeitReason.TIMEOUT:
            words = ngettext(
                "It ended because you ran out of time {count} time without a move.",
                "It ended because you ran out of time {count} times without a move.",
                TIMEOUTS_TO_FORFEIT,
            )
        case ForfeitReason.REMOVED:
            words = _("It ended because you had the seat taken away.")
        case _:
            words = _("It ended because you left the game.")
    return words.format(count=TIMEOUTS_TO_FORFEIT)


def earlier(place: Place) -> str:
    """Why the reader had no seat by the end."""
    match place.forfeit_reason:
        case ForfeitReason.RESIGNED:
            words = _("You had lost your seat earlier, when you resigned.")
        case ForfeitReason.TIMEOUT:
            words = ngettext(
                "You had lost your seat earlier, when you ran out of time {count} time without "
                "a move.",
                "You had lost your seat earlier, when you ran out of time {count} times without "
                "a move.",
                TIMEOUTS_TO_FORFEIT,
            )
        case ForfeitReason.REMOVED:
            words = _("You had lost your seat earlier, when you had the seat taken away.")
        case _:
            words = _("You had lost your seat earlier, when you left the game.")
    return words.format(count=TIMEOUTS_TO_FORFEIT)


def label(place: Place) -> str:
    """What follows the seat's score."""
    match place.forfeit_reason:
        case ForfeitReason.RESIGNED:
            words = _("forfeited: resigned")
        case ForfeitReason.TIMEOUT:
            words = ngettext(
                "forfeited: ran out of time {count} time without a move",
                "forfeited: ran out of time {count} times without a move",
                TIMEOUTS_TO_FORFEIT,
            )
        case ForfeitReason.REMOVED:
            words = _("forfeited: had the seat taken away")
        case _:
            words = _("forfeited: left the game")
    return words.format(count=TIMEOUTS_TO_FORFEIT)
