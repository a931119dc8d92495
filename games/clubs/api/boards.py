"""The admins' announcements."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from accounts.profile import blocks
from config.api.endpoint import endpoint
from config.api.idempotency import KEYED
from config.api.paging import PageQuery
from config.api.schema.operations import page_of
from games.clubs import selectors
from games.clubs.api.base import AS_ADMIN
from games.posts import boards
from games.posts.api import BoardView, NewPost, Post
from games.posts.selectors import on_board


def _require_author(club_id: UUID, user_id: int) -> None:
    selectors.admin(club_id, user_id)
    # Or the post could land just after the club and its posts were deleted.
    selectors.lock(club_id)
    selectors.admin(club_id, user_id)


class PostsView(BoardView):
    board = boards.register(
        boards.Board(
            "club",
            require_reader=selectors.member,
            require_author=_require_author,
            audience=selectors.member_ids,
            notification="club_post",
        )
    )

    @endpoint(
        "list_club_posts",
        "A club's announcements, newest first",
        query=PageQuery,
        replies={200: page_of(Post)},
        refuses="not_found",
        scope="read",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """As in a table's chat, a block by either side hides the other's."""
        selectors.member(id, self.user.pk)
        authors = on_board(id).values_list("author", flat=True).distinct()
        return self.list_posts(id, not_by=blocks.between(self.user.pk, authors))

    @endpoint(
        "post_to_club",
        "As an admin, make an announcement",
        body=NewPost,
        headers=KEYED,
        replies={201: Post},
        refuses=f"{AS_ADMIN} muted idempotency_key_reused",
        scope="play",
        example={"text": "The new season starts on Monday."},
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """The members are told by mail and push."""
        return self.add_post(id)
