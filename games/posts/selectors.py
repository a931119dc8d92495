"""Reading posts."""

from uuid import UUID

from django.db.models import QuerySet

from accounts.outbox import Context
from games.engine.log import Fields
from games.posts.models import Post


def on_board(board_id: UUID) -> QuerySet[Post]:
    return Post.objects.filter(board_id=board_id).select_related("author")


def to_tell(context: Context) -> Post | None:
    """The post that a notification is about, unless it has been hidden or erased since."""
    return Post.objects.filter(pk=context["post"], hidden=False).select_related("author").first()


def post_view(post: Post) -> Fields:
    return {
        "id": post.pk,
        "username": post.author.username,
        "display_name": post.author.display_name or None,
        "text": None if post.hidden else post.text,
        "hidden": post.hidden,
        "at": post.at,
    }
