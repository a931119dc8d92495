"""Reading tournaments: who may see one, and how it stands."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce

from config.api.problems import Problem
from games.models import OPEN, Game, Seat, Status, Visibility
from games.projections.access import same_code
from games.tournaments import scoring
from games.tournaments.models import Entrant, Tournament
from games.tournaments.scoring import Result, Tally


class Progress(NamedTuple):
    """A tournament as far as it has got."""

    tournament: Tournament
    entrants: dict[int, Entrant]  # By account.
    standings: list[Tally]
    running: dict[int, UUID]  # The game in which each account now has a seat.


def no_such_tournament() -> Problem:
    """The 404, in the same words for a private tournament as for none."""
    detail = "There is no such tournament, or it is private. Check its id and code."
    return Problem("not_found", detail)


def stored(tournament_id: UUID | None) -> Tournament:
    tournaments = Tournament.objects.select_related("organiser")
    if tournament_id and (found := tournaments.filter(pk=tournament_id).first()):
        return found
    raise no_such_tournament()


def visible(tournament_id: UUID, user_id: int, invite_code: str = "") -> Tournament:
    tournament = stored(tournament_id)
    if (
        tournament.visibility == Visibility.PUBLIC
        or tournament.organiser_id == user_id
        or (tournament.status == Status.WAITING and same_code(invite_code, tournament.invite_code))
        or entrants().filter(tournament=tournament, user=user_id).exists()
    ):
        return tournament
    raise no_such_tournament()


def entrants() -> QuerySet[Entrant]:
    return Entrant.objects.filter(barred=False)


def listed(user_id: int, filters: Mapping[str, Any]) -> QuerySet[Tournament]:
    """The public tournaments, and those that the account organises or has entered."""
    own = Q(organiser=user_id) | Q(pk__in=entrants().filter(user=user_id).values("tournament"))
    public = Q(visibility=Visibility.PUBLIC)
    wanted = {True: own, False: public & ~own, None: public | own}[filters.get("mine")]
    found = Tournament.objects.filter(wanted).select_related("organiser")
    return found.filter(status__in=filters["status"]) if "status" in filters else found


def games(tournament: Tournament, stage: int | None = None) -> QuerySet[Game]:
    found = Game.objects.filter(tournament_id=tournament.pk).only("stage", "created_at")
    return found.filter(stage=stage) if stage else found


def progress(tournament: Tournament) -> Progress:
    return progress_of([tournament])[0]


def progress_of(tournaments: Sequence[Tournament]) -> list[Progress]:
    """How each tournament stands, in two queries however many they are."""
    entered: dict[UUID, dict[int, Entrant]] = defaultdict(dict)
    for entrant in (
        entrants()
        .filter(tournament__in=tournaments)
        .select_related("user")
        .order_by("joined_at", "id")
    ):
        entered[entrant.tournament_id][entrant.user_id] = entrant
    seats: dict[UUID, list[Any]] = defaultdict(list)
    stages = {tournament.pk: tournament.stage for tournament in tournaments}
    for seat in _seats(list(stages)):
        # A stage may have begun since the tournament was read.
        if seat.stage <= stages[seat.tournament]:
            seats[seat.tournament].append(seat)
    return [_progress(each, entered[each.pk], seats[each.pk]) for each in tournaments]


def _seats(tournament_ids: list[UUID]) -> QuerySet[Any]:
    return (
        Seat.objects.filter(game__tournament_id__in=tournament_ids)
        .annotate(
            tournament=F("game__tournament_id"),
            stage=F("game__stage"),
            game_status=F("game__status"),
            card_points=Coalesce("points_counted", "score"),
        )
        .order_by("stage", "game_id", "number")
        .values_list(
            *("tournament", "stage", "game_id", "game_status"),
            *("user_id", "rank", "forfeit_order", "card_points"),
            named=True,
        )
    )


def _progress(tournament: Tournament, entered: dict[int, Entrant], seats: list[Any]) -> Progress:
    ended = [
        [Result(s.user_id, s.rank, s.forfeit_order is not None, s.card_points) for s in table]
        for (_, status), table in groupby(seats, attrgetter("game_id", "game_status"))
        if status not in OPEN
    ]
    byes = {user_id: len(entrant.byes) for user_id, entrant in entered.items()}
    running = {seat.user_id: seat.game_id for seat in seats if seat.game_status in OPEN}
    return Progress(tournament, entered, scoring.standings(byes, ended), running)
