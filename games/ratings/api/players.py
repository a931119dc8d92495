"""Statistics and ratings."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from accounts import players
from accounts.api.fields import shown_name
from config.api.compression import compressed
from config.api.endpoint import endpoint, reply
from config.api.fields import Shape
from config.api.paging import PageQuery, paginate
from config.api.problems import invalid
from config.api.schema.operations import page_of
from games.api.base import PlayerView
from games.ratings import leaderboard


class Stats(Shape):
    """Over finished games, apart from practice and voided ones."""

    games = serializers.IntegerField()
    wins = serializers.IntegerField()
    forfeits = serializers.IntegerField()
    rounds_won = serializers.IntegerField()
    points = serializers.IntegerField()
    rated_games = serializers.IntegerField()


class _Player(Shape):
    username = serializers.CharField()
    display_name = shown_name()
    provisional = serializers.BooleanField(
        help_text="True until 5 rated games with a finished round, against 3 or more people."
    )
    is_bot_account = serializers.BooleanField()
    moderator = serializers.BooleanField(help_text="One of this server's staff.")


class Profile(_Player):
    joined_at = serializers.DateTimeField()
    rating = serializers.IntegerField(allow_null=True, help_text="Null before a rated game.")
    stats = Stats()


class Leader(_Player):
    rank = serializers.IntegerField()
    rating = serializers.IntegerField()
    rated_games = serializers.IntegerField()


class LeaderboardQuery(PageQuery):
    established = serializers.BooleanField(
        default=False, help_text="If true, provisional ratings are left out."
    )
    provisional = serializers.BooleanField(
        default=False, help_text="If true, only provisional ratings are listed."
    )
    bots = serializers.BooleanField(
        default=False, help_text="If true, bot accounts are ranked instead of people."
    )


class ProfileView(PlayerView):
    @endpoint(
        "get_player",
        "A player's rating and statistics",
        replies={200: Profile},
        refuses="not_found",
        scope="read",
    )
    def get(self, request: Request, username: str) -> HttpResponse:
        """Anyone's profile, by their name in any case. It never holds an address."""
        return reply(leaderboard.profile(players.named(username)))


class LeaderboardView(PlayerView):
    @endpoint(
        "get_leaderboard",
        "Rated players, best first",
        query=LeaderboardQuery,
        replies={200: page_of(Leader)},
        scope="read",
    )
    def get(self, request: Request) -> HttpResponse:
        """Equal ratings share a rank, and ranks count only those whom the filters leave in.

        Accounts that are deleted or suspended for good are never listed.
        """
        established, provisional = self.query["established"], self.query["provisional"]
        if established and provisional:
            raise invalid("provisional", _("No rating is both. Leave out this or `established`."))
        kind = provisional if established or provisional else None
        board = leaderboard.rated(provisional=kind, bots=self.query["bots"])
        page, next_url = paginate(request, self.query, board, "-rating", "user_id")
        leaders = leaderboard.with_ranks(page, board)
        return compressed(request, reply({"results": leaders, "next": next_url}))
