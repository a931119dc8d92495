"""A club's games and tournaments."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from accounts.limits import Rate
from config.api.endpoint import endpoint, reply
from config.api.fields import Choices, Input
from config.api.idempotency import KEYED
from config.api.paging import PageQuery, paginate
from config.api.schema.operations import page_of
from games.api.base import PlayerView
from games.api.shapes import Game
from games.clubs import calling, selectors
from games.lobby.api import pages
from games.models import Status
from games.tournaments import selectors as tournaments
from games.tournaments import snapshots
from games.tournaments.api.shapes import Tournament
from games.tournaments.api.tournaments import WithStandings


class StatusQuery(PageQuery):
    status = Choices(Status, required=False, help_text="One or more, with commas between.")


class TournamentsQuery(StatusQuery, WithStandings):
    pass


class Call(Input):
    game = serializers.UUIDField(help_text="A waiting table of the club, at which you sit.")


class GamesView(PlayerView):
    @endpoint(
        "list_club_games",
        "A club's games, newest first",
        query=StatusQuery,
        replies={200: page_of(Game)},
        refuses="not_found",
        scope="read",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """With `status=waiting` these are its open tables. Those that a block or their host keeps
        you from joining are left out."""
        selectors.member(id, self.user.pk)
        found = selectors.games(id, self.user.pk, self.query.get("status", ()))
        return pages.page(self, found, ("-created_at", "-id"))


class CallsView(PlayerView):
    @endpoint(
        "call_club",
        "Tell the other members that your table has a free seat",
        body=Call,
        headers=KEYED,
        replies={204: None},
        refuses="not_found not_seated game_not_waiting game_full",
        scope="play",
        example={"game": "0b7e6a52-3c1d-4f8e-9a55-6d2c41f0e7b3"},
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """They get mail and push, as for an invitation. They hear of a table once, so asking
        again changes nothing."""
        self.spend(Rate.CALL)
        calling.call(id, self.user.pk, self.body["game"])
        return reply()


class TournamentsView(PlayerView):
    @endpoint(
        "list_club_tournaments",
        "A club's tournaments, newest first",
        query=TournamentsQuery,
        replies={200: page_of(Tournament)},
        refuses="not_found",
        scope="read",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """With `standings=false` a page costs the same however large they are."""
        selectors.member(id, self.user.pk)
        found = tournaments.listed(self.user.pk, self.query).filter(club_id=id)
        page, next_url = paginate(request, self.query, found, "-created_at", "-id")
        views = snapshots.views(page, self.user.pk, standings=self.query["standings"])
        return reply({"results": views, "next": next_url})
