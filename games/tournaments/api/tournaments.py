"""Listing tournaments, and announcing, reading or changing one."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request

from accounts import players
from accounts.limits import Rate
from config.api.compression import compressed
from config.api.endpoint import endpoint, reply
from config.api.fields import Choice, Choices, Count, Input, Moment
from config.api.idempotency import KEYED
from config.api.paging import PageQuery, paginate
from config.api.schema.operations import page_of
from games.api import fields
from games.api.fields import max_rounds, time_limit_seconds, turn_seconds
from games.api.rules import WantedRules
from games.engine.clocks import DAY
from games.engine.rules import MIN_PLAYERS
from games.models import Status, Visibility
from games.tournaments import organising, selectors, snapshots
from games.tournaments.api import shapes
from games.tournaments.api.base import AS_ORGANISER, BaseView, TournamentCode
from games.tournaments.models import Tournament

LONGEST_PAUSE = 90 * DAY


class ChosenTerms(Input):
    """By default one round with `lowest_wins`, a day for each turn and 21 days for the game."""

    rules = WantedRules(required=False)
    turn_seconds = turn_seconds(required=False)
    max_rounds = max_rounds(required=False)
    time_limit_seconds = time_limit_seconds(required=False)
    rated = serializers.BooleanField(required=False)


@extend_schema_field({"type": "string"})
class MomentOrNone(Moment):
    def to_internal_value(self, value: Any) -> Any:
        return None if value == "" else super().to_internal_value(value)


class TournamentChanges(Input):
    """What is left out stays as it is, within `game` and its `rules` too."""

    name = serializers.CharField(max_length=Tournament.MAX_NAME, required=False)
    description = serializers.CharField(
        max_length=Tournament.MAX_DESCRIPTION, required=False, allow_blank=True
    )
    stages = Count(1, Tournament.MAX_STAGES, required=False)
    table_size = Count(MIN_PLAYERS, Tournament.MAX_TABLE_SIZE, required=False)
    game = ChosenTerms(required=False)
    visibility = Choice(Visibility, required=False)
    starts_at: Moment = MomentOrNone(required=False, help_text='A time, or "" for none.')
    late_entry = serializers.BooleanField(
        required=False, help_text="Whoever joins after the start is paired from the next stage."
    )
    pause_seconds = Count(
        0,
        LONGEST_PAUSE,
        required=False,
        help_text="The least time from one stage's start to the next one's.",
    )

    def validate_name(self, name: str) -> str:
        try:
            return organising.tidy_name(name)
        except ValueError as fault:
            raise serializers.ValidationError(str(fault)) from None


class NewTournament(TournamentChanges):
    """By default nobody can join late, and stages follow each other with no pause."""

    name = serializers.CharField(max_length=Tournament.MAX_NAME)
    stages = Count(1, Tournament.MAX_STAGES, default=3)
    table_size = Count(MIN_PLAYERS, Tournament.MAX_TABLE_SIZE, default=4)
    visibility = Choice(Visibility, required=False, help_text="Public, unless it is in a club.")
    club = fields.club()
    starts_at = Moment(required=False, help_text="Without it, you start the tournament yourself.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        fields.settle_visibility(attrs, Visibility.PUBLIC)
        return attrs


class WithStandings(Input):
    standings = serializers.BooleanField(
        default=True, help_text="False for the short form, in which `standings` is empty."
    )


class TournamentQuery(TournamentCode, WithStandings):
    pass


class TournamentsQuery(PageQuery, WithStandings):
    status = Choices(Status, required=False, help_text="One or more, with commas between.")
    mine = serializers.BooleanField(
        required=False, help_text="Whether you organise them or have entered."
    )


class TournamentsView(BaseView):
    @endpoint(
        "list_tournaments",
        "Tournaments, newest first",
        query=TournamentsQuery,
        replies={200: page_of(shapes.Tournament)},
        scope="read",
    )
    def get(self, request: Request) -> HttpResponse:
        """The public ones, your clubs', and the private ones that you organise or have entered.
        With `standings=false` a page costs the same however large they are."""
        listed = selectors.listed(self.user.pk, self.query)
        page, next_url = paginate(request, self.query, listed, "-created_at", "-id")
        views = snapshots.views(page, self.user.pk, standings=self.query["standings"])
        response = reply({"results": views, "next": next_url})
        secret = any(view["invite_code"] for view in views)
        return response if secret else compressed(request._request, response)

    @endpoint(
        "create_tournament",
        "Announce a tournament, with you as its organiser",
        body=NewTournament,
        headers=KEYED,
        replies={201: shapes.Tournament},
        refuses="not_found guest muted too_many_tournaments idempotency_key_reused",
        scope="play",
        example={"name": "Spring cup", "stages": 3, "game": {"max_rounds": 2}},
    )
    def post(self, request: Request) -> HttpResponse:
        """You do not play unless you join. Once it has started it runs itself: each stage seats
        every entrant, and the next begins when its last game has ended."""
        players.refuse_guest(
            self.user, _("A guest organises no tournament. Keep your account first.")
        )
        self.spend(Rate.CREATE_TOURNAMENT)
        return self.created(organising.create(self.user.pk, self.key, **self.body).pk)


class TournamentView(BaseView):
    @endpoint(
        "get_tournament",
        "A tournament and its standings",
        query=TournamentQuery,
        headers=[OpenApiParameter("If-None-Match", str, OpenApiParameter.HEADER)],
        replies={200: shapes.Tournament, 304: None},
        refuses="not_found",
        scope="read",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """The standings count each game as soon as it ends. Before the start they list the
        entrants, in the order in which they joined. To follow it, send the `ETag` back as
        `If-None-Match`: the reply is 304 while nothing has changed."""
        return self.current(id, self.query["invite_code"], standings=self.query["standings"])

    @endpoint(
        "change_tournament",
        "As organiser, change the tournament",
        body=TournamentChanges,
        replies={200: shapes.Tournament},
        refuses=f"{AS_ORGANISER} muted tournament_not_waiting",
        scope="play",
        example={"name": "Summer cup", "late_entry": True},
    )
    def patch(self, request: Request, id: UUID) -> HttpResponse:
        """Before the start any field can change, and entrants are told. But once anyone else has
        entered, it cannot be made rated, and a rated clock or time limit cannot be shortened.
        Afterwards only `name`, `description`, `late_entry` and `pause_seconds` can change."""
        self.spend(Rate.EDIT_TOURNAMENT)
        organising.edit(id, self.user.pk, **self.body)
        return self.current(id)
