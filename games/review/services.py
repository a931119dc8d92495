"""Asking for a review."""

from uuid import UUID

from django.utils.translation import ngettext

from accounts import limits, players
from accounts.limits import Quota, Rate, quota
from config import clock
from config.api.problems import Problem
from games.play.writing import once
from games.review.models import Review
from games.store.receipts import Done, Key


def ask(game_id: UUID, user_id: int, key: Key | None = None) -> None:
    """Queues the review of a game that the account has played, unless it is queued or ready."""

    def write() -> Done:
        players.lock_active(user_id)
        review = Review.objects.defer("rounds").filter(user_id=user_id, game_id=game_id).first()
        if review is None or review.failed:
            _require_room(user_id)
            limits.spend(Rate.REVIEW, user_id)
            now = clock.now()
            review = review or Review(user_id=user_id, game_id=game_id, created_at=now)
            review.due_at, review.failures = now, 0
            review.save()
        return Done(game_id)

    once(key, write)


def _require_room(user_id: int) -> None:
    most = quota(Quota.QUEUED_REVIEWS)
    if most and Review.objects.filter(user_id=user_id, due_at__isnull=False).count() >= most:
        detail = ngettext(
            "You have {count} review waiting. Ask again when it is ready.",
            "You have {count} reviews waiting. Ask again when one is ready.",
            most,
        )
        raise Problem("too_many_reviews", detail.format(count=most))
