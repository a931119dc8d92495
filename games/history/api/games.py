"""A player's games, and a game's past."""

from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from accounts import players
from config.api.endpoint import endpoint, reply
from config.api.fields import Choice, Choices, Count, Input, Moment
from config.api.paging import PageQuery
from config.api.problems import Problem, invalid
from config.api.schema.operations import page_of
from games.api import shapes
from games.api.base import PlayerView
from games.api.fields import PlayerName
from games.history import selectors
from games.lobby import lists
from games.lobby.api import pages
from games.models import Status
from games.play import tables
from games.projections.access import sight_of


class HistoryFilters(Input):
    status = Choices(Status, required=False, help_text="One or more, with commas between.")
    opponent = PlayerName(required=False)
    result = Choice(
        lists.RESULTS,
        "GameResult",
        required=False,
        help_text="`tied`: a shared first place. `lost`: any lower.",
    )
    since = Moment(required=False, help_text="Created at or after this time or date.")
    until = Moment(required=False, end_of_day=True, help_text="Created by this time or date.")
    finished_since = Moment(required=False, help_text="Ended at or after this time or date.")
    finished_until = Moment(
        required=False, end_of_day=True, help_text="Ended by this time or date."
    )
    order = Choice(
        ["created", "finished"],
        "GameOrder",
        required=False,
        help_text="`finished` lists only games that are over, the last to end first.",
    )


class MyFilters(HistoryFilters):
    your_turn = serializers.BooleanField(
        required=False, help_text="If true, the games that wait on you, nearest deadline first."
    )
    updated_since = Moment(required=False, help_text="Changed after this time.")
    seated = serializers.BooleanField(
        required=False,
        help_text="If true, no invitations that you never took. If false, only them.",
    )


class HistoryQuery(PageQuery, HistoryFilters):
    pass


class MyGamesQuery(HistoryQuery, MyFilters):
    pass


class ReplayQuery(Input):
    seq = Count(1, required=False, help_text="By default the newest entry.")


class SeatWithHand(shapes.Seat):
    hand = shapes.pile(allow_null=True)


class Replay(shapes.Outcome):
    seq = serializers.IntegerField()
    version = serializers.IntegerField()
    seats = SeatWithHand(many=True)
    round = shapes.Round(allow_null=True)
    entry = shapes.Entry()


class Record(shapes.Terms):
    format_version = serializers.IntegerField()
    decks = serializers.ListField(child=shapes.pile())
    log = shapes.Entry(many=True)


class MyGamesView(PlayerView):
    @endpoint(
        "list_my_games",
        "Your games and invitations, newest first",
        query=MyGamesQuery,
        replies={200: page_of(shapes.Game)},
        scope="read",
    )
    def get(self, request: Request) -> HttpResponse:
        """With `your_turn=true` this is your inbox. A turn that autoplay takes is not in it."""
        return pages.polled_page(self, lists.own_seats, lists.order_of(self.query))


class PlayerGamesView(PlayerView):
    @endpoint(
        "list_player_games",
        "Those of a player's games that you may see, newest first",
        query=HistoryQuery,
        replies={200: page_of(shapes.Game)},
        refuses="not_found",
        scope="read",
    )
    def get(self, request: Request, username: str) -> HttpResponse:
        """Their public games, and the private ones that are open to you. `result` is theirs."""
        seats = lists.seats_of(players.named(username).pk, self.user.pk, self.query)
        return pages.page(self, seats, lists.order_of(self.query))


class ReplayView(PlayerView):
    @endpoint(
        "replay_game",
        "The table as it stood just after an entry of the log",
        query=ReplayQuery,
        replies={200: Replay},
        refuses="not_found",
        scope="read",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """While the game runs it shows only your own hand, and afterwards every hand."""
        table = tables.visible(id, self.user.pk)
        seq = self.query.get("seq", table.version)
        if seq > table.version:
            raise invalid("seq", _("The log ends at {number}.").format(number=table.version))
        return reply(selectors.table_at(table, seq, sight_of(table, self.user.pk)))


class RecordView(PlayerView):
    @endpoint(
        "get_record",
        "A game that is over, whole, for `eights verify`",
        replies={200: Record},
        refuses="not_found game_not_over",
        scope="read",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """It holds every card and the secret of the shuffle, and no chat."""
        table = tables.visible(id, self.user.pk)
        if not table.over:
            raise Problem(
                "game_not_over", _("The record shows every card. Ask once the game is over.")
            )
        return reply(selectors.record(table))
