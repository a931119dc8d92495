from django.db import models

from config import clock


class Nudge(models.Model):
    """A notice that one account caused another, and that its recipient has not taken up."""

    sender = models.ForeignKey("accounts.User", models.PROTECT, related_name="nudges_sent")
    recipient = models.ForeignKey("accounts.User", models.PROTECT, related_name="nudges")
    topic = models.UUIDField()
    at = models.DateTimeField(default=clock.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"nudge {self.pk}"
