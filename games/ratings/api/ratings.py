"""A rating over time, and head-to-head figures."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from accounts import players
from config.api.compression import compressed
from config.api.endpoint import endpoint, reply
from config.api.fields import Shape
from config.api.paging import PageQuery, paginate_merged
from config.api.problems import invalid
from config.api.schema.operations import page_of
from games.api.base import PlayerView
from games.ratings import selectors


class RatingChange(Shape):
    at = serializers.DateTimeField()
    rating = serializers.IntegerField(help_text="After the change.")
    change = serializers.IntegerField()
    game = serializers.UUIDField(
        allow_null=True, help_text="Null if it is private or deleted, and in the opening row."
    )


class Versus(Shape):
    games = serializers.IntegerField()
    ahead = serializers.IntegerField(help_text="Games in which `username` ranked above `other`.")
    behind = serializers.IntegerField()
    level = serializers.IntegerField()


class RatingsView(PlayerView):
    @endpoint(
        "list_ratings",
        "A player's rating after each rated game, newest first",
        query=PageQuery,
        replies={200: page_of(RatingChange)},
        refuses="not_found",
        scope="read",
    )
    def get(self, request: Request, username: str) -> HttpResponse:
        """The changes add up to the rating less 1000. Voided games are left out.

        One opening row, the oldest, stands for all the games that version 1.0 rated.
        """
        user_id = players.named(username).pk
        seats = selectors.changes(user_id, self.user.pk)
        page, next_url = paginate_merged(request, self.query, seats, *selectors.NEWEST_FIRST)
        changes = selectors.with_ratings(user_id, page)
        return compressed(request, reply({"results": changes, "next": next_url}))


class VersusView(PlayerView):
    @endpoint(
        "get_versus",
        "How one player has fared against another",
        replies={200: Versus},
        refuses="not_found",
        scope="read",
    )
    def get(self, request: Request, username: str, other: str) -> HttpResponse:
        """By rank, over the finished games that they shared and that you may see.

        Practice and voided games do not count.
        """
        one, another = players.named(username), players.named(other)
        if one == another:
            raise invalid("other", _("Name two different players."))
        return reply(selectors.versus(one.pk, another.pk, self.user.pk))
