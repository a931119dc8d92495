"""What someone gives up with a club: its tournaments, and its tables that have not started."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.models import User
from config.db.locks import lock_rows
from games.clubs import ownership, selectors
from games.clubs.models import Club
from games.lobby import services as lobby
from games.models import OPEN, Seat, Status
from games.play import backlog
from games.play.draft import Draft
from games.store import clubs
from games.tournaments import entering, tallies
from games.tournaments.models import Entrant, EntrantState, Tournament


@contextmanager
def departing(club_id: UUID, user_id: int) -> Iterator[None]:
    """Locks the club for a block that takes a member out, and sees to what follows from that.

    The caller has locked the account, and calls `leave_tables` after the commit.
    """
    going_on = Tournament.objects.filter(club_id=club_id, status__in=OPEN)
    entries = Entrant.objects.filter(tournament__in=going_on, user=user_id, barred=False)
    theirs = going_on.filter(Q(organiser=user_id) | Q(pk__in=entries.values("tournament")))
    lock_rows(Tournament, theirs.values_list("pk", flat=True))
    _leave_tournaments(entries)
    selectors.lock(club_id)
    yield
    if owner := ownership.settle(club_id):
        # Somebody must still be able to start them, and to put their results right.
        going_on.filter(organiser=user_id).update(organiser=owner.user_id)
    backlog.add(user_id, _LEAVE_TABLES, leased=True)


def _leave_tournaments(entries: QuerySet[Entrant]) -> None:
    """A game that is running plays on, and counts."""
    for entry in entries.filter(tournament__status=Status.WAITING):
        entering.add_to_count(entry.tournament_id, -1)
        entry.delete()
    tallies.update(entries.filter(state=EntrantState.PLAYING), state=EntrantState.LEFT)


def leave_tables(user_id: int) -> None:
    """Gives up an account's seats and invitations at the waiting tables of clubs that it left."""
    backlog.work(user_id, _LEAVE_TABLES)


def _seats(user: User) -> QuerySet[Seat]:
    others = Club.objects.exclude(name=None).exclude(pk__in=clubs.of_member(user.pk))
    seats = Seat.objects.filter(user=user, status=Status.WAITING)
    return seats.filter(game__club_id__in=others.values("pk")).order_by("-state")


def _give_up(user: User, draft: Draft) -> None:
    table = draft.table
    seat = table.place_of(user.pk)
    if seat is None or table.status != Status.WAITING:
        return
    if table.club and not clubs.has_member(table.club, user.pk):
        lobby.give_up_seat(draft, seat)


_LEAVE_TABLES = backlog.register(backlog.Task("leave_club", _seats, _give_up))
