"""A player's reviews in their export, and when their account is deleted."""

from rest_framework import serializers

from accounts.models import User
from accounts.personal_data.registry import register
from config.api.fields import Shape
from games.personal_data.api.shapes import Export
from games.review.models import Review


class ExportedReview(Shape):
    """A review that you asked for. `games/{id}/review/` has what it found."""

    game = serializers.UUIDField()
    created_at = serializers.DateTimeField()
    ready = serializers.BooleanField()


def _export(user: User) -> list[object]:
    own = Review.objects.filter(user=user).order_by("id")
    return list(own.values("game", "created_at", "ready"))


register(
    Review,
    erase=lambda user: Review.objects.filter(user=user).delete(),
    export={"reviews": _export},
)
Export.include(reviews=ExportedReview(many=True))
