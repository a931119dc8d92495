"""The worker's part: it judges a stretch of a round at a time, and accounts take turns."""

import logging
from datetime import timedelta

import orjson
from django.db.models import F, QuerySet, TextField, Value
from django.db.models.functions import Concat

from config import chores, clock
from config.db.sql import OUTAGES
from games.play.search.searcher import Searcher
from games.play.tables import require_seat, stored
from games.review import moments
from games.review.models import Review

# It only saves work. If it runs out, still just one worker's verdict on a stretch is stored.
LEASE = timedelta(seconds=15)
MOST_FAILURES = 3

logger = logging.getLogger(__name__)
searcher = Searcher(niceness=10, seconds=300, spare_seconds=5)


def judge_next() -> bool:
    """Takes the review that has waited longest a stretch further. False if none is due."""
    now = clock.now()
    review = Review.objects.defer("rounds").filter(due_at__lte=now).order_by("due_at", "id").first()
    if review is None:
        return False
    if _unless_overtaken(review).filter(due_at__lte=now).update(due_at=now + LEASE):
        try:
            _judge_a_stretch(review)
        except OUTAGES:
            raise
        except Exception:
            logger.exception("The review of game %s failed.", review.game_id)
            _back_off(review)
    return True


def _judge_a_stretch(review: Review) -> None:
    table = stored(review.game_id)
    seat = require_seat(table, review.user_id)
    seen, reached = moments.next_stretch(table, seat, review.reached)
    line = ""
    if seen:
        verdict = searcher.run("games.review.verdicts:judge", *seen)
        line = orjson.dumps(verdict).decode() + "\n"
    ready, now = reached >= table.version, clock.now()
    _unless_overtaken(review).update(
        rounds=Concat(F("rounds"), Value(line), output_field=TextField()),
        reached=reached,
        ready=ready,
        due_at=None if ready else now,
        failures=0,
    )
    # All the account's reviews go to the back of the line, where the oldest is the first.
    Review.objects.filter(user_id=review.user_id, due_at__lt=now).update(due_at=now)


def _back_off(review: Review) -> None:
    failures = review.failures + 1
    again = clock.now() + timedelta(seconds=2**failures) if failures < MOST_FAILURES else None
    _unless_overtaken(review).update(failures=failures, due_at=again)


def _unless_overtaken(review: Review) -> QuerySet[Review]:
    return Review.objects.filter(pk=review.pk, reached=review.reached)


chores.register("reviews", judge_next, 0.5)
