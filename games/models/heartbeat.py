"""What is kept to give players back the time of an outage."""

from django.db import models


class Heartbeat(models.Model):
    """One row: the last moment at which some web server could reach the database."""

    at = models.DateTimeField()
    paused_at = models.DateTimeField(null=True, db_default=None)  # See `play.pause`.

    class Meta:
        default_permissions = []


class Extension(models.Model):
    """An outage whose length has yet to be added to one game's clocks."""

    # No foreign key, so that noting it never waits for the game's row.
    game_id = models.UUIDField(db_index=True)
    since = models.DateTimeField()
    until = models.DateTimeField()

    class Meta:
        default_permissions = []
