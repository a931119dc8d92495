"""What a moderator does to a club."""

from uuid import UUID

from django.db import transaction

from accounts.models import User
from accounts.sanctions import audit
from games.clubs import messages, selectors, services
from games.clubs.models import Club
from games.moderation import guards
from games.moderation.guards import Refused
from games.moderation.services import reports
from games.tournaments.organising import tidy_name


@transaction.atomic
def rename(actor: User, club_id: UUID, name: str, reason: str) -> None:
    club = _act_on(actor, club_id, "rename_club", reason)
    try:
        name = tidy_name(name)
    except ValueError as fault:
        raise Refused(str(fault)) from None
    if name == club.name:
        raise Refused("That is its name already.")
    Club.objects.filter(pk=club_id).update(name=name)
    services.note_new_name(club_id)


@transaction.atomic
def erase_description(actor: User, club_id: UUID, reason: str) -> None:
    if not _act_on(actor, club_id, "erase_description_of_club", reason).description:
        raise Refused("It has no description.")
    Club.objects.filter(pk=club_id).update(description="")


@transaction.atomic
def close(actor: User, club_id: UUID, reason: str) -> None:
    """Deletes a club as its owner could, and tells its members."""
    _act_on(actor, club_id, "close_club", reason)
    messages.notify(messages.CLOSED, selectors.member_ids(club_id))
    services.erase(club_id)


def _act_on(actor: User, club_id: UUID, action: str, reason: str) -> Club:
    """The club, locked, with the act in the audit log. A refusal undoes that entry too."""
    guards.require(actor, guards.MODERATE_GAME)
    audit.record(actor, action, guards.stated(reason), subject=f"club:{club_id}")
    selectors.lock(club_id)
    club = Club.objects.get(pk=club_id)
    if club.name is None:
        raise Refused("This club has been deleted or closed.")
    return club


def _reported_author(club_id: UUID, reporter_id: int) -> User:
    return selectors.member(club_id, reporter_id).club.author


reports.authors["club"] = _reported_author
