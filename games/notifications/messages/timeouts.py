"""The notice that a turn timed out: what was played, and how near the seat is to being lost."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.mail.mime import Message
from accounts.models import User
from accounts.outbox import Context, Event, composer
from games.engine.cards import CARDS
from games.engine.events import ForfeitReason
from games.engine.log import EntryType
from games.engine.rules import TIMEOUTS_TO_FORFEIT
from games.notifications.messages import facts, phrases, terms
from games.store.table import Table


@composer(Event.TIMED_OUT)
def timed_out(user: User, context: Context) -> Message | None:
    table = facts.table_of(context)
    seat = table.seat_of(user.pk)
    if table.over or seat is None:
        return None
    place, link = table.places[seat], phrases.link(table)
    lost_otherwise = place.forfeit_reason not in ("", ForfeitReason.TIMEOUT)
    if place.timeouts != context["timeouts"] or lost_otherwise:
        return None
    if place.forfeit_reason:
        subject, action = _("You have lost your seat in Crazy Eights"), _("Watch: {link}")
    else:
        subject, action = _("Your turn timed out in Crazy Eights"), _("Play: {link}")
    outlook = _seat_lost() if place.forfeit_reason else _timeouts_left(place.timeouts)
    lines = [f"{_what_was_played(table, user, context)} {outlook}", terms.which(table, user)]
    return Message(subject, "\n".join([*lines, "", action.format(link=link)]), link)


def _what_was_played(table: Table, user: User, context: Context) -> str:
    """The turn in words. It names no drawn card, since a whole channel may read the notice."""
    moves = facts.moves_since(table.id, context["since"]).filter(seq__lte=context["version"])
    made = {move.type: move for move in moves}
    play = made.get(EntryType.PLAY)
    return _sentence(set(made)).format(
        names=phrases.others(table, user), card=play and phrases.card(CARDS[play.fields["card"]])
    )


def _sentence(types: set[str]) -> str:
    if types >= {EntryType.DRAW, EntryType.PLAY}:
        return _(
            "Your time ran out in your game with {names}, so the server drew and played {card} "
            "for you."
        )
    if types >= {EntryType.DRAW, EntryType.PASS}:
        return _(
            "Your time ran out in your game with {names}, so the server drew and passed for you."
        )
    if EntryType.PLAY in types:
        return _(
            "Your time ran out in your game with {names}, so the server played {card} for you."
        )
    if EntryType.DRAW in types:
        return _("Your time ran out in your game with {names}, so the server drew for you.")
    return _("Your time ran out in your game with {names}, so the server passed for you.")


def _seat_lost() -> str:
    return ngettext(
        "That was {count} timeout without a move of your own, so your seat is forfeited: a bot "
        "plays it, and it ranks below those who stay.",
        "That was {count} timeouts without a move of your own, so your seat is forfeited: a bot "
        "plays it, and it ranks below those who stay.",
        TIMEOUTS_TO_FORFEIT,
    ).format(count=TIMEOUTS_TO_FORFEIT)


def _timeouts_left(timeouts: int) -> str:
    left = TIMEOUTS_TO_FORFEIT - timeouts
    if left == 1:
        warning = _("One more timeout would forfeit your seat.")
    else:
        warning = ngettext(
            "{count} more timeout would forfeit your seat.",
            "{count} more timeouts would forfeit your seat.",
            left,
        )
    return " ".join([warning.format(count=left), _("A move of your own clears the count.")])
