"""One player's block of another."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone


class Block(models.Model):
    blocker = models.ForeignKey(
        "accounts.User", models.PROTECT, related_name="blocks", db_index=False
    )
    blocked = models.ForeignKey("accounts.User", models.PROTECT, related_name="blocks_against")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ("view",)
        constraints = [
            models.UniqueConstraint(fields=["blocker", "blocked"], name="block_once"),
            models.CheckConstraint(condition=~Q(blocker=F("blocked")), name="block_another"),
        ]
