"""What an act will really do to this game or this player, for its form to say."""

from datetime import timedelta

from django.template.defaultfilters import pluralize
from django.utils import timezone

from accounts.models import User
from games.engine.events import ForfeitReason
from games.engine.rules import TIMEOUTS_TO_FORFEIT
from games.models import Seat, SeatState, Status
from games.moderation.admin import narration, words
from games.moderation.services.hiding import Hidden
from games.play.draft import Draft
from games.projections.game import seat_views
from games.store.table import Table


def of_forfeit(table: Table, seat: int) -> str:
    """What forfeiting the seat would do, found by trying it on a draft that is thrown away."""
    if table.status != Status.ACTIVE or seat >= len(table.places):
        return "Only a seat in a running game can be forfeited."
    draft = Draft(table, timezone.now())
    if seat in draft.game.forfeits:
        return "This seat is already forfeited."
    draft.forfeit(seat, ForfeitReason.REMOVED)
    if not draft.table.over:
        return "A bot plays it from now on, and it ranks below the others. This cannot be undone."
    winner = draft.table.winner
    result = "" if winner is None else f", and {narration.occupant(seat_views(table)[winner])} wins"
    counts = "It is a practice game, so it counts for nothing."
    if not table.decks:
        counts = "It counts in the statistics"
        counts += ", and changes ratings." if table.rated else ", but is not rated."
    return f"This ends the game at once{result}. {counts} This cannot be undone."


def of_suspension(user: User) -> str:
    playing = Seat.objects.filter(
        user=user, status=Status.ACTIVE, state=SeatState.TAKEN, forfeit_order=None
    )
    clocks = sorted(playing.values_list("game__turn_seconds", flat=True))
    lost = "They cannot log in or play, and lose their waiting tables, seats and invitations."
    if not clocks:
        return f"{lost} They have no running game."
    soonest = words.duration(timedelta(seconds=clocks[0] * TIMEOUTS_TO_FORFEIT))
    return (
        f"{lost} They have {len(clocks)} running game{pluralize(clocks)}. A suspension for good "
        f"forfeits {pluralize(clocks, 'it,them')} at once. During any other their turns time out, "
        f"and {TIMEOUTS_TO_FORFEIT} in a row forfeit a seat too: on their shortest clock that can "
        f"take as little as {soonest}. Lifting the suspension gives nothing back."
    )


def of_void(table: Table) -> str:
    if table.decks:
        return "The game is marked as voided. As practice, it counted for nothing anyway."
    changes = [
        f"{narration.occupant(seat)} {seat['rating_change']:+}"
        for seat in seat_views(table)
        if seat["rating_change"] is not None
    ]
    if changes:
        rating = f"These rating changes are taken back: {', '.join(changes)}."
    elif table.rated:
        rating = (
            "It stored no rating changes, being from release 1.0: what those games gave a player "
            "goes only when the last of them is voided."
        )
    else:
        rating = "It was not rated."
    if table.tournament_id:
        rating += " In its tournament each player gets ½ a point for it."
    return (
        f"The game leaves its players' statistics, and says that it was voided. {rating} Later "
        "games are not worked out again. The players are told. This cannot be undone."
    )


def of_hiding(hidden: Hidden) -> str:
    """What has been done so far."""
    done = f"{hidden.now} message{pluralize(hidden.now, ' is,s are')} hidden."
    if not hidden.later:
        return done
    return f"{done} The server is now hiding the other {hidden.later}, newest first."
