"""Joining a tournament, and leaving it."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from uuid import UUID

from django.db.models import F, QuerySet, TextField, Value
from django.db.models.functions import Concat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import players
from accounts.limits import Quota, quota
from accounts.models import Block
from config import clock
from config.api.problems import Problem
from config.db.locks import lock_rows
from games.engine.events import ForfeitReason
from games.models import OPEN, Game, Status, Visibility
from games.play.draft import Draft
from games.play.tables import stored
from games.play.writing import change, once
from games.projections.access import same_code
from games.store import locks, stamps
from games.store.damage import Damaged
from games.store.receipts import Done, Key
from games.store.table import Table
from games.tournaments import selectors, tallies
from games.tournaments.models import Entrant, EntrantState, Tournament

# Someone who leaves this soon after a deal may not have seen it. That excuse works only so often.
UNSEEN_FOR, SPARED_EVERY = timedelta(minutes=5), timedelta(days=30)


def join(tournament_id: UUID, user_id: int, invite_code: str = "", key: Key | None = None) -> None:
    def write() -> Done:
        user = players.lock_active(user_id)
        tournament = selectors.stored(tournament_id)
        entrant = tournament.entrants.filter(user=user_id).first()
        # Someone with the code who comes too late is told so, though they may not look.
        if tournament.club or not (entrant or same_code(invite_code, tournament.invite_code)):
            selectors.visible(tournament_id, user_id)
        if entrant is None:
            if tournament.game["rated"]:
                players.refuse_guest(
                    user, _("A guest plays no rated games. Keep your account first.")
                )
            _enter(tournament, user_id)
        elif entrant.state != EntrantState.PLAYING:
            _require_entry_open(tournament)
            raise _no_way_back(entrant)
        return Done(tournament_id)

    once(key, write)


def _enter(tournament: Tournament, user_id: int) -> None:
    _require_entry_open(tournament)
    if Block.objects.filter(blocker=tournament.organiser_id, blocked=user_id).exists():
        raise Problem("blocked", _("A block keeps you out of this organiser's tournaments."))
    entered = Tournament.objects.filter(
        entrants__user=user_id, entrants__state=EntrantState.PLAYING
    )
    require_under_quota(entered, _in_too_many)
    _require_entry_open(admit(tournament, user_id))
    Entrant.objects.create(
        tournament=tournament, user_id=user_id, joined_at=clock.now(), stamp=stamps.fresh()
    )


def admit(tournament: Tournament, user_id: int) -> Tournament:
    """Makes room for one more entrant, who may watch its games. Gives the tournament, locked."""
    _show_games(tournament, user_id)
    lock_rows(Tournament, [tournament.pk])
    locked = selectors.stored(tournament.pk)
    if locked.stage != tournament.stage:
        _show_games(locked, user_id, locked.stage)
    if locked.entrant_count >= Tournament.MAX_ENTRANTS:
        most = Tournament.MAX_ENTRANTS
        # Translators: "It" is a tournament.
        detail = ngettext(
            "It has {count} entrant, which is the most.",
            "It has {count} entrants, which is the most.",
            most,
        )
        raise Problem("tournament_full", detail.format(count=most))
    add_to_count(tournament.pk, +1)
    return locked


def _show_games(tournament: Tournament, user_id: int, stage: int | None = None) -> None:
    if tournament.visibility == Visibility.PRIVATE and tournament.stage and not tournament.club:
        audience = Concat("audience", Value(f" {user_id}"), output_field=TextField())
        game_ids = selectors.games(tournament, stage).values_list("pk", flat=True)
        stamps.touch(game_ids, audience=audience)


def add_to_count(tournament_id: UUID, entrants: int) -> None:
    Tournament.objects.filter(pk=tournament_id).update(entrant_count=F("entrant_count") + entrants)


def _no_way_back(entrant: Entrant) -> Problem:
    if entrant.state == EntrantState.LEFT:
        return Problem(
            "tournament_not_waiting", _("You left after the start, and cannot come back.")
        )
    if entrant.state == EntrantState.DROPPED:
        return Problem("removed", _("You were dropped. Only the organiser can let you back in."))
    return Problem("removed", _("The organiser removed you from this tournament."))


def leave(tournament_id: UUID, user_id: int, key: Key | None, *, after_game: bool = False) -> None:
    """Takes an entrant out: with no trace before the start, and after it by resigning.

    With `after_game`, their running game plays on and counts.
    """

    def write() -> Done:
        locks.take(accounts=[user_id])
        tournament = selectors.visible(tournament_id, user_id)
        entrant = selectors.entrants().filter(tournament=tournament, user=user_id)
        if not entrant.exists():
            raise Problem("not_entered", _("You have not entered this tournament."))
        require_open(tournament)
        if tournament.status == Status.WAITING:
            add_to_count(tournament_id, -1)
            entrant.delete()
            return Done(tournament_id)
        running = selectors.games(tournament).filter(seats__user=user_id, status__in=OPEN)
        game_ids = [] if after_game else list(running.values_list("pk", flat=True))
        locks.take(games=game_ids)
        for game_id in game_ids:
            # Once such a game is rebuilt, its clock forfeits the seat.
            with suppress(Damaged):
                _give_up(stored(game_id), user_id)
        tallies.update(entrant.filter(state=EntrantState.PLAYING), state=EntrantState.LEFT)
        return Done(tournament_id)

    once(key, write)


def _give_up(table: Table, user_id: int) -> None:
    """Resigns a game as its player leaves the tournament, at no cost in rating if it was unseen."""
    spared = table.rated and not table.over and _was_unseen(table, user_id)
    entrant = Entrant.objects.filter(tournament=table.tournament_id, user=user_id)
    # They leave first, or the end of the game would warn them of a second forfeit. Standings come
    # before entrants in the order of locks.
    locks.standings(table.seated_ids)
    tallies.update(entrant.filter(state=EntrantState.PLAYING), state=EntrantState.LEFT)
    if spared:
        entrant.update(spared_game_id=table.id, spared_at=clock.now())
    change(table.id, partial(_resign, user_id))


def _was_unseen(table: Table, user_id: int) -> bool:
    now = clock.now()
    return (
        now - table.created_at <= UNSEEN_FOR
        and not Entrant.objects.filter(user=user_id, spared_at__gt=now - SPARED_EVERY).exists()
        and not selectors.took_part(Game.objects.filter(pk=table.id), table.seat_of(user_id))
    )


def _resign(user_id: int, draft: Draft) -> None:
    seat = draft.table.seat_of(user_id)
    if seat is not None and not draft.table.over and seat not in draft.game.forfeits:
        draft.forfeit(seat, ForfeitReason.RESIGNED)


def _in_too_many(most: int) -> str:
    return ngettext(
        "You are in {count} open tournament. Finish or leave one first.",
        "You are in {count} open tournaments. Finish or leave one first.",
        most,
    ).format(count=most)


def require_under_quota(own: QuerySet[Tournament], refusal: Callable[[int], str]) -> None:
    most = quota(Quota.OPEN_TOURNAMENTS)
    if most is not None and own.filter(status__in=OPEN).count() >= most:
        raise Problem("too_many_tournaments", refusal(most))


def _require_entry_open(tournament: Tournament) -> None:
    if not tournament.takes_entrants:
        require_waiting(tournament)


def require_waiting(tournament: Tournament) -> None:
    if tournament.status != Status.WAITING:
        detail = (
            _("The tournament is over.") if tournament.over else _("The tournament has started.")
        )
        raise Problem("tournament_not_waiting", detail)


def require_open(tournament: Tournament) -> None:
    if tournament.over:
        raise Problem("tournament_over", _("The tournament is over."))
