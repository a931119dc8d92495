"""Starting each stage, and ending a tournament.

A stage is paired with nothing locked. One transaction then checks that the tournament and its
players are as they were, and opens all the tables, so a stage begins once and whole.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.db import transaction

from accounts import outbox
from accounts.models import Block
from config import clock
from config.db.locks import lock_rows
from games.engine.rules import read_rules
from games.lobby import hosting
from games.models import Status, Visibility
from games.play.writing import until_settled
from games.store import locks
from games.store.commit import Conflict
from games.tournaments import pairing, selectors
from games.tournaments.models import Entrant, EntrantState, Tournament, TournamentEnd
from games.tournaments.scoring import Tally
from games.tournaments.selectors import Progress

FORFEITS_TO_DROP = 2


def plan(game: dict[str, Any], visibility: str) -> hosting.Plan:
    """The table that a tournament's terms ask for."""
    return hosting.Plan(**game)._replace(rules=read_rules(game["rules"]), visibility=visibility)


def attend(tournament_id: UUID) -> None:
    """Does what is due, if anything: the start, the next stage or the end."""

    def attempt() -> None:
        progress = selectors.progress(selectors.stored(tournament_id))
        tournament = progress.tournament
        if tournament.due_at is None or tournament.due_at > clock.now() or progress.running:
            return
        if reason := _reason_to_end(progress):
            with unchanged(progress):
                end(progress, reason)
        else:
            begin_stage(progress)

    until_settled(attempt)


def _reason_to_end(progress: Progress) -> TournamentEnd | None:
    tournament = progress.tournament
    if tournament.status == Status.WAITING and tournament.organiser.deleted_at:
        return TournamentEnd.ORGANISER
    if tournament.status == Status.WAITING and tournament.starts_at is None:
        return TournamentEnd.EXPIRED
    if tournament.stage == tournament.stages:
        return TournamentEnd.LAST_STAGE
    return TournamentEnd.TOO_FEW_ENTRANTS if len(players(progress)) < 2 else None


def players(progress: Progress) -> list[Tally]:
    """Those who can be paired now. Someone suspended for a time misses only the stages in it."""
    return [
        tally
        for tally in progress.standings
        if (entrant := progress.entrants[tally.player]).state == EntrantState.PLAYING
        and entrant.user.is_active
        and tally.forfeits_running < FORFEITS_TO_DROP
    ]


def begin_stage(progress: Progress, also: Callable[[], object] = lambda: None) -> None:
    """Pairs the next stage, deals its games and calls `also` in that commit. Raises Conflict."""
    tournament = progress.tournament
    number, started_at = tournament.stage + 1, tournament.started_at or clock.now()
    blocks = Block.objects.filter(
        blocker__in=progress.entrants, blocked__in=progress.entrants, created_at__lte=started_at
    ).values_list("blocker", "blocked")
    tables, bye = pairing.pair(
        players(progress), tournament.table_size, blocks, f"{tournament.pk} {number}"
    )
    private = tournament.visibility == Visibility.PRIVATE
    audience = [tournament.organiser_id, *progress.entrants] if private else []
    stage = hosting.Stage(tournament.pk, number, audience)
    terms = plan(tournament.game, tournament.visibility)
    with unchanged(progress) as entrants:
        _drop_absentees(progress)
        for table in tables:
            hosting.open_seated([entrants[player].user for player in table], terms, stage)
        if bye:
            entrants[bye].byes.append(number)
            entrants[bye].save(update_fields=["byes"])
            tell("tournament_bye", tournament, [bye], stage=number)
        Tournament.objects.filter(pk=tournament.pk).update(
            status=Status.ACTIVE, stage=number, started_at=started_at, due_at=clock.now()
        )
        also()


def end(progress: Progress, reason: TournamentEnd) -> None:
    """Ends a tournament that is locked by `unchanged`. Games that are running play on."""
    tournament = progress.tournament
    played_out = reason in (TournamentEnd.LAST_STAGE, TournamentEnd.TOO_FEW_ENTRANTS)
    if reason == TournamentEnd.TOO_FEW_ENTRANTS:
        _drop_absentees(progress)
    Tournament.objects.filter(pk=tournament.pk).update(
        status=Status.FINISHED if played_out and tournament.stage else Status.ABORTED,
        end_reason=reason,
        finished_at=clock.now(),
        due_at=None,
    )
    gone = (EntrantState.LEFT, EntrantState.REMOVED)
    told = {user_id for user_id, entrant in progress.entrants.items() if entrant.state not in gone}
    if reason == TournamentEnd.ORGANISER:
        told.discard(tournament.organiser_id)
    else:
        told.add(tournament.organiser_id)
    tell("tournament_over", tournament, sorted(told))


def tell(kind: str, tournament: Tournament, user_ids: list[int], **context: int) -> None:
    outbox.post(kind, user_ids, {"tournament": str(tournament.pk), **context})


@contextmanager
def unchanged(progress: Progress) -> Iterator[dict[int, Entrant]]:
    """Locks a tournament and its people, and gives its entrants as they are then.

    Raises Conflict if it has moved on since `progress` was read, or anyone has come or gone.
    """
    read = progress.tournament
    with transaction.atomic():
        locks.take(accounts=[read.organiser_id, *progress.entrants])
        lock_rows(Tournament, [read.pk])
        entered = selectors.entrants().filter(tournament=read).select_related("user")
        entrants = {entrant.user_id: entrant for entrant in entered}
        same = Tournament.objects.filter(pk=read.pk, status=read.status, stage=read.stage)
        if not same.exists() or _roll(entrants) != _roll(progress.entrants):
            raise Conflict
        yield entrants


def _roll(entrants: dict[int, Entrant]) -> dict[int, tuple[str, bool]]:
    return {user_id: (each.state, each.user.is_active) for user_id, each in entrants.items()}


def _drop_absentees(progress: Progress) -> None:
    dropped = [
        tally.player
        for tally in progress.standings
        if tally.forfeits_running >= FORFEITS_TO_DROP
        or ((user := progress.entrants[tally.player].user).suspended and not user.suspended_until)
    ]
    playing = Entrant.objects.filter(tournament=progress.tournament, state=EntrantState.PLAYING)
    playing.filter(user__in=dropped).update(state=EntrantState.DROPPED)
