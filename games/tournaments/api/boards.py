"""The organiser's announcements."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from config.api.endpoint import endpoint
from config.api.idempotency import KEYED
from config.api.paging import PageQuery
from config.api.schema.operations import page_of
from games.posts import boards
from games.posts.api import BoardView, NewPost, Post
from games.tournaments import selectors
from games.tournaments.api.base import AS_ORGANISER, TournamentCode


class PostsQuery(PageQuery, TournamentCode):
    pass


class PostsView(BoardView):
    board = boards.register(
        boards.Board(
            "tournament",
            require_reader=selectors.visible,
            require_author=selectors.organised,
            audience=selectors.playing,
            notification="tournament_post",
        )
    )

    @endpoint(
        "list_tournament_posts",
        "The organiser's announcements, newest first",
        query=PostsQuery,
        replies={200: page_of(Post)},
        refuses="not_found",
        scope="read",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """Whoever may see the tournament may read them."""
        selectors.visible(id, self.user.pk, self.query["invite_code"])
        return self.list_posts(id)

    @endpoint(
        "post_to_tournament",
        "As organiser, make an announcement",
        body=NewPost,
        headers=KEYED,
        replies={201: Post},
        refuses=f"{AS_ORGANISER} muted idempotency_key_reused",
        scope="play",
        example={"text": "The final is on Friday."},
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """The entrants who are still in are told by mail and push."""
        return self.add_post(id)
