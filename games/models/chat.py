"""What players say at a table."""

from django.conf import settings
from django.db import models

from games.models.game import Game


class ChatMessage(models.Model):
    MAX_LENGTH = 500

    game = models.ForeignKey(Game, models.PROTECT, related_name="chat", db_index=False)
    number = models.IntegerField()  # From 1 in each game, with no gaps.
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    seat = models.SmallIntegerField()
    text = models.TextField()
    hidden = models.BooleanField(default=False)
    at = models.DateTimeField()

    class Meta:
        default_permissions = ["view"]
        permissions = [("hide_chatmessage", "Can hide a chat message")]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="chat_number_once")]

    def __str__(self) -> str:
        return f"Message {self.number}"


class Hiding(models.Model):
    """A moderator's order to hide all of a player's messages, until the worker has finished it."""

    author = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.PROTECT, primary_key=True, related_name="+"
    )
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False
    )
    reason = models.TextField()
    up_to = models.BigIntegerField()  # The id of the newest message that is left.

    class Meta:
        default_permissions = []
