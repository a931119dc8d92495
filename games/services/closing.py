"""Taking an account out of play."""

from collections.abc import Collection
from functools import partial

from accounts.closing import anonymise
from accounts.models import User
from games.engine.events import ForfeitReason
from games.models import OPEN, Seat, Status
from games.services import lobby
from games.services.draft import Draft
from games.services.writing import change
from games.services.yielding import yielding


@yielding
def delete_account(user: User) -> None:
    """One transaction, so that a crash cannot leave a nameless player holding a game up."""
    # A join checks this row before it commits. The name goes only after the seats: changing it
    # takes a stronger lock, on which opponents' moves would wait with their games locked.
    User.objects.locked(user.pk)
    withdraw(user)
    anonymise(user)


def withdraw(user: User) -> None:
    """Forfeits the account's seats in running games, and gives up its tables and invitations."""
    _withdraw_from_all(user.pk, OPEN)


def leave_waiting_tables(user: User) -> None:
    """Gives up the account's tables, seats and invitations in games that have not started."""
    _withdraw_from_all(user.pk, [Status.WAITING])


def _withdraw_from_all(user_id: int, statuses: Collection[str]) -> None:
    seats = Seat.objects.filter(user_id=user_id, status__in=statuses).order_by("game_id")
    for game_id in list(seats.values_list("game_id", flat=True)):
        change(game_id, partial(_withdraw_from, user_id, statuses))


def _withdraw_from(user_id: int, statuses: Collection[str], draft: Draft) -> None:
    seat = draft.table.place_of(user_id)
    if seat is None or draft.table.status not in statuses:
        return
    if draft.table.status == Status.WAITING:
        lobby.give_up_seat(draft, seat)
    elif seat not in draft.game.forfeits:
        draft.forfeit(seat, ForfeitReason.REMOVED)
