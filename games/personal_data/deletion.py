"""Taking an account out of play, and telling its tables that its name has changed."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from accounts.models.user import is_suspended
from accounts.personal_data.deletion import anonymise
from config import chores
from games.chat import services as chat
from games.engine.events import EndReason, ForfeitReason
from games.lobby import services as lobby
from games.models import OPEN, Seat, SeatState, Status
from games.models.damage import Damage
from games.play.draft import Draft
from games.play.writing import change
from games.store import locks
from games.store.damage import Damaged

# Others decide how many invitations an account has, so the worker declines any beyond these.
INVITATIONS_AT_ONCE = 25


@transaction.atomic
def delete_account(user: User) -> None:
    """Deletes an account in one transaction, so a crash leaves no nameless player in a game."""
    withdraw(user)
    note_rename(user.pk)
    anonymise(user)


def note_rename(user_id: int) -> None:
    """Tells the open tables that show this account's name. Call it just before that changes."""
    locks.account_and_games(user_id)
    chat.note_edits(locks.games_naming(user_id))


def withdraw(user: User) -> None:
    """Forfeits the account's seats in running games, and gives up its tables and invitations."""
    _withdraw_from_all(user, OPEN)


def leave_waiting_tables(user: User) -> None:
    """Gives up the account's tables, seats and invitations in games that have not started."""
    _withdraw_from_all(user, [Status.WAITING])


def decline_leftovers() -> bool:
    """Declines some invitations that deleted or suspended accounts still hold. False if none."""
    seats = Seat.objects.filter(
        Q(user__deleted_at__isnull=False) | is_suspended("user__"),
        game__status=Status.WAITING,
        state=SeatState.INVITED,
    ).exclude(game__in=Damage.objects.values("pk"))
    found = list(seats.values_list("game_id", "user_id")[:200])
    for game_id, user_id in found:
        with suppress(Damaged):
            change(game_id, partial(_decline, user_id))
    return bool(found)


@transaction.atomic
def _withdraw_from_all(user: User, statuses: Collection[str]) -> None:
    locks.account_and_games(user.pk)
    seats = Seat.objects.filter(user=user, status__in=statuses).values_list("game_id", flat=True)
    # Several games may end here, so their standings are locked together.
    playing = Seat.objects.filter(game__in=seats.filter(status=Status.ACTIVE), user__isnull=False)
    locks.standings(set(playing.values_list("user_id", flat=True)))
    invited = seats.filter(state=SeatState.INVITED).order_by("-created_at")[:INVITATIONS_AT_ONCE]
    for game_id in [*seats.filter(state=SeatState.TAKEN), *invited]:
        # Once such a game is rebuilt, its clock forfeits the seat.
        with suppress(Damaged):
            change(game_id, partial(_withdraw_from, user, statuses))


def _withdraw_from(user: User, statuses: Collection[str], draft: Draft) -> None:
    seat = draft.table.place_of(user.pk)
    if seat is None or draft.table.status not in statuses:
        return
    if draft.table.status == Status.ACTIVE:
        if seat not in draft.game.forfeits:
            draft.forfeit(seat, ForfeitReason.REMOVED)
    elif seat == 0 and user.suspended:
        draft.abort(EndReason.MODERATOR)
    else:
        lobby.give_up_seat(draft, seat)


def _decline(user_id: int, draft: Draft) -> None:
    seat = draft.table.place_of(user_id)
    if seat is not None and user_id not in draft.table.seated_ids and not draft.table.over:
        draft.free(seat)


chores.register("invitations", decline_leftovers, 5)
