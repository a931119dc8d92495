"""What the admin's page of a game says of its reviews. What they found is for their players."""

from uuid import UUID

from django import template

from games.review.models import Review

register = template.Library()


@register.simple_tag
def reviews_of(game_id: UUID) -> list[str]:
    asked = Review.objects.filter(game_id=game_id).defer("rounds").select_related("user")
    return [f"{review.user.username}: {_state(review)}" for review in asked.order_by("id")]


def _state(review: Review) -> str:
    if review.failed:
        return "failed (the server's log says why)"
    return "ready" if review.ready else "waiting"
