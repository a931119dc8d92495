"""Finding tournaments, and who may see or change one."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from config.api.problems import Problem
from games.engine.events import ForfeitReason
from games.engine.log import By
from games.models import Game, MoveLogEntry, Seat, Visibility
from games.projections.access import same_code
from games.store import clubs
from games.tournaments.models import Entrant, EntrantState, Tournament


def no_such_tournament() -> Problem:
    """The 404, in the same words for a private tournament as for none."""
    detail = _("There is no such tournament, or it is private. Check its id and code.")
    return Problem("not_found", detail)


def stored(tournament_id: UUID | None) -> Tournament:
    tournaments = Tournament.objects.select_related("organiser")
    if tournament_id and (found := tournaments.filter(pk=tournament_id).first()):
        return found
    raise no_such_tournament()


def open_to(tournament: Tournament, user_id: int, invite_code: str = "") -> bool:
    """Whether an account may see a tournament without having entered it."""
    if tournament.club:
        return clubs.has_member(tournament.club, user_id)
    return (
        tournament.visibility == Visibility.PUBLIC
        or tournament.organiser_id == user_id
        or (tournament.takes_entrants and same_code(invite_code, tournament.invite_code))
    )


def visible(tournament_id: UUID, user_id: int, invite_code: str = "") -> Tournament:
    tournament = stored(tournament_id)
    entered = entrants().filter(tournament=tournament, user=user_id)
    if open_to(tournament, user_id, invite_code) or (not tournament.club and entered.exists()):
        return tournament
    raise no_such_tournament()


def linked(tournament_id: UUID, invite_code: str) -> Tournament:
    """The tournament that a link leads to, for whoever has the link."""
    tournament = stored(tournament_id)
    if tournament.visibility == Visibility.PUBLIC or same_code(invite_code, tournament.invite_code):
        return tournament
    raise no_such_tournament()


def organised(tournament_id: UUID, user_id: int) -> Tournament:
    tournament = visible(tournament_id, user_id)
    if tournament.organiser_id != user_id:
        raise Problem("not_organiser", _("Only the organiser of this tournament may do that."))
    return tournament


def entrants() -> QuerySet[Entrant]:
    return Entrant.objects.filter(barred=False)


def playing(tournament_id: UUID) -> list[int]:
    """The accounts that are still in a tournament."""
    still_in = Entrant.objects.filter(tournament=tournament_id, state=EntrantState.PLAYING)
    return list(still_in.values_list("user", flat=True))


def listed(user_id: int, filters: Mapping[str, Any]) -> QuerySet[Tournament]:
    """The public tournaments, those of the account's clubs, and those that it has a part in."""
    own = Q(organiser=user_id) | Q(pk__in=entrants().filter(user=user_id).values("tournament"))
    in_club = Q(club_id__in=clubs.of_member(user_id))
    shown = Q(visibility=Visibility.PUBLIC) | in_club
    wanted = {True: own, False: shown & ~own, None: shown | own}[filters.get("mine")]
    # Whoever is out of a club has lost its tournaments, even their own.
    found = clubs.with_names(Tournament.objects.select_related("organiser"))
    found = found.filter(wanted, in_club | Q(club_name=None))
    return found.filter(status__in=filters["status"]) if "status" in filters else found


def games(tournament: Tournament, stage: int | None = None) -> QuerySet[Game]:
    found = Game.objects.filter(tournament_id=tournament.pk).only("stage", "created_at")
    return found.filter(stage=stage) if stage else found


def took_part(among: QuerySet[Game], seat: int | None = None) -> bool:
    """Whether anyone, or whoever has that seat, has moved by hand, set a plan or resigned here."""
    seats = Seat.objects.filter(game__in=among.values("pk"))
    entries = MoveLogEntry.objects.filter(game__in=among.values("pk"))
    if seat is not None:
        seats, entries = seats.filter(number=seat), entries.filter(seat=seat)
    by_hand = entries.filter(fields__by=By.PLAYER.value).exclude(fields__has_key="auto")
    acted = Q(forfeit_reason=ForfeitReason.RESIGNED) | Q(plan_edits__gt=0)
    return seats.filter(acted).exists() or by_hand.exists()
