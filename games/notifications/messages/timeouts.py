"""The notice that a turn timed out: what was played, and how near the seat is to being lost."""

from accounts.mail.mime import Message
from accounts.models import User
from accounts.outbox import Context, Event, composer
from games.engine.cards import CARDS
from games.engine.events import ForfeitReason
from games.engine.log import EntryType
from games.engine.rules import TIMEOUTS_TO_FORFEIT
from games.models import MoveLogEntry
from games.notifications.messages import facts, phrases, terms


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
    moves = facts.moves_since(table.id, context["since"]).filter(seq__lte=context["version"])
    played = " and ".join(dict.fromkeys(map(_told, moves.order_by("seq"))))
    happened = f"Your time ran out in {phrases.game(table, user)}, so the server {played} for you."
    if place.forfeit_reason:
        return Message(
            "You have lost your seat in Crazy Eights",
            f"{happened} That was {TIMEOUTS_TO_FORFEIT} timeouts without a move of your own, so "
            "your seat is forfeited: a bot plays it, and it ranks below those who stay."
            f"\n{terms.which(table, user)}\n\nWatch: {link}",
            link,
        )
    left = TIMEOUTS_TO_FORFEIT - place.timeouts
    more = "One more timeout" if left == 1 else f"{left} more timeouts"
    return Message(
        "Your turn timed out in Crazy Eights",
        f"{happened} {more} would forfeit your seat. A move of your own clears the count."
        f"\n{terms.which(table, user)}\n\nPlay: {link}",
        link,
    )


def _told(move: MoveLogEntry) -> str:
    """A move in words. It names no drawn card, since a whole channel may read the notice."""
    if move.type == EntryType.PLAY:
        return f"played {phrases.card(CARDS[move.fields['card']])}"
    return "drew" if move.type == EntryType.DRAW else "passed"
