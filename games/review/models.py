"""A player's review of a game."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from games.models import Game


class Review(models.Model):
    """One that is neither ready nor due has failed."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False
    )
    game = models.ForeignKey(Game, models.PROTECT, related_name="+")
    created_at = models.DateTimeField()

    rounds = models.TextField(blank=True)  # A line of JSON for each stretch that is judged.
    reached = models.IntegerField(default=0)  # The last entry of the log that they cover.
    ready = models.BooleanField(default=False)

    # The worker's queue. `due_at` is a place in the line, or the end of a worker's lease.
    due_at = models.DateTimeField(null=True)
    failures = models.SmallIntegerField(default=0)  # In a row.

    class Meta:
        default_permissions = []
        indexes = [
            models.Index(
                fields=["due_at", "id"], name="review_due", condition=Q(due_at__isnull=False)
            )
        ]
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="review_once")]

    @property
    def failed(self) -> bool:
        return not self.ready and self.due_at is None
