"""Putting a person in a seat, with the checks that hold however they came to the table.

The checks are effects, and so run while `writing.save` has the account locked.
"""

from collections.abc import Iterable
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import players
from accounts.limits import Quota, quota
from accounts.models import Receiver, User
from accounts.players import require_still_active
from accounts.profile import blocks
from config.api.problems import Problem, invalid
from games.models import OPEN, Seat, SeatState
from games.play.draft import Draft
from games.play.tables import no_such_game
from games.store import clubs
from games.store.clubs import Club
from games.store.commit import Conflict
from games.store.table import Place


def sit(
    draft: Draft, seat: int, user: User, entropy: str = "", *, leeway: str | None = None
) -> None:
    """Seats a person. Only quick match gives a `leeway`."""
    draft.effects.append(partial(_check_member, draft.table.club, user.pk))
    # A guest minds only those who are seated. A stranger must not shut an invited guest out.
    invited = draft.table.place_of(user.pk) is not None
    _keep_apart(draft, user, draft.table.seated_ids if invited else draft.table.user_ids)
    # Read afresh, so that deciding again sees an absence that has just begun.
    user = User.objects.get(pk=user.pk)
    if draft.table.rated:
        players.refuse_guest(user, _("A guest plays no rated games. Keep your account first."))
    webhooks = user.receivers.filter(format=Receiver.Format.STANDARD).exists()
    place = place_for(user, entropy)._replace(webhooks=webhooks)
    draft.seat(seat, place if leeway is None else place._replace(matched=True, leeway=leeway))
    draft.effects.append(partial(_check_player, user))


def hold(draft: Draft, seat: int, guest: User) -> None:
    draft.effects.append(partial(_check_guest, guest, draft.table.club))
    _keep_apart(draft, guest, draft.table.seated_ids)
    if draft.table.rated and guest.is_guest:
        detail = _("{name} is a guest, and cannot be invited to a rated game.")
        raise Problem("guest", detail.format(name=guest.username))
    place = Place(SeatState.INVITED, guest.pk, guest.username, is_bot_account=guest.is_bot_account)
    draft.seat(seat, place._replace(display_name=guest.display_name))


def guest_named(name: str, field: str, club: Club | None) -> User:
    guest = players.given_in(field, name)
    if club and not clubs.has_member(club, guest.pk):
        message = _("{name} is not in this club. Only members can be invited.")
        raise invalid(field, message.format(name=guest.username))
    if guest.suspended:
        message = _("{name} cannot play at the moment. Leave them out.")
        raise invalid(field, message.format(name=guest.username))
    return guest


def _keep_apart(draft: Draft, user: User, others: Iterable[int]) -> None:
    """Has the commit check for blocks, with the account locked as it is by whoever makes one."""
    draft.effects.append(partial(_refuse_blocks, user, others))


def _refuse_blocks(user: User, others: Iterable[int]) -> None:
    if blocks.between(user.pk, list(others)):
        detail = _("A block keeps {name} and someone at this table from playing together.")
        raise Problem("blocked", detail.format(name=user.username))


def _check_member(club: Club | None, user_id: int) -> None:
    if club and not clubs.has_member(club, user_id):
        raise no_such_game()


def _check_guest(guest: User, club: Club | None) -> None:
    outside = club and not clubs.has_member(club, guest.pk)
    if outside or not _read_again(guest).is_active:
        raise Conflict  # Deciding again gives the proper refusal, or leaves them out.


def _read_again(as_seated: User) -> User:
    """The account as it is now. The table is cached as it was decided, so its names must match."""
    user = User.objects.get(pk=as_seated.pk)
    if (user.username, user.display_name) != (as_seated.username, as_seated.display_name):
        raise Conflict
    return user


def _check_player(as_seated: User) -> None:
    user = _read_again(as_seated)
    if user.away_until != as_seated.away_until:
        raise Conflict  # They went away, or came back, while taking the seat.
    require_still_active(user)
    most = quota(Quota.OPEN_GAMES)
    playing = Seat.objects.filter(
        user=user, status__in=OPEN, state=SeatState.TAKEN, forfeit_order=None
    )
    if most is not None and playing.count() > most:
        detail = ngettext(
            "You have {count} open game. Finish or leave one first.",
            "You have {count} open games. Finish or leave one first.",
            most,
        )
        raise Problem("too_many_games", detail.format(count=most))


def place_for(user: User, entropy: str = "") -> Place:
    return Place(
        SeatState.TAKEN,
        user.pk,
        user.username,
        entropy=entropy,
        autoplay=user.autoplay,
        away_until=user.away_until,
        is_bot_account=user.is_bot_account,
        display_name=user.display_name,
    )
