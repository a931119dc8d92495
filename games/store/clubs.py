"""What games and tournaments need to know of clubs. Those are built on them, so it imports none."""

from collections.abc import Collection
from typing import Any, NamedTuple
from uuid import UUID

from django.apps import apps
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from config.api.problems import Problem

Membership = tuple[UUID, int]  # A club and an account.


class Club(NamedTuple):
    id: UUID
    name: str


def no_such_club() -> Problem:
    """The 404, in the same words for someone else's club as for none."""
    return Problem("not_found", _("There is no such club, or you are not a member of it."))


def name_of(club_id: UUID | OuterRef) -> QuerySet[Any]:
    """A query for a club's name. That of a deleted club is null."""
    names: QuerySet[Any] = apps.get_model("clubs", "Club").objects.filter(pk=club_id)
    return names.values_list("name", flat=True)


def with_names(rows: QuerySet[Any]) -> QuerySet[Any]:
    """Gives rows that have a `club_id` a `club_name`."""
    named: QuerySet[Any] = rows.annotate(club_name=Subquery(name_of(OuterRef("club_id"))))
    return named


def of_member(user_id: int) -> QuerySet[Any]:
    """A query for the ids of an account's clubs."""
    return _members().filter(user=user_id).values_list("club", flat=True)


def has_member(club: Club, user_id: int) -> bool:
    return of_member(user_id).filter(club=club.id).exists()


def joined(club_id: UUID, user_id: int) -> Club:
    """The club, for one of its members."""
    own = _members().filter(club=club_id, user=user_id)
    if found := own.values_list("club", "club__name").first():
        return Club(*found)
    raise no_such_club()


def members_among(club: Club, user_ids: Collection[int]) -> set[int]:
    return {user_id for _, user_id in existing([(club.id, each) for each in user_ids])}


def existing(memberships: Collection[Membership]) -> set[Membership]:
    """Those of `memberships` that hold now."""
    if not memberships:
        return set()
    club_ids, user_ids = map(set, zip(*memberships, strict=True))
    found = _members().filter(club__in=club_ids, user__in=user_ids)
    return set(found.values_list("club", "user")).intersection(memberships)


def _members() -> QuerySet[Any]:
    members: QuerySet[Any] = apps.get_model("clubs", "Member").objects.filter(removed=False)
    return members
