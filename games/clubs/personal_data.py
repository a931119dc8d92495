"""Clubs in a player's export, and when their account is deleted or suspended for good."""

from django.db.models import Exists

from accounts.models import User
from accounts.personal_data.registry import register
from games.clubs import ownership, selectors, terms
from games.clubs.models import Club, Member, Result
from games.clubs.results import POINT
from games.personal_data import deletion, guests


def _leave_all(user: User) -> None:
    """Takes them out of every club, and erases the descriptions that they wrote.

    A club keeps its name, by which the others know it.
    """
    described = Club.objects.filter(described_by=user).exclude(description="")
    club_ids = list(Member.objects.filter(user=user).values_list("club", flat=True))
    selectors.lock(*club_ids, *described.values_list("pk", flat=True))
    described.update(description="")
    Member.objects.filter(user=user).delete()
    for club_id in club_ids:
        ownership.settle(club_id)


def _step_down(user: User) -> None:
    """Passes on the clubs of someone who is suspended for good. They stay a member."""
    # All of their clubs, since one may be passing to them at this moment.
    club_ids = list(selectors.memberships(user.pk).values_list("club", flat=True))
    selectors.lock(*club_ids)
    for club_id in club_ids:
        ownership.settle(club_id)


def _export_memberships(user: User) -> list[object]:
    own = Member.objects.filter(user=user).select_related("club").order_by("id")
    return [
        {
            "id": each.club_id,
            "name": None if each.removed else each.club.name,
            "role": None if each.removed else each.role,
            "joined_at": each.joined_at,
            "description": None if each.removed else each.club.description,
            "game": None if each.removed else terms.complete(each.club.game),
        }
        for each in own
    ]


def _export_descriptions(user: User) -> list[object]:
    own = Club.objects.filter(described_by=user).exclude(description="").order_by("created_at")
    return [{"club": each.pk, "text": each.description} for each in own]


def _export_results(user: User) -> list[object]:
    own = Result.objects.filter(user=user).order_by("id").values_list("club", "game_id", "points")
    return [{"club": club, "game": game, "points": points / POINT} for club, game, points in own]


register(
    Result,
    erase=lambda user: Result.objects.filter(user=user).delete(),
    export={"club_results": _export_results},
)
register(Member, erase=_leave_all, export={"clubs": _export_memberships})
register(
    Club,
    export={"club_descriptions": _export_descriptions},
    kept="A club belongs to its members. Its description is erased as its writer leaves them all.",
)
deletion.on_suspension_for_good.append(_step_down)
guests.ties.append(lambda user: Exists(Member.objects.filter(user=user, removed=False)))
