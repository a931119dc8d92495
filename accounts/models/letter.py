"""The queue of mail."""

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone


class Letter(models.Model):
    """Mail that is still to be sent. It has no address and no text until then."""

    user = models.ForeignKey("accounts.User", models.PROTECT, related_name="letters")
    kind = models.CharField(max_length=40)
    context = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    created_at = models.DateTimeField(default=timezone.now)
    # Also the lease: claiming a letter moves this on, so a dead worker's letter comes due again.
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        default_permissions = ("view",)

    def __str__(self) -> str:
        return f"{self.kind} letter {self.pk}"
