"""Shared replays."""

from django.conf import settings
from django.db import models

from games.models.game import Game


class Share(models.Model):
    """A link that shows a game which is over to anyone who has its code."""

    game = models.OneToOneField(Game, models.PROTECT, primary_key=True, related_name="+")
    code = models.CharField(max_length=32, unique=True)
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField()

    class Meta:
        default_permissions = []
