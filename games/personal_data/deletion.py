"""Taking an account out of play, and telling its tables that its name has changed."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from accounts.personal_data.deletion import anonymise
from accounts.profile import display_names
from games.chat import services as chat
from games.engine.events import EndReason, ForfeitReason
from games.lobby import services as lobby
from games.models import OPEN, Seat, Status
from games.play import backlog
from games.play.draft import Draft
from games.play.writing import change
from games.store import locks
from games.store.damage import Damaged

# More games than this would hold their players up, if one transaction changed them all.
GAMES_AT_ONCE = 25
# Each runs in the transaction that suspends an account for good, after its games are seen to.
on_suspension_for_good: list[Callable[[User], None]] = []


def delete_own_account(user: User) -> None:
    """Deletes an account, and sees to a first batch of the games that were too many for that."""
    with transaction.atomic():
        delete_account(user)
        backlog.add(user.pk, _WITHDRAW, leased=True)
    backlog.work(user.pk, _WITHDRAW)


@transaction.atomic
def delete_account(user: User) -> None:
    """Deletes an account. Its seats go in the same transaction, or are noted there to go next."""
    _withdraw_from_all(user, OPEN)
    note_rename(user.pk)
    anonymise(user)


def note_rename(user_id: int) -> None:
    """Tells the open tables that show this account's name. Call it just before that changes."""
    locks.take(accounts=[user_id])
    chat.note_edits(locks.games_naming(user_id))


@transaction.atomic
def withdraw(user: User) -> None:
    """Forfeits the seats of an account that is suspended for good, and gives up its tables."""
    _withdraw_from_all(user, OPEN)
    for hook in on_suspension_for_good:
        hook(user)


def leave_waiting_tables(user: User) -> None:
    """Gives up a suspended account's seats and invitations in games that have not started."""
    _withdraw_from_all(user, (Status.WAITING,))


@transaction.atomic
def _withdraw_from_all(user: User, statuses: tuple[str, ...]) -> None:
    locks.take(accounts=[user.pk])
    seats = _seats(user, statuses).values_list("game_id", flat=True)
    if len(seats[: GAMES_AT_ONCE + 1]) > GAMES_AT_ONCE:
        backlog.add(user.pk, _WITHDRAW, leased=False)
        return
    locks.account_and_games(user.pk)
    # Several games may end here, so their standings are locked together.
    playing = Seat.objects.filter(game__in=seats.filter(status=Status.ACTIVE), user__isnull=False)
    locks.standings(set(playing.values_list("user_id", flat=True)))
    for game_id in seats:
        # Once such a game is rebuilt, its clock forfeits the seat.
        with suppress(Damaged):
            change(game_id, partial(_withdraw_from, user, statuses))


def _seats(user: User, statuses: tuple[str, ...]) -> QuerySet[Seat]:
    """Seats before invitations, of which others decide the number; and first where one may deal."""
    seats = Seat.objects.filter(user=user, status__in=statuses, forfeit_order=None)
    return seats.order_by("-state", "-status")


def _withdraw_from(user: User, statuses: tuple[str, ...], draft: Draft) -> None:
    seat = draft.table.place_of(user.pk)
    if seat is None or draft.table.status not in statuses:
        return
    if draft.table.status != Status.ACTIVE:
        closing = EndReason.MODERATOR if user.suspended else EndReason.HOST_LEFT
        lobby.give_up_seat(draft, seat, closing)
    elif seat not in draft.game.forfeits:
        draft.forfeit(seat, ForfeitReason.REMOVED)


def _barred_from(user: User) -> tuple[str, ...]:
    """The statuses of the games in which an account may have no seat by now."""
    if user.is_active:
        return ()
    return OPEN if user.deleted_at or user.suspended_until is None else (Status.WAITING,)


_WITHDRAW = backlog.register(
    backlog.Task(
        "withdraw",
        lambda user: _seats(user, _barred_from(user)),
        lambda user, draft: _withdraw_from(user, _barred_from(user), draft),
    )
)
display_names.before_rename.append(note_rename)
