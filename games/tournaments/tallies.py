"""Each entrant's tally is stored as their games end, so that standings read no game."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple
from uuid import UUID

from django.db.models import BooleanField, Case, ExpressionWrapper, F, Q, QuerySet, When
from django.db.models.functions import Coalesce

from config.db.locks import lock_rows
from games.models import OPEN, KeptSeat, Seat
from games.store import stamps
from games.tournaments import scoring, selectors
from games.tournaments.models import Adjustment, Entrant, EntrantState, Tournament
from games.tournaments.scoring import POINT, Result, Tally

# The fields of a Tally that are stored. Those points are from games alone.
_STORED = ("points", "card_points", "forfeits_running", "opponents", "seats")


class Line(NamedTuple):
    """An entrant, with as much of their account as standings depend on."""

    user_id: int
    state: str
    byes: list[int]
    joined_at: datetime
    username: str | None
    display_name: str
    is_bot_account: bool
    suspended_at: datetime | None
    suspended_until: datetime | None

    @property
    def suspended_for_good(self) -> bool:
        return self.suspended_at is not None and self.suspended_until is None


class Progress(NamedTuple):
    """A tournament as far as it has got."""

    tournament: Tournament
    entrants: dict[int, Line]  # By account.
    standings: list[Tally]
    adjustments: dict[int, list[Adjustment]]  # By account.


def progress(tournament: Tournament) -> Progress:
    """Ranks the stored tallies."""
    columns = [*Line._fields[:4], *(f"user__{name}" for name in Line._fields[4:])]
    entered = selectors.entrants().filter(tournament=tournament).order_by("joined_at", "id")
    adjustments = _adjustments(tournament)
    lines, tallies = {}, []
    for stored, *cells in entered.values_list("tally", *columns):
        line = Line._make(cells)
        tally = Tally(line.user_id, len(line.byes), **(stored or {"points": 0}))
        tally.points += tally.byes * POINT + sum(a.points for a in adjustments[line.user_id])
        lines[line.user_id] = line
        tallies.append(tally)
    return Progress(tournament, lines, _ranked(tournament, lines.values(), tallies), adjustments)


def _adjustments(tournament: Tournament) -> dict[int, list[Adjustment]]:
    made = Adjustment.objects.filter(entrant__tournament=tournament).select_related("entrant")
    by_account = defaultdict(list)
    for adjustment in made.defer("entrant__tally").order_by("id"):
        by_account[adjustment.entrant.user_id].append(adjustment)
    return by_account


def _ranked(tournament: Tournament, lines: Collection[Line], tallies: list[Tally]) -> list[Tally]:
    banned = {line.user_id: line.suspended_at for line in lines if line.suspended_for_good}
    kept_at = tournament.standings_kept_at
    if kept_at and not any(since and since > kept_at for since in banned.values()):
        return scoring.ranked(tallies)
    gone = {line.user_id for line in lines if line.state != EntrantState.PLAYING}
    removed = {line.user_id for line in lines if line.state == EntrantState.REMOVED}
    return scoring.ranked(tallies, gone, removed | set(banned))


def recount(tournament_id: UUID, user_ids: Collection[int]) -> list[Entrant]:
    """Stores these entrants' tallies as their games give them now, and gives the entrants."""
    rows = Entrant.objects.filter(tournament=tournament_id, user__in=user_ids)
    # Before the games are read, or of two counts at once the older could be stored last.
    lock_rows(Entrant, rows.values_list("pk", flat=True))
    entrants = {entrant.user_id: entrant for entrant in rows.all()}
    tallies = {user_id: Tally(user_id, 0, 0) for user_id in entrants}
    for stage, results in _results(tournament_id, user_ids):
        for seat, result in enumerate(results):
            if tally := tallies.get(result.player):
                tally.add(results, seat)
                if stage <= entrants[result.player].readmitted_in_stage:
                    tally.forfeits_running = 0
    for user_id, entrant in entrants.items():
        entrant.tally = {name: getattr(tallies[user_id], name) for name in _STORED}
        update(Entrant.objects.filter(pk=entrant.pk), tally=entrant.tally)
    return list(entrants.values())


def _results(tournament_id: UUID, user_ids: Collection[int]) -> Iterator[tuple[int, list[Result]]]:
    """The stage and the results of each of their games that has ended, in order."""
    theirs = Seat.objects.filter(~Q(status__in=OPEN), game__tournament_id=tournament_id)
    seats = Seat.objects.filter(game__in=theirs.filter(user__in=user_ids).values("game"))
    deleted = KeptSeat.objects.filter(tournament_id=tournament_id, user__in=user_ids)
    kept = KeptSeat.objects.filter(game_id__in=deleted.values("game_id"))
    # One statement, so that a game which is being deleted is met once.
    rows = seats.values_list(
        *("game__stage", "game_id", "number", "user_id"),
        Case(When(game__voided_at=None, then=F("rank"))),
        ExpressionWrapper(Q(forfeit_order__isnull=False), BooleanField()),
        Coalesce("points_counted", 0),
    ).union(
        kept.values_list("stage", "game_id", "number", "user_id", "rank", "forfeited", "points"),
        all=True,
    )
    for (stage, _), table in groupby(sorted(rows), itemgetter(0, 1)):
        yield stage, [Result(*row[3:]) for row in table]


def stop_keeping(tournament_id: UUID) -> None:
    """Brings a tournament that 1.1 finished under today's rules, as someone acts on it."""
    kept = Tournament.objects.filter(pk=tournament_id, standings_kept_at__isnull=False)
    if kept.update(standings_kept_at=None):
        voided = Seat.objects.filter(
            game__tournament_id=tournament_id, game__voided_at__isnull=False
        )
        recount(tournament_id, set(voided.values_list("user", flat=True)))


def update(entrants: QuerySet[Entrant], **columns: object) -> int:
    """Changes entrants and stamps them. With no `columns`, it only marks their lines as new."""
    return entrants.update(stamp=stamps.fresh(), **columns)


def note_rename(user_id: int) -> None:
    """Marks an account's lines as new, since cached standings have its names."""
    own = Entrant.objects.filter(user=user_id)
    lock_rows(Entrant, own.values_list("pk", flat=True))
    update(own)
