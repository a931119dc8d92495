"""Finding clubs and their members, and who may see or change one."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _

from config.api.problems import Problem
from config.db.locks import lock_rows
from games.clubs.models import Club, Member, Role
from games.lobby import lists
from games.models import Game, Status
from games.projections.access import same_code
from games.store.clubs import no_such_club


def members(club_id: UUID) -> QuerySet[Member]:
    return Member.objects.filter(club=club_id, removed=False)


def member_ids(club_id: UUID) -> list[int]:
    return list(members(club_id).values_list("user", flat=True))


def memberships(user_id: int) -> QuerySet[Member]:
    return Member.objects.filter(user=user_id, removed=False)


def with_clubs(found: QuerySet[Member]) -> QuerySet[Member]:
    """Loads each one's club too, and the number of its members as `club_size`."""
    fellows = Member.objects.filter(club=OuterRef("club"), removed=False).values("club")
    size = Subquery(fellows.annotate(size=Count("pk")).values("size"))
    return found.select_related("club").annotate(club_size=size)


def member(club_id: UUID, user_id: int) -> Member:
    if found := members(club_id).filter(user=user_id).select_related("club").first():
        return found
    raise no_such_club()


def admin(club_id: UUID, user_id: int) -> Member:
    """The member, if they are an admin or the owner."""
    found = member(club_id, user_id)
    if found.role == Role.MEMBER:
        raise Problem("not_admin", _("Only an admin of this club may do that."))
    return found


def require_owner(actor: Member) -> None:
    if actor.role != Role.OWNER:
        raise Problem("not_admin", _("Only the owner of this club may do that."))


def owner(club_id: UUID) -> Member | None:
    """None for a deleted club."""
    return members(club_id).filter(role=Role.OWNER).select_related("user").first()


def linked(club_id: UUID, invite_code: str) -> Club:
    """The club that a link leads to, for whoever has the link."""
    club = Club.objects.filter(pk=club_id).first()
    if club and same_code(invite_code, club.invite_code):
        return club
    raise no_such_club()


def lock(*club_ids: UUID) -> None:
    """Locks clubs until the commit. Read their members only afterwards."""
    lock_rows(Club, club_ids)


def games(club_id: UUID, user_id: int, statuses: Collection[str] = ()) -> QuerySet[Game]:
    """A club's games, less the waiting tables that a block or the host keeps the member from."""
    found = Game.objects.filter(club_id=club_id).only("created_at")
    found = found.filter(status__in=statuses) if statuses else found
    return found.filter(~Q(status=Status.WAITING) | lists.welcomes(user_id))
