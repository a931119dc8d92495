"""The routes under tournaments/."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from accounts.limits import Rate
from config.api.endpoint import endpoint, reply
from config.api.fields import Choice, Choices, Count, Input, Moment
from config.api.idempotency import KEYED
from config.api.paging import PageQuery, paginate
from config.api.schema.operations import page_of
from games.api.base import PlayerView
from games.api.fields import max_rounds, time_limit_seconds, turn_seconds
from games.api.rules import ChosenRules
from games.api.shapes import Game
from games.engine.clocks import DAY
from games.engine.rules import MIN_PLAYERS, ROUND_LIMIT, Rules
from games.lobby import lists
from games.models import Status, Visibility
from games.tournaments import entering, organising, selectors, shapes
from games.tournaments.models import Tournament
from games.tournaments.projections import tournament_view

MAX_STAGES = 20
MAX_TABLE_SIZE = 6
USUAL_GAME = {
    "rules": Rules()._asdict(),
    "turn_seconds": DAY,
    "max_rounds": ROUND_LIMIT,
    "time_limit_seconds": 7 * DAY,
    "rated": False,
}
_AS_ORGANISER = "not_found not_organiser"


class ChosenTerms(Input):
    """By default a day for each turn, and a week for each game."""

    rules = ChosenRules(required=False)
    turn_seconds = turn_seconds(required=False)
    max_rounds = max_rounds(required=False)
    time_limit_seconds = time_limit_seconds(required=False)
    rated = serializers.BooleanField(required=False)


class NewTournament(Input):
    name = serializers.CharField(max_length=Tournament.MAX_NAME)
    stages = Count(1, MAX_STAGES, default=3)
    table_size = Count(MIN_PLAYERS, MAX_TABLE_SIZE, default=4)
    game = ChosenTerms(required=False)
    visibility = Choice(Visibility, default=Visibility.PUBLIC)
    starts_at = Moment(required=False, help_text="Without it, you start the tournament yourself.")

    def validate_name(self, name: str) -> str:
        try:
            return organising.tidy_name(name)
        except ValueError as fault:
            raise serializers.ValidationError(str(fault)) from None

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return attrs | {"game": USUAL_GAME | attrs.get("game", {})}


class TournamentsQuery(PageQuery):
    status = Choices(Status, required=False, help_text="One or more, with commas between.")
    mine = serializers.BooleanField(
        required=False, help_text="Whether you organise them or have entered."
    )


class TournamentCode(Input):
    invite_code = serializers.CharField(
        max_length=100, default="", allow_blank=True, help_text="For a private one that waits."
    )


class StageQuery(PageQuery, TournamentCode):
    stage = Count(1, MAX_STAGES, required=False)


class _TournamentView(PlayerView):
    def view(self, tournament: Tournament, status: int = 200) -> HttpResponse:
        return reply(tournament_view(selectors.progress(tournament), self.user.pk), status)

    def current(self, id: UUID, invite_code: str = "") -> HttpResponse:
        return self.view(selectors.visible(id, self.user.pk, invite_code))


class TournamentsView(_TournamentView):
    @endpoint(
        "list_tournaments",
        "Tournaments, newest first",
        query=TournamentsQuery,
        replies={200: page_of(shapes.Tournament)},
        scope="read",
    )
    def get(self, request: Request) -> HttpResponse:
        """The public ones, and the private ones that you organise or have entered."""
        listed = selectors.listed(self.user.pk, self.query)
        page, next_url = paginate(request, self.query, listed, "-created_at", "-id")
        views = [tournament_view(each, self.user.pk) for each in selectors.progress_of(page)]
        return reply({"results": views, "next": next_url})

    @endpoint(
        "create_tournament",
        "Announce a tournament, with you as its organiser",
        body=NewTournament,
        headers=KEYED,
        replies={201: shapes.Tournament},
        refuses="muted too_many_tournaments idempotency_key_reused",
        scope="play",
        example={"name": "Spring cup", "stages": 3, "game": {"max_rounds": 2}},
    )
    def post(self, request: Request) -> HttpResponse:
        """You do not play unless you join. Once it has started it runs itself: each stage seats
        every entrant, and the next begins when its last game has ended."""
        self.spend(Rate.CREATE_TOURNAMENT)
        tournament = organising.create(self.user.pk, self.key, **self.body)
        response = self.view(tournament, 201)
        response["Location"] = f"/api/v1/tournaments/{tournament.pk}/"
        return response


class TournamentView(_TournamentView):
    @endpoint(
        "get_tournament",
        "A tournament and its standings",
        query=TournamentCode,
        replies={200: shapes.Tournament},
        refuses="not_found",
        scope="read",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """The standings count each game as soon as it ends. Before the start they list the
        entrants, in the order in which they joined."""
        return self.current(id, self.query["invite_code"])


class GamesView(_TournamentView):
    @endpoint(
        "list_tournament_games",
        "A tournament's games, stage by stage",
        query=StageQuery,
        replies={200: page_of(Game)},
        refuses="not_found",
        scope="read",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """Within a stage, the leaders' tables come first. Each game is shown as you may see it."""
        tournament = selectors.visible(id, self.user.pk, self.query["invite_code"])
        found = selectors.games(tournament, self.query.get("stage"))
        page, next_url = paginate(request, self.query, found, "stage", "created_at", "id")
        views = lists.views([game.pk for game in page], self.user.pk)
        return reply({"results": views, "next": next_url})


class JoinView(_TournamentView):
    @endpoint(
        "join_tournament",
        "Enter a tournament that has not started",
        body=TournamentCode,
        headers=KEYED,
        replies={200: shapes.Tournament},
        refuses="not_found removed tournament_not_waiting tournament_full too_many_tournaments "
        "idempotency_key_reused",
        scope="play",
        example={"invite_code": ""},
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """Your games then appear in `me/games/`, already dealt. Joining again changes nothing."""
        self.spend(Rate.ENTER)
        entering.join(id, self.user.pk, self.body["invite_code"], self.key)
        return self.current(id, self.body["invite_code"])


class LeaveView(_TournamentView):
    @endpoint(
        "leave_tournament",
        "Leave a tournament",
        headers=KEYED,
        replies={204: None},
        refuses="not_found not_entered tournament_over",
        scope="play",
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """After the start this resigns your running game, and you are not paired again. Your
        points stay in the standings."""
        self.spend(Rate.ENTER)
        entering.leave(id, self.user.pk, self.key)
        return reply()


class StartView(_TournamentView):
    @endpoint(
        "start_tournament",
        "As organiser, start the tournament now",
        headers=KEYED,
        replies={200: shapes.Tournament},
        refuses=f"{_AS_ORGANISER} tournament_not_waiting too_few_entrants",
        scope="play",
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """The games of the first stage are dealt before the reply. Nobody can join afterwards."""
        organising.start(id, self.user.pk, self.key)
        return self.current(id)


class AbortView(_TournamentView):
    @endpoint(
        "abort_tournament",
        "As organiser, call the tournament off",
        replies={200: shapes.Tournament},
        refuses=f"{_AS_ORGANISER} tournament_over",
        scope="play",
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """No further stage is paired. Games that are running play on, and count in the standings.
        It is safe to send again."""
        organising.call_off(id, self.user.pk)
        return self.current(id)


class EntrantView(_TournamentView):
    @endpoint(
        "remove_entrant",
        "As organiser, remove an entrant",
        replies={200: shapes.Tournament},
        refuses=f"{_AS_ORGANISER} tournament_over",
        scope="play",
    )
    def delete(self, request: Request, id: UUID, username: str) -> HttpResponse:
        """They cannot join again. After the start they are only not paired any more: their running
        game plays on, and their points stay."""
        organising.remove(id, self.user.pk, username)
        return self.current(id)
