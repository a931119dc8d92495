"""Joining a club and leaving it, and its members and their roles."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from accounts.limits import Rate
from config.api.endpoint import endpoint, reply
from config.api.fields import Choice, Input
from config.api.idempotency import KEYED
from config.api.paging import PageQuery, paginate
from config.api.schema.operations import page_of
from games.clubs import membership, projections, selectors
from games.clubs.api import shapes
from games.clubs.api.base import AS_ADMIN, BaseView, ClubCode
from games.clubs.models import Member, Role


class MembersQuery(PageQuery):
    removed = serializers.BooleanField(
        default=False, help_text="For admins: list those who were removed instead."
    )


class RoleChoice(Input):
    role = Choice(Role)


class JoinView(BaseView):
    @endpoint(
        "join_club",
        "Become a member of a club",
        body=ClubCode,
        headers=KEYED,
        replies={200: shapes.Club},
        refuses="not_found removed club_full too_many_clubs idempotency_key_reused",
        scope="play",
        example={"invite_code": "k3jd9xw2mq7h"},
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """If you are a member already, nothing changes."""
        self.spend(Rate.MEMBERSHIP)
        membership.join(id, self.user.pk, self.body["invite_code"], self.key)
        return self.current(id, self.body["invite_code"])


class LeaveView(BaseView):
    @endpoint(
        "leave_club",
        "Leave a club",
        headers=KEYED,
        replies={204: None},
        refuses="not_found",
        scope="play",
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """You leave its tournaments and its waiting tables too, and keep the games that you sat
        in. If you own it, the longest-standing admin, or else member, takes over. The last member
        to leave deletes it."""
        self.spend(Rate.MEMBERSHIP)
        membership.leave(id, self.user.pk, self.key)
        return reply()


class MembersView(BaseView):
    @endpoint(
        "list_club_members",
        "A club's members, in the order in which they joined",
        query=MembersQuery,
        replies={200: page_of(shapes.ClubMember)},
        refuses=AS_ADMIN,
        scope="read",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """Every member may read it."""
        removed = self.query["removed"]
        (selectors.admin if removed else selectors.member)(id, self.user.pk)
        found = Member.objects.filter(club=id, removed=removed).select_related("user")
        page, next_url = paginate(request, self.query, found, "joined_at", "id")
        return reply({"results": list(map(projections.member_view, page)), "next": next_url})


class MemberView(BaseView):
    @endpoint(
        "set_club_role",
        "Give a member a role, or let someone who was removed back in",
        body=RoleChoice,
        replies={200: shapes.ClubMember},
        refuses=f"{AS_ADMIN} blocked club_full too_many_clubs",
        scope="play",
        example={"role": "admin"},
    )
    def patch(self, request: Request, id: UUID, username: str) -> HttpResponse:
        """Only the owner appoints admins or demotes them. Giving someone the role `owner` hands
        the club over, and makes you an admin."""
        self.spend(Rate.MEMBERSHIP)
        member = membership.set_role(id, self.user.pk, username, self.body["role"])
        return reply(projections.member_view(member))

    @endpoint(
        "remove_club_member",
        "As an admin, remove a member",
        replies={204: None},
        refuses=AS_ADMIN,
        scope="play",
    )
    def delete(self, request: Request, id: UUID, username: str) -> HttpResponse:
        """They cannot join again until an admin sets their `role`. Only the owner removes an
        admin, and nobody the owner."""
        self.spend(Rate.MEMBERSHIP)
        membership.remove(id, self.user.pk, username)
        return reply()
