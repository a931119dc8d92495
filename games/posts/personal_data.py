"""A player's posts in their export, and when their account is deleted."""

from rest_framework import serializers

from accounts.models import User
from accounts.personal_data.registry import register
from config.api.fields import Shape
from games.personal_data.api.shapes import Export
from games.posts.models import Post


class ExportedPost(Shape):
    id = serializers.IntegerField()
    board_kind = serializers.CharField(help_text="What it was posted in, such as `tournament`.")
    board_id = serializers.UUIDField()
    text = serializers.CharField()
    at = serializers.DateTimeField()


def _export(user: User) -> list[object]:
    own = Post.objects.filter(author=user).order_by("id")
    return list(own.values("id", "board_kind", "board_id", "text", "at"))


register(
    Post, erase=lambda user: Post.objects.filter(author=user).delete(), export={"posts": _export}
)
Export.include(posts=ExportedPost(many=True))
