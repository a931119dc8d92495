"""Joining a tournament, and leaving it."""

from contextlib import suppress
from functools import partial
from uuid import UUID

from django.db.models import QuerySet

from accounts import players
from accounts.limits import Quota, quota
from config import clock
from config.api.problems import Problem
from config.db.locks import lock_rows
from games.engine.events import ForfeitReason
from games.models import OPEN, Status
from games.play.draft import Draft
from games.play.writing import change, once
from games.projections.access import same_code
from games.store import locks
from games.store.damage import Damaged
from games.store.receipts import Done, Key
from games.tournaments import selectors
from games.tournaments.models import Entrant, EntrantState, Tournament

MAX_ENTRANTS = 512


def join(tournament_id: UUID, user_id: int, invite_code: str = "", key: Key | None = None) -> None:
    def write() -> Done:
        players.lock_active(user_id)
        # Someone with the code who comes too late is told so, though they may not look.
        if not same_code(invite_code, selectors.stored(tournament_id).invite_code):
            selectors.visible(tournament_id, user_id)
        lock_rows(Tournament, [tournament_id])
        _enter(selectors.stored(tournament_id), user_id)
        return Done(tournament_id)

    once(key, write)


def _enter(tournament: Tournament, user_id: int) -> None:
    entrant = tournament.entrants.filter(user=user_id).first()
    if entrant and entrant.state == EntrantState.PLAYING:
        return
    require_waiting(tournament)
    if entrant:
        raise Problem("removed", "The organiser removed you from this tournament.")
    if selectors.entrants().filter(tournament=tournament).count() >= MAX_ENTRANTS:
        raise Problem("tournament_full", f"It has {MAX_ENTRANTS} entrants, which is the most.")
    playing = Tournament.objects.filter(
        entrants__user=user_id, entrants__state=EntrantState.PLAYING
    )
    require_under_quota(playing, "You are in {} open tournaments. Finish or leave one first.")
    Entrant.objects.create(tournament=tournament, user_id=user_id, joined_at=clock.now())


def leave(tournament_id: UUID, user_id: int, key: Key | None) -> None:
    """Takes an entrant out: with no trace before the start, and after it by resigning."""

    def write() -> Done:
        locks.take(accounts=[user_id])
        tournament = selectors.visible(tournament_id, user_id)
        entrant = selectors.entrants().filter(tournament=tournament, user=user_id)
        if not entrant.exists():
            raise Problem("not_entered", "You have not entered this tournament.")
        require_open(tournament)
        if tournament.status == Status.WAITING:
            entrant.delete()
            return Done(tournament_id)
        for game in selectors.games(tournament).filter(seats__user=user_id, status__in=OPEN):
            # Once such a game is rebuilt, its clock forfeits the seat.
            with suppress(Damaged):
                change(game.pk, partial(_resign, user_id))
        entrant.filter(state=EntrantState.PLAYING).update(state=EntrantState.LEFT)
        return Done(tournament_id)

    once(key, write)


def _resign(user_id: int, draft: Draft) -> None:
    seat = draft.table.seat_of(user_id)
    if seat is not None and not draft.table.over and seat not in draft.game.forfeits:
        draft.forfeit(seat, ForfeitReason.RESIGNED)


def require_under_quota(own: QuerySet[Tournament], refusal: str) -> None:
    most = quota(Quota.OPEN_TOURNAMENTS)
    if most is not None and own.filter(status__in=OPEN).count() >= most:
        raise Problem("too_many_tournaments", refusal.format(most))


def require_waiting(tournament: Tournament) -> None:
    if tournament.status != Status.WAITING:
        detail = f"The tournament {'is over' if tournament.over else 'has started'}."
        raise Problem("tournament_not_waiting", detail)


def require_open(tournament: Tournament) -> None:
    if tournament.over:
        raise Problem("tournament_over", "The tournament is over.")
