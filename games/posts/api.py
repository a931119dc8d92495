"""What the `posts/` route of each kind of board is made of."""

from collections.abc import Collection
from uuid import UUID

from django.http import HttpResponse
from rest_framework import serializers

from accounts.api.fields import shown_name
from accounts.limits import Rate
from config.api.endpoint import reply
from config.api.fields import Input, Shape
from config.api.paging import paginate
from games.api.base import PlayerView
from games.posts import models, selectors, services
from games.posts.boards import Board


class NewPost(Input):
    text = serializers.CharField(max_length=models.Post.MAX_LENGTH)


class Post(Shape):
    id = serializers.IntegerField(help_text="Send it as `post` to `reports/`.")
    username = serializers.CharField()
    display_name = shown_name()
    text = serializers.CharField(allow_null=True, help_text="Null if hidden. Never markup.")
    hidden = serializers.BooleanField(help_text="By a moderator.")
    at = serializers.DateTimeField()


class BoardView(PlayerView):
    """A subclass declares its GET with a `PageQuery` and its POST with `NewPost`."""

    board: Board

    def list_posts(self, board_id: UUID, not_by: Collection[int] = ()) -> HttpResponse:
        """The newest first. The caller has checked that the account may read them."""
        found = selectors.on_board(board_id).exclude(author__in=not_by)
        page, next_url = paginate(self.request, self.query, found, "-id")
        return reply({"results": list(map(selectors.post_view, page)), "next": next_url})

    def add_post(self, board_id: UUID) -> HttpResponse:
        self.spend(Rate.POST)
        post = services.announce(self.board, board_id, self.user.pk, self.body["text"], self.key)
        return reply(selectors.post_view(post), 201)
