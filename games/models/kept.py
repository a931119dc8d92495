"""What is kept of a deleted game."""

from django.conf import settings
from django.db import models
from django.db.models import Q


class KeptSeat(models.Model):
    """One player's result in a deleted game, from which ratings and statistics still add up."""

    # These two are ids of things that may be gone.
    game_id = models.UUIDField()
    tournament_id = models.UUIDField(null=True)
    stage = models.SmallIntegerField(null=True)
    finished_at = models.DateTimeField()
    public = models.BooleanField()
    rated = models.BooleanField()
    counted = models.BooleanField()  # In statistics. Any other is kept only for its tournament.
    played = models.BooleanField()  # A round of it ended.

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False
    )
    number = models.SmallIntegerField()
    rank = models.SmallIntegerField(null=True)  # Null if the game was aborted or voided.
    won = models.BooleanField()
    forfeited = models.BooleanField()
    points = models.IntegerField()
    rounds_won = models.IntegerField()
    # As in its seat: null if the game was unrated, or if 1.0 counted it.
    rating_change = models.IntegerField(null=True)
    mu_change = models.FloatField(null=True)
    sigma_change = models.FloatField(null=True)

    class Meta:
        default_permissions = []
        indexes = [
            models.Index(fields=["user", "finished_at", "game_id"], name="kept_seat_latest"),
            models.Index(
                fields=["tournament_id", "user"],
                name="kept_seat_in_tournament",
                condition=Q(tournament_id__isnull=False),
            ),
        ]
        constraints = [models.UniqueConstraint(fields=["game_id", "number"], name="kept_seat_once")]
