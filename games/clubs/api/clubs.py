"""Listing your clubs, and founding, reading, changing or deleting one."""

from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from accounts import limits, players
from accounts.api.base import AddressedView
from accounts.limits import Rate
from config.api.endpoint import endpoint, reply
from config.api.fields import Count, Input
from config.api.idempotency import KEYED
from config.api.paging import PageQuery, paginate
from config.api.schema.operations import page_of
from games.api.fields import max_rounds, turn_seconds
from games.api.rules import WantedRules
from games.clubs import projections, selectors, services
from games.clubs.api import shapes
from games.clubs.api.base import AS_ADMIN, BaseView, ClubCode
from games.clubs.models import Club
from games.engine.clocks import LONGEST_TIME_LIMIT
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from games.tournaments.organising import tidy_name


class ChosenClubTerms(Input):
    """By default those of `POST games/`."""

    players = Count(MIN_PLAYERS, MAX_PLAYERS, required=False)
    rules = WantedRules(required=False)
    turn_seconds = turn_seconds(required=False)
    max_rounds = max_rounds(required=False)
    time_limit_seconds = Count(0, LONGEST_TIME_LIMIT, required=False, help_text="0 for none.")
    rated = serializers.BooleanField(required=False)


class NewClub(Input):
    name = serializers.CharField(max_length=Club.MAX_NAME)
    description = serializers.CharField(
        max_length=Club.MAX_DESCRIPTION, required=False, allow_blank=True
    )
    game = ChosenClubTerms(required=False)

    def validate_name(self, name: str) -> str:
        try:
            return tidy_name(name)
        except ValueError as fault:
            raise serializers.ValidationError(str(fault)) from None


class ClubChanges(NewClub):
    """A club keeps whatever is left out here, within `game` and its `rules` too."""

    name = serializers.CharField(max_length=Club.MAX_NAME, required=False)
    new_invite_code = serializers.BooleanField(
        required=False, help_text="True ends the old link, and makes another."
    )


class ClubsView(BaseView):
    @endpoint(
        "list_clubs",
        "Your clubs, in the order in which you joined them",
        query=PageQuery,
        replies={200: page_of(shapes.Club)},
        scope="read",
    )
    def get(self, request: Request) -> HttpResponse:
        """There is no list of anybody else's."""
        own = selectors.with_clubs(selectors.memberships(self.user.pk))
        page, next_url = paginate(request, self.query, own, "joined_at", "id")
        return reply({"results": list(map(projections.own_view, page)), "next": next_url})

    @endpoint(
        "create_club",
        "Found a club, with you as its owner",
        body=NewClub,
        headers=KEYED,
        replies={201: shapes.Club},
        refuses="not_found guest muted too_many_clubs idempotency_key_reused",
        scope="play",
        example={"name": "Sunday table", "game": {"players": 3, "max_rounds": 2}},
    )
    def post(self, request: Request) -> HttpResponse:
        """It exists only for its members, and for whoever has its `invite_code`."""
        players.refuse_guest(self.user, _("A guest founds no club. Keep your account first."))
        self.spend(Rate.CREATE_CLUB)
        id = services.create(self.user.pk, self.key, **self.body)
        response = self.current(id)
        response.status_code = 201
        response["Location"] = f"/api/v1/clubs/{id}/"
        return response


class ClubView(BaseView):
    @endpoint(
        "get_club",
        "A club",
        query=ClubCode,
        replies={200: shapes.Club},
        refuses="not_found",
        scope="read",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """The code opens only this and the preview. All the rest is for members."""
        return self.current(id, self.query["invite_code"])

    @endpoint(
        "change_club",
        "As an admin, change the club",
        body=ClubChanges,
        replies={200: shapes.Club},
        refuses=f"{AS_ADMIN} muted",
        scope="play",
        example={"description": "We play after lunch.", "new_invite_code": True},
    )
    def patch(self, request: Request, id: UUID) -> HttpResponse:
        """Tables that are open already keep their settings."""
        self.spend(Rate.EDIT_CLUB)
        services.edit(id, self.user.pk, **self.body)
        return self.current(id)

    @endpoint(
        "delete_club",
        "As its owner, delete the club",
        replies={204: None},
        refuses=AS_ADMIN,
        scope="play",
    )
    def delete(self, request: Request, id: UUID) -> HttpResponse:
        """Its posts and standings go with it. Its games and tournaments stay with their players,
        as private ones."""
        services.delete(id, self.user.pk)
        return reply()


class PreviewView(AddressedView):
    @endpoint(
        "preview_club",
        "What a link to a club leads to",
        query=ClubCode,
        replies={200: shapes.ClubPreview},
        refuses="not_found",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """It needs the code, and no token. A wrong code is refused just as a missing club."""
        limits.spend(Rate.PREVIEW, self.address)
        return reply(projections.preview(selectors.linked(id, self.query["invite_code"])))
