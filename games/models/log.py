"""A game's log, and the idempotency keys that have been used."""

from django.conf import settings
from django.db import models

from games.models.game import Game


class MoveLogEntry(models.Model):
    """The truth about play: replaying these gives the rounds, hands and scores. Never edited."""

    pk = models.CompositePrimaryKey("game_id", "seq")
    game = models.ForeignKey(Game, models.PROTECT, related_name="log", db_index=False)
    at = models.DateTimeField()
    seq = models.IntegerField()
    round = models.SmallIntegerField(null=True)
    seat = models.SmallIntegerField(null=True)
    # An id and never a name, so that deleting an account rewrites no log.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False
    )
    type = models.CharField(max_length=16)
    fields = models.JSONField()  # With every hidden card.

    class Meta:
        default_permissions = []
        constraints = [
            models.CheckConstraint(name="entry_seq_from_one", condition=models.Q(seq__gte=1))
        ]


class Receipt(models.Model):
    """A used Idempotency-Key, written in the same commit as what its request did."""

    id = models.UUIDField(primary_key=True)  # A digest of the account, the path and the key.
    fingerprint = models.BigIntegerField()  # A digest of the body.
    # What the request made: a game, and a range of its log, a chat message's number or a report.
    game_id = models.UUIDField(null=True)
    first = models.IntegerField()
    last = models.IntegerField()

    class Meta:
        default_permissions = []
