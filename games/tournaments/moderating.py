"""What a moderator does to a tournament."""

from uuid import UUID

from django.db import transaction

from accounts.models import User
from accounts.sanctions import audit
from games.moderation import guards
from games.moderation.guards import Forbidden, Refused
from games.play.writing import until_settled
from games.tournaments import selectors, stages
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


def call_off(actor: User, tournament_id: UUID, reason: str) -> None:
    guards.require(actor, guards.MODERATE_GAME)

    def attempt() -> None:
        progress = selectors.progress(selectors.stored(tournament_id))
        if progress.tournament.over:
            raise Refused("This tournament is already over.")
        if actor.pk in progress.entrants:
            raise Forbidden("You have entered this tournament. Ask another moderator.")
        with stages.unchanged(progress):
            stages.end(progress, TournamentEnd.MODERATOR)
            _record(actor, "abort_tournament", reason, tournament_id)

    until_settled(attempt)


def _record(actor: User, action: str, reason: str, tournament_id: UUID) -> None:
    audit.record(actor, action, guards.stated(reason), subject=f"tournament:{tournament_id}")
