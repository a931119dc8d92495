"""Players' statistics and ratings."""

from django.conf import settings
from django.db import models


class Standing(models.Model):
    """A player's totals over finished games, updated in the commit that ends each one."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.PROTECT, primary_key=True, related_name="standing"
    )
    games = models.IntegerField(default=0)
    wins = models.IntegerField(default=0)
    forfeits = models.IntegerField(default=0)
    rounds_won = models.IntegerField(default=0)
    points = models.BigIntegerField(default=0)

    rated_games = models.IntegerField(default=0)
    # OpenSkill's estimate of skill, and its doubt. All three are null before a rated game.
    mu = models.FloatField(null=True)
    sigma = models.FloatField(null=True)
    rating = models.IntegerField(null=True)
    # The rated games among them that 1.0 counted, and stored no change for.
    early_games = models.IntegerField(default=0, db_default=0)
    established = models.BooleanField(default=False, db_default=False)  # Else provisional.
    # While provisional: the ids of the first few opponents that count towards being established,
    # with spaces between. Null until they are looked up in the player's games.
    opponents = models.TextField(null=True, default=None, db_default=None)  # noqa: DJ001

    class Meta:
        default_permissions = []
        indexes = [
            models.Index(
                fields=["-rating", "user"],
                name="standing_best",
                condition=models.Q(rating__isnull=False),
            ),
            models.Index(
                fields=["-rating", "user"],
                name="standing_best_established",
                condition=models.Q(established=True),
            ),
        ]
