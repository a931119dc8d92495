"""Each week's counts. They are stored, so showing them reads no game and outlives deleting one."""

from django.db import models


class Week(models.Model):
    start = models.DateTimeField(primary_key=True)  # Monday, at midnight UTC.
    sign_ups = models.IntegerField(default=0)
    active_players = models.IntegerField(default=0)
    finished_games = models.IntegerField(default=0)
    timed_out_games = models.IntegerField(default=0)  # Of those finished.
    final = models.BooleanField(default=False)  # Counted after its end.

    class Meta:
        default_permissions = []


COUNTS = ("sign_ups", "active_players", "finished_games", "timed_out_games")
