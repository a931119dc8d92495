"""The marks on damaged games."""

from django.db import models


class Damage(models.Model):
    """A game whose rows could not be read or written. `rebuild_games` takes the note away."""

    # No foreign key, so that noting it never waits for the game's row.
    game_id = models.UUIDField(primary_key=True)
    noticed_at = models.DateTimeField()
    fault = models.TextField()  # It names no card.

    class Meta:
        default_permissions = []
