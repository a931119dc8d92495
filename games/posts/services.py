"""Posting an announcement, and reporting or hiding one."""

from contextlib import suppress
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import outbox, players
from accounts.models import User
from accounts.profile import blocks
from accounts.sanctions import audit
from config.api.problems import Problem
from games.moderation import guards
from games.moderation.guards import Refused
from games.moderation.services import hiding, reports
from games.play.writing import once
from games.posts import boards
from games.posts.boards import Board
from games.posts.models import Post
from games.store.receipts import Done, Key


def announce(board: Board, board_id: UUID, user_id: int, text: str, key: Key | None = None) -> Post:
    """Adds a post, and tells the board's audience, apart from those with a block in between."""

    def write() -> Done:
        # Locked, or a post could land just after its author's posts were erased.
        author = players.lock_active(user_id)
        board.require_author(board_id, user_id)
        if author.muted:
            raise Problem("muted", _("A moderator has muted you. `me/` says until when."))
        post = Post.objects.create(
            board_kind=board.kind, board_id=board_id, author=author, text=text, at=timezone.now()
        )
        told = set(board.audience(board_id)) - {user_id}
        context = {"post": post.pk, board.kind: str(board_id)}
        outbox.post(board.notification, told - blocks.between(user_id, told), context)
        return Done(board_id, post.pk)

    return Post.objects.select_related("author").get(pk=once(key, write).first)


@transaction.atomic
def set_hidden(actor: User, post_id: int, reason: str, *, hidden: bool) -> None:
    """Hides a post from players, or shows it again. Moderators can read it either way."""
    guards.require(actor, guards.HIDE_MESSAGE)
    reason = guards.stated(reason)
    author = guards.target(actor, Post.objects.get(pk=post_id).author_id)
    if not Post.objects.filter(pk=post_id, hidden=not hidden).update(hidden=hidden):
        raise Refused("This post is already hidden." if hidden else "It is not hidden.")
    action = "hide_post" if hidden else "unhide_post"
    audit.record(actor, action, reason, user=author, subject=f"post:{post_id}")


def _reported_author(post_id: int, reporter_id: int) -> User:
    if post := Post.objects.filter(pk=post_id).first():
        with suppress(Problem):
            boards.registered[post.board_kind].require_reader(post.board_id, reporter_id)
            return post.author
    raise Problem("not_found", _("There is no such post, or it is private. Check its id."))


reports.authors["post"] = _reported_author
hiding.other_texts["post"] = lambda author_id: Post.objects.filter(author=author_id, hidden=False)
