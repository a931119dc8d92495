"""Putting a person in a seat, with the checks that hold however they came to the table."""

from collections.abc import Iterable
from functools import partial

from accounts import blocks
from accounts.limits import Quota, quota
from accounts.models import User
from config.http.problems import Problem, invalid
from games.models import OPEN, Seat, SeatState
from games.selectors import players
from games.services import notices
from games.services.draft import Draft
from games.store.commit import Conflict
from games.store.table import Place


def sit(draft: Draft, seat: int, user: User, entropy: str = "") -> None:
    # A guest minds only those who are seated. A stranger must not shut an invited guest out.
    invited = draft.table.place_of(user.pk) is not None
    _refuse_blocks(user, draft.table.seated_ids if invited else draft.table.user_ids)
    draft.seat(seat, Place(SeatState.TAKEN, user.pk, user.username, entropy=entropy))
    draft.effects.append(partial(_check_player, draft, user.pk))


def hold(draft: Draft, seat: int, guest: User) -> None:
    _refuse_blocks(guest, draft.table.seated_ids)
    draft.seat(seat, Place(SeatState.INVITED, guest.pk, guest.username))
    draft.effects.append(partial(_check_guest, draft, guest.pk))
    draft.effects.append(partial(notices.invitation, draft.table.id, guest.pk))


def guest_named(name: str, field: str) -> User:
    guest = players.given_in(field, name)
    if guest.suspended:
        raise invalid(field, f"{guest.username} cannot play at the moment. Leave them out.")
    return guest


def require_still_active(locked: User) -> None:
    if not locked.is_active:
        raise Problem("not_authenticated", "This account was closed or suspended a moment ago.")


def _refuse_blocks(user: User, others: Iterable[int]) -> None:
    if blocks.between(user.pk, list(others)):
        raise Problem(
            "blocked",
            f"A block keeps {user.username} and someone at this table from playing together.",
        )


def _locked(draft: Draft, user_id: int) -> User:
    """The account, locked so that neither parallel joins nor its closing slip past a check.

    All the draft's newcomers are locked together and in order, or two people who invite each
    other would deadlock.
    """
    newcomers = User.objects.filter(pk__in=[entry.user_id for entry in draft.entries])
    return {u.pk: u for u in newcomers.select_for_update(no_key=True).order_by("pk")}[user_id]


def _check_guest(draft: Draft, user_id: int) -> None:
    if not _locked(draft, user_id).is_active:
        raise Conflict  # Deciding again gives the proper refusal, or leaves them out.


def _check_player(draft: Draft, user_id: int) -> None:
    user = _locked(draft, user_id)
    require_still_active(user)
    most = quota(Quota.OPEN_GAMES)
    playing = Seat.objects.filter(
        user=user, status__in=OPEN, state=SeatState.TAKEN, forfeit_order=None
    )
    if most is not None and playing.count() > most:
        raise Problem("too_many_games", f"You have {most} open games. Finish or leave one first.")
