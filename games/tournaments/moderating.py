"""What a moderator does to a tournament."""

from uuid import UUID

from django.db import transaction

from accounts.models import User
from accounts.sanctions import audit
from games.moderation import guards
from games.moderation.guards import Forbidden, Refused
from games.moderation.services import reports
from games.play.writing import until_settled
from games.tournaments import personal_data, selectors, stages
from games.tournaments.models import Tournament, TournamentEnd
from games.tournaments.organising import tidy_name


@transaction.atomic
def rename(actor: User, tournament_id: UUID, name: str, reason: str) -> None:
    guards.require(actor, guards.MODERATE_GAME)
    try:
        name = tidy_name(name)
    except ValueError as fault:
        raise Refused(str(fault)) from None
    if not Tournament.objects.filter(pk=tournament_id).exclude(name=name).update(name=name):
        raise Refused("That is its name already.")
    _record(actor, "rename_tournament", reason, tournament_id)


@transaction.atomic
def erase_words(actor: User, tournament_id: UUID, reason: str) -> None:
    """Erases the description and the reasons for adjustments. The points stay."""
    guards.require(actor, guards.MODERATE_GAME)
    personal_data.erase_words([tournament_id])
    _record(actor, "erase_words_of_tournament", reason, tournament_id)


def call_off(actor: User, tournament_id: UUID, reason: str) -> None:
    guards.require(actor, guards.MODERATE_GAME)

    def attempt() -> None:
        reading = stages.read(tournament_id)
        if reading.tournament.over:
            raise Refused("This tournament is already over.")
        if actor.pk in reading.people:
            raise Forbidden("You have entered this tournament. Ask another moderator.")
        with stages.unchanged(reading):
            stages.end(reading, TournamentEnd.MODERATOR)
            _record(actor, "abort_tournament", reason, tournament_id)

    until_settled(attempt)


def _record(actor: User, action: str, reason: str, tournament_id: UUID) -> None:
    audit.record(actor, action, guards.stated(reason), subject=f"tournament:{tournament_id}")


def _reported_organiser(tournament_id: UUID, reporter_id: int) -> User:
    return selectors.visible(tournament_id, reporter_id).organiser


reports.authors["tournament"] = _reported_organiser
