"""Statistics and ratings."""

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from config.http.endpoint import endpoint, reply
from config.http.fields import Shape
from config.http.paging import PageQuery, paginate
from config.http.schema import page_of
from games.api.base import PlayerView
from games.selectors import players


class Stats(Shape):
    """Over finished games, apart from practice."""

    games = serializers.IntegerField()
    wins = serializers.IntegerField()
    forfeits = serializers.IntegerField()
    rounds_won = serializers.IntegerField()
    points = serializers.IntegerField()
    rated_games = serializers.IntegerField()


class Profile(Shape):
    username = serializers.CharField()
    joined_at = serializers.DateTimeField()
    rating = serializers.IntegerField(allow_null=True, help_text="Null before a rated game.")
    stats = Stats()


class Leader(Shape):
    rank = serializers.IntegerField()
    username = serializers.CharField()
    rating = serializers.IntegerField()
    rated_games = serializers.IntegerField()


class ProfileView(PlayerView):
    @endpoint(
        "get_player",
        "A player's rating and statistics",
        replies={200: Profile},
        refuses="not_found",
    )
    def get(self, request: Request, username: str) -> HttpResponse:
        return reply(players.profile(players.named(username)))


class LeaderboardView(PlayerView):
    @endpoint(
        "get_leaderboard",
        "Rated players, best first",
        query=PageQuery,
        replies={200: page_of(Leader)},
    )
    def get(self, request: Request) -> HttpResponse:
        page, next_url = paginate(request, self.query, players.rated(), "-rating", "user_id")
        return reply({"results": players.with_ranks(page), "next": next_url})
