"""What a person brings to a seat from their account."""

from accounts.models import User
from accounts.models.receiver import Receiver
from games.models import SeatState
from games.store.commit import Conflict
from games.store.table import Place, Table


def taken_by(user_id: int, entropy: str) -> Place:
    """The account's place, read afresh, so that deciding again sees an absence just begun."""
    user = User.objects.get(pk=user_id)
    webhooks = user.receivers.filter(format=Receiver.Format.STANDARD).exists()
    return of(user, entropy)._replace(webhooks=webhooks)


def of(user: User, entropy: str = "") -> Place:
    return Place(
        SeatState.TAKEN,
        user.pk,
        user.username,
        entropy=entropy,
        autoplay=user.autoplay,
        away_until=user.away_until,
        is_bot_account=user.is_bot_account,
    )


def require_current(table: Table, locked: User) -> None:
    """Raises Conflict if the player went away or came back while taking their seat."""
    seat = table.seat_of(locked.pk)
    if seat is not None and table.places[seat].away_until != locked.away_until:
        raise Conflict
