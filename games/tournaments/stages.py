"""Starting each stage, and ending a tournament.

A stage is paired and dealt with nothing locked. One brief transaction then checks that the
tournament and its players are as they were, and stores all the tables, so a stage begins once and
whole.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple
from uuid import UUID

from django.db import transaction

from accounts.models import Block, User
from config import clock
from config.db.locks import lock_rows
from config.db.sql import Row, fetch
from games.models import Status
from games.play.writing import until_settled
from games.store import locks, wakeups
from games.store.commit import Conflict
from games.tournaments import messages, pairing, selectors, tallies, waiting
from games.tournaments.dealing import Deal
from games.tournaments.models import EntrantState, Tournament, TournamentEnd
from games.tournaments.scoring import Tally
from games.tournaments.tallies import Progress

FORFEITS_TO_DROP = 2
_PLAYED_OUT = (
    *(TournamentEnd.LAST_STAGE, TournamentEnd.TOO_FEW_ENTRANTS, TournamentEnd.NOBODY_PLAYED),
)
# All that a stage takes from the tournament, its entrants and their accounts.
_TERMS = """
    SELECT status, stage, stages, table_size, game, visibility, starts_at, pause_seconds
    FROM tournaments_tournament WHERE id = %s
"""
_ROLL = """
    SELECT e.user_id, e.state, e.barred, u.suspended_at, u.suspended_until, u.away_until
    FROM tournaments_entrant e JOIN accounts_user u ON u.id = e.user_id
    WHERE e.tournament_id = %s ORDER BY e.user_id
"""


class Reading(NamedTuple):
    """A tournament as it was read with no lock, and what `unchanged` compares to tell."""

    progress: Progress
    people: dict[int, User]  # The entrants' accounts.
    witness: list[Row]

    @property
    def tournament(self) -> Tournament:
        return self.progress.tournament

    @property
    def players(self) -> list[Tally]:
        """Those who can be paired now. Someone suspended for a time misses only its stages."""
        return [
            tally
            for tally in self.progress.standings
            if self.progress.entrants[tally.player].state == EntrantState.PLAYING
            and self.people[tally.player].is_active
            and tally.forfeits_running < FORFEITS_TO_DROP
        ]


def read(tournament_id: UUID) -> Reading:
    # First, so that whatever changes during the other reads is noticed.
    witness = _witness(tournament_id)
    progress = tallies.progress(selectors.stored(tournament_id))
    return Reading(progress, User.objects.in_bulk(progress.entrants), witness)


def _witness(tournament_id: UUID) -> list[Row]:
    return fetch(_TERMS, [tournament_id]) + fetch(_ROLL, [tournament_id])


@contextmanager
def unchanged(reading: Reading) -> Iterator[None]:
    """Locks a tournament and its people. Raises Conflict if either has changed since `reading`."""
    with transaction.atomic():
        locks.take(accounts=[reading.tournament.organiser_id, *reading.people])
        lock_rows(Tournament, [reading.tournament.pk])
        if _witness(reading.tournament.pk) != reading.witness:
            raise Conflict
        yield


def attend(tournament_id: UUID) -> None:
    """Does what is due, if anything: the start, the next stage or the end."""
    due = waiting.due().filter(pk=tournament_id)

    def attempt() -> None:
        # Asked before the tallies are read, so that they have the stage's last game.
        stage = due.values_list("stage", flat=True).first()
        if stage is None or (reading := read(tournament_id)).tournament.stage != stage:
            return
        tournament = reading.tournament
        if tournament.due_at is None or tournament.due_at > clock.now():
            return
        if reason := _reason_to_end(reading):
            with unchanged(reading):
                end(reading, reason)
        elif _is_paused(tournament):
            same = due.filter(stage=stage, pause_seconds=tournament.pause_seconds)
            same.update(due_at=tournament.next_stage_at)
        else:
            begin_stage(reading)

    until_settled(attempt)


def _is_paused(tournament: Tournament) -> bool:
    return bool(tournament.next_stage_at and tournament.next_stage_at > clock.now())


def _reason_to_end(reading: Reading) -> TournamentEnd | None:
    tournament = reading.tournament
    if tournament.status == Status.WAITING and tournament.organiser.deleted_at:
        return TournamentEnd.ORGANISER
    if tournament.status == Status.WAITING and tournament.starts_at is None:
        return TournamentEnd.EXPIRED
    if tournament.stage == tournament.stages:
        return TournamentEnd.LAST_STAGE
    # During a pause, someone may yet join late or be let back in.
    if len(reading.players) < 2 and not _is_paused(tournament):
        return TournamentEnd.TOO_FEW_ENTRANTS
    if tournament.stage and not _was_played(tournament):
        return TournamentEnd.NOBODY_PLAYED
    return None


def _was_played(tournament: Tournament) -> bool:
    """Whether anyone took part in the latest stage. Whoever's game is running yet may."""
    latest = selectors.games(tournament, tournament.stage)
    return waiting.plays_on(tournament) or selectors.took_part(latest)


def begin_stage(reading: Reading, also: Callable[[], object] = lambda: None) -> None:
    """Pairs the next stage, deals its games and calls `also` in that commit. Raises Conflict."""
    tournament = reading.tournament
    number = tournament.stage + 1
    tables, bye = pairing.pair(
        reading.players, tournament.table_size, _blocks(reading), f"{tournament.pk} {number}"
    )
    deal = Deal(tournament, tables, reading.people)
    organiser_plays = tournament.organiser_id in {tally.player for tally in reading.players}
    with unchanged(reading):
        now = clock.now()
        _drop_absentees(reading)
        deal.write()
        if bye:
            byes = [*reading.progress.entrants[bye].byes, number]
            tallies.update(tournament.entrants.filter(user=bye), byes=byes)
            messages.tell("tournament_bye", tournament, [bye], stage=number)
        if not organiser_plays:
            messages.tell("tournament_stage", tournament, [tournament.organiser_id], stage=number)
        Tournament.objects.filter(pk=tournament.pk).update(
            status=Status.ACTIVE,
            stage=number,
            started_at=tournament.started_at or now,
            stage_started_at=now,
            due_at=now,
        )
        also()
    wakeups.announce_all([table.id for table in deal.tables])


def _blocks(reading: Reading) -> list[tuple[int, int]]:
    """The blocks from before both were in the running tournament. A later one could pick rivals."""
    entrants, start = reading.progress.entrants, reading.tournament.started_at or clock.now()
    among = Block.objects.filter(blocker__in=entrants, blocked__in=entrants)
    return [
        (one, other)
        for one, other, made_at in among.values_list("blocker", "blocked", "created_at")
        if made_at <= max(start, entrants[one].joined_at, entrants[other].joined_at)
    ]


def end(reading: Reading, reason: TournamentEnd) -> None:
    """Ends a tournament that is locked by `unchanged`. Games that are running play on."""
    tournament = reading.tournament
    finished = reason in _PLAYED_OUT and tournament.stage > 0
    if reason == TournamentEnd.TOO_FEW_ENTRANTS:
        _drop_absentees(reading)
    Tournament.objects.filter(pk=tournament.pk).update(
        status=Status.FINISHED if finished else Status.ABORTED,
        end_reason=reason,
        finished_at=clock.now(),
        due_at=None,
    )
    gone = (EntrantState.LEFT, EntrantState.REMOVED)
    told = {each.user_id for each in reading.progress.entrants.values() if each.state not in gone}
    if reason == TournamentEnd.ORGANISER:
        told.discard(tournament.organiser_id)
    else:
        told.add(tournament.organiser_id)
    if finished:
        messages.tell("tournament_over", tournament, told)
    else:
        words = messages.why_called_off(selectors.stored(tournament.pk))
        messages.notify("tournament_over", tournament, told, words)


def _drop_absentees(reading: Reading) -> None:
    tournament, entrants = reading.tournament, reading.progress.entrants
    playing = [
        tally
        for tally in reading.progress.standings
        if entrants[tally.player].state == EntrantState.PLAYING
    ]
    banned = {tally.player for tally in playing if entrants[tally.player].suspended_for_good}
    absent = {tally.player for tally in playing if tally.forfeits_running >= FORFEITS_TO_DROP}
    if dropped := banned | absent:
        tallies.update(tournament.entrants.filter(user__in=dropped), state=EntrantState.DROPPED)
    if told := absent - banned:
        messages.notify("tournament_dropped", tournament, told, messages.DROPPED)
